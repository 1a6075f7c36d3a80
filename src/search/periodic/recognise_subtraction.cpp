#include <algorithm>
#include <iterator>
#include <map>

#include "search/game_graph.hpp"
#include "search/periodic/recognise.hpp"

namespace referee::search {
namespace {

using rules::Expr;
using rules::Op;

constexpr Int128 kHugeHeap = Int128{1} << 110;
constexpr Int128 kLargestAmount = Int128{1} << 62;
constexpr std::uint64_t kMostAmounts = 20'000'000;

/// Whether the clause mentions the heap only to say that the amount fits in it, as people write
/// `if k <= n` or `for k in 1..min(n, 3)`. The language says that anyway.
bool is_free_of_heap(const rules::Clause& clause, const Expr& left, const rules::Game& game) {
  const std::size_t heap = game.state.front();
  const Expr& test = clause.expression;
  if (!uses(test, heap)) return true;
  if (left->op != Op::subtract || left->operands[0]->op != Op::variable) return false;
  const Expr& amount = left->operands[1];
  const auto is_heap = [&](const Expr& each) { return is_variable(each, heap); };

  if (clause.slot) {
    if (test->op != Op::range || uses(test->operands[0], heap) ||
        test->operands[1]->op != Op::min || amount->op != Op::variable ||
        amount->slot != *clause.slot) {
      return false;
    }
    const std::vector<Expr>& ends = test->operands[1]->operands;
    return (is_heap(ends[0]) && !uses(ends[1], heap)) || (is_heap(ends[1]) && !uses(ends[0], heap));
  }
  if (test->op != Op::less_equal && test->op != Op::greater_equal) return false;
  const Expr& smaller = test->operands[test->op == Op::less_equal ? 0 : 1];
  const Expr& larger = test->operands[test->op == Op::less_equal ? 1 : 0];
  return (is_heap(larger) && are_same(smaller, amount)) ||
         (are_same(larger, left) && rules::is_number(smaller, 0));
}

struct DependsOnHeap {};

/// For every large heap, a value is `slope * heap` plus an offset that does not depend on the heap.
struct Trend {
  Int128 slope = 0;
  rules::Interval offset;
};

/// Finds how large a heap must be for that, however the rules are spelt. Throws DependsOnHeap.
class LargeHeaps {
 public:
  explicit LargeHeaps(rules::MoveGenerator& generator)
      : game_(generator.game()),
        offsets_(generator.evaluator().intervals()),
        slopes_{{game_.state.front(), 1}} {
    offsets_[game_.state.front()] = {0, 0};
  }

  [[nodiscard]] Int128 from() const { return from_; }

  void require_no_ending(const rules::Ending& ending) {
    if (settled(ending.condition) != false) throw DependsOnHeap{};
  }

  void require_subtraction(const rules::MoveRule& rule) {
    if (rule.position->op != Op::part) throw DependsOnHeap{};
    const Expr& left = rule.position->operands[0];
    for (const rules::Clause& clause : rule.clauses) {
      const Int128 from_before = from_;
      if (clause.slot) {
        enter_loop(*clause.slot, clause.expression);
      } else if (settled(clause.expression) == false) {
        return;
      }
      if (is_free_of_heap(clause, left, game_)) from_ = from_before;
    }
    // An amount that not even the huge heap allows would go unseen.
    const Trend result = trend_of(left);
    if (result.slope != 1 || result.offset.low < -kHugeHeap) throw DependsOnHeap{};
  }

 private:
  [[nodiscard]] bool is_level(const Expr& expression) const {
    return std::ranges::none_of(expression->free_slots,
                                [&](std::size_t slot) { return slopes_.contains(slot); });
  }

  void enter_loop(std::size_t slot, const Expr& list) {
    if (is_level(list)) {
      offsets_[slot] = interval_of(*list, offsets_);
      return;
    }
    if (list->op != Op::range && list->op != Op::members) throw DependsOnHeap{};
    Trend all{trend_of(list->operands[0]).slope, {1, 0}};
    for (const Expr& operand : list->operands) {
      const Trend each = trend_of(operand);
      if (each.slope != all.slope) throw DependsOnHeap{};
      all.offset = hull(all.offset, each.offset);
    }
    offsets_[slot] = all.offset;
    if (all.slope != 0) slopes_[slot] = all.slope;
  }

  /// The sign of `one - other` for large heaps; 0 if the difference does not depend on the heap.
  int lead_of(const Trend& one, const Trend& other) {
    if (one.slope == other.slope) return 0;
    const Int128 gap = largest_magnitude(plus(one.offset, negated(other.offset)));
    if (gap > kLargestAmount) throw DependsOnHeap{};
    from_ = std::max(from_, gap + 1);
    return one.slope > other.slope ? 1 : -1;
  }

  std::optional<bool> compared(Op op, const Expr& left, const Expr& right) {
    const int lead = lead_of(trend_of(left), trend_of(right));
    if (lead == 0) return std::nullopt;
    if (op == Op::equal || op == Op::not_equal) return op == Op::not_equal;
    return (lead > 0) == (op == Op::greater || op == Op::greater_equal);
  }

