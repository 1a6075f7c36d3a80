#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "patterns/proof/search_proofs.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

// Keeps every product below within 128 bits, and the final comparison short.
constexpr Int128 kLargest = 50'000'000;

struct NotPeriodic {};

/// f(x + period) = f(x) + rise for every x >= from.
struct Growth {
  Int128 from = 0;
  Int128 period = 1;
  Int128 rise = 0;
};

Int128 bounded(Int128 value) {
  if (rules::magnitude(value) > kLargest) throw NotPeriodic{};
  return value;
}

Int128 common_period(Int128 one, Int128 other) {
  return bounded(
      std::lcm(static_cast<std::int64_t>(bounded(one)), static_cast<std::int64_t>(bounded(other))));
}

class GrowthAnalysis {
 public:
  GrowthAnalysis(const rules::Game& game, std::size_t slot, Int128 least, rules::Budget& budget)
      : evaluator_(game, budget), slot_(slot), least_(least) {}

  Growth of(const Expr& expression) {
    if (!uses(expression, slot_)) return {least_};
    if (!expression->clauses.empty()) throw NotPeriodic{};
    const std::vector<Expr>& operands = expression->operands;
    switch (expression->op) {
      case Op::variable:
        return {least_, 1, 1};
      case Op::add:
        return sum(of(operands[0]), of(operands[1]), 1);
      case Op::subtract:
        return sum(of(operands[0]), of(operands[1]), -1);
      case Op::multiply:
        for (const int side : {0, 1}) {
          if (!uses(operands[side], slot_))
            return sum({}, of(operands[1 - side]), bounded(evaluator_.value(operands[side])));
        }
        break;
      case Op::divide:
      case Op::modulo:
        if (!uses(operands[1], slot_))
          return divided(expression->op, of(operands[0]), bounded(evaluator_.value(operands[1])));
        break;
      case Op::member:
        if (operands[1]->op != Op::range && operands[1]->op != Op::members) throw NotPeriodic{};
        return of_all(operands[1]->operands,
                      [&](const Expr& member) { return compared(operands[0], member); });
      default:
        if (is_comparison(expression->op)) return compared(operands[0], operands[1]);
    }
    // Any function of periodic values is periodic.
    return of_all(operands, [&](const Expr& operand) { return of(operand); });
  }

 private:
  template <class Measure>
  static Growth of_all(const std::vector<Expr>& expressions, const Measure& measure) {
    Growth all;
    for (const Expr& expression : expressions) {
      const Growth each = measure(expression);
      if (each.rise != 0) throw NotPeriodic{};
      all = sum(all, each, 1);
    }
    return all;
  }

  static Growth sum(const Growth& one, const Growth& other, Int128 factor) {
    const Int128 period = common_period(one.period, other.period);
    return {
        std::max(one.from, other.from), period,
        bounded(one.rise * (period / one.period) + factor * other.rise * (period / other.period))};
  }

  static Growth divided(Op op, const Growth& dividend, Int128 divisor) {
    if (divisor <= 0) throw NotPeriodic{};
    const Int128 repeats =
        divisor / static_cast<Int128>(rules::gcd(rules::magnitude(dividend.rise), divisor));
    return {dividend.from, bounded(dividend.period * repeats),
            op == Op::divide ? dividend.rise * repeats / divisor : 0};
  }

  /// A difference that keeps rising has one sign for good once it has outgrown its first period.
  Growth compared(const Expr& left, const Expr& right) {
    const Growth difference = sum(of(left), of(right), -1);
    if (difference.rise == 0) return difference;
    const Expr gap = make(Op::subtract, {left, right});
    Int128 widest = 0;
    for (Int128 value = difference.from; value < difference.from + difference.period; ++value) {
      evaluator_.budget().spend(gap->size);
      evaluator_.set(slot_, value);
      widest = std::max<Int128>(
          widest, static_cast<Int128>(rules::magnitude(bounded(evaluator_.value(gap)))));
    }
    return {bounded(difference.from +
                    (widest / static_cast<Int128>(rules::magnitude(difference.rise)) + 1) *
                        difference.period)};
  }

  rules::Evaluator evaluator_;
  std::size_t slot_;
  Int128 least_;
};

std::optional<Growth> growth_of(const Expr& formula, const rules::Game& game,
                                const Question::Variable& heap, rules::Budget& budget) {
  try {
    return unless_faulty([&] {
      return std::optional(
          GrowthAnalysis(game, heap.slot, bounded(std::max<Int128>(heap.limits.low, 0)), budget)
              .of(formula));
    });
  } catch (const NotPeriodic&) {
    return std::nullopt;
  }
}

}  // namespace

Verdict prove_by_period(Question& question, const rules::Game& game, const Expr& formula) {
  search::HeapSequence* sequence = question.heap_sequence();
  if (sequence == nullptr) return {};
  const Question::Variable& heap = question.variables().front();
  const std::optional<Growth> growth = growth_of(formula, game, heap, question.budget());
  const std::optional<search::Period> period =
      growth && growth->rise == 0 && heap.limits.low >= 0 ? sequence->find_period() : std::nullopt;
  if (!period || period->period > kLargest) return {};

  const Int128 end = std::max<Int128>(growth->from, period->preperiod) +
                     std::lcm(static_cast<std::uint64_t>(growth->period), period->period);
  PointFunction function(game, formula, question.budget());
  Point point = question.origin();
  for (Int128 size = heap.limits.low; size < end; ++size) {
    question.set(heap, size, point);
    const std::uint32_t grundy = sequence->value(size);
    const Int128 value = question.subject() == Subject::grundy ? grundy : grundy == 0 ? 1 : 0;
    const std::optional<Int128> claimed = function.try_at(point);
    if (claimed == value) continue;
    return {.counterexample = claimed && size <= heap.limits.high && question.keeps_promises(point)
                                  ? std::optional(Sample{point, value})
                                  : std::nullopt};
  }
  return {.proof = Proof{true,
                         fmt::format("the periodicity theorem (period {} from {} on)",
                                     period->period, period->preperiod),
                         make(Op::greater_equal,
                              {rules::variable(heap.slot), rules::number(heap.limits.low)})}};
}

}  // namespace referee::patterns