  /// What the condition is for every large heap, or nothing if other variables decide it.
  std::optional<bool> settled(const Expr& condition) {
    if (is_level(condition)) return std::nullopt;
    const Op op = condition->op;
    const std::vector<Expr>& operands = condition->operands;
    if (is_comparison(op)) return compared(op, operands[0], operands[1]);
    if (op == Op::logical_not) {
      const std::optional<bool> inner = settled(operands[0]);
      return inner ? std::optional(!*inner) : inner;
    }
    std::vector<std::optional<bool>> parts;
    bool deciding = op == Op::logical_or;
    if (op == Op::logical_and || op == Op::logical_or) {
      parts = {settled(operands[0]), settled(operands[1])};
    } else if (op == Op::member && operands[1]->op == Op::range) {
      parts = {compared(Op::less_equal, operands[1]->operands[0], operands[0]),
               compared(Op::less_equal, operands[0], operands[1]->operands[1])};
    } else if (op == Op::member && operands[1]->op == Op::members) {
      deciding = true;
      for (const Expr& member : operands[1]->operands)
        parts.push_back(compared(Op::equal, operands[0], member));
    } else {
      throw DependsOnHeap{};
    }
    if (std::ranges::count(parts, deciding) > 0) return deciding;
    return std::ranges::count(parts, std::optional<bool>()) == 0 ? std::optional(!deciding)
                                                                 : std::nullopt;
  }

  Trend trend_of(const Expr& value) {
    constexpr Int128 kSteepest = 1 << 10;
    if (is_level(value)) return {0, interval_of(*value, offsets_)};
    const Op op = value->op;
    const std::vector<Expr>& operands = value->operands;
    if (op == Op::variable) return {slopes_.at(value->slot), offsets_[value->slot]};
    if (op == Op::negate) return trend_of(make(Op::subtract, {rules::number(0), operands[0]}));
    if (op == Op::choose) {
      if (const std::optional<bool> taken = settled(operands[0]))
        return trend_of(operands[*taken ? 1 : 2]);
    } else if (op != Op::add && op != Op::subtract && op != Op::min && op != Op::max) {
      throw DependsOnHeap{};
    }
    const Trend one = trend_of(operands[operands.size() - 2]);
    const Trend other = trend_of(operands.back());
    if (one.slope > kSteepest || one.slope < -kSteepest) throw DependsOnHeap{};
    if (op == Op::add) return {one.slope + other.slope, plus(one.offset, other.offset)};
    if (op == Op::subtract)
      return {one.slope - other.slope, plus(one.offset, negated(other.offset))};
    const int lead = lead_of(one, other);
    if (lead == 0) return {one.slope, hull(one.offset, other.offset)};
    if (op == Op::choose) throw DependsOnHeap{};
    return (lead > 0) == (op == Op::max) ? one : other;
  }

  const rules::Game& game_;
  std::vector<rules::Interval> offsets_;
  std::map<std::size_t, Int128> slopes_;  // of the variables that have one
  Int128 from_ = 0;
};

class AmountCollector final : public PositionVisitor {
 public:
  explicit AmountCollector(rules::Budget& budget) : budget_(budget) {}

  std::vector<Amounts> amounts;

  using PositionVisitor::visit;
  bool visit(Part option) override { return add(option[0], option[0]); }
  bool visit(const rules::Run& options) override {
    const Int128 first = options.first[0];
    const Int128 step = options.step[0];
    const Int128 last = first + (options.count - 1) * step;
    if (step >= -1 && step <= 1) return add(std::max(first, last), std::min(first, last));
    if (options.count > kMostAmounts) return false;
    for (Int128 left = first; left != last + step; left += step) {
      if (!add(left, left)) return false;
    }
    return true;
  }

 private:
  bool add(Int128 most_left, Int128 least_left) {
    if (most_left >= kHugeHeap || kHugeHeap - least_left > kLargestAmount ||
        amounts.size() > kMostAmounts)
      return false;
    budget_.spend();
    amounts.push_back({static_cast<std::uint64_t>(kHugeHeap - most_left),
                       static_cast<std::uint64_t>(kHugeHeap - least_left)});
    return true;
  }

  rules::Budget& budget_;
};

}  // namespace

std::optional<Subtraction> recognise_subtraction(rules::MoveGenerator& generator) {
  const rules::Game& game = generator.game();
  if (!is_heap_game(game)) return std::nullopt;
  try {
    LargeHeaps large(generator);
    for (const rules::Ending& ending : game.endings) large.require_no_ending(ending);
    for (const rules::MoveRule& rule : game.moves) large.require_subtraction(rule);
    // From a huge heap every amount can be taken.
    AmountCollector collector(generator.budget());
    if (!generator.visit_moves({&kHugeHeap, 1}, Player::first, collector)) return std::nullopt;
    return Subtraction{std::move(collector.amounts), large.from()};
  } catch (const DependsOnHeap&) {
    return std::nullopt;
  } catch (const rules::OutOfBudget&) {
    throw;
  } catch (const text::Error&) {
    // The general search reports the fault, if play ever meets it.
    return std::nullopt;
  }
}

}  // namespace referee::search
