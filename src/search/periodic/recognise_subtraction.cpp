#include <algorithm>
#include <iterator>

#include "search/game_graph.hpp"
#include "search/periodic/recognise.hpp"

namespace referee::search {
namespace {

using rules::Expr;
using rules::Op;

constexpr Int128 kHugeHeap = Int128{1} << 110;
constexpr Int128 kLargestAmount = Int128{1} << 62;
constexpr std::uint64_t kStepsToListAmounts = 20'000'000;

/// `heap - amount - ...`, with no heap in the amounts.
bool takes_from_heap(const Expr& left, std::size_t heap) {
  if (left->op == Op::variable) return left->slot == heap;
  return (left->op == Op::subtract || left->op == Op::add) && !uses(left->operands[1], heap) &&
         takes_from_heap(left->operands[0], heap);
}

/// Whether the clause mentions the heap only to say that the amount fits in it, as people write
/// `if k <= n` or `for k in 1..min(n, 3)`. The language says that anyway.
bool is_free_of_heap(const rules::Clause& clause, const Expr& left, const rules::Game& game) {
  const std::size_t heap = game.state.front();
  const Expr& test = clause.expression;
  if (!uses(test, heap)) return true;
  if (left->op != Op::subtract || left->operands[0]->op != Op::variable) return false;
  const Expr& amount = left->operands[1];
  const auto is_heap = [&](const Expr& each) {
    return each->op == Op::variable && each->slot == heap;
  };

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
         (are_same(larger, left) && are_same(smaller, rules::number(0)));
}

/// An amount that not even the huge heap allows would go unseen.
bool takes_less_than_huge(const rules::MoveRule& rule, rules::MoveGenerator& generator) {
  std::vector<rules::Interval> slots = generator.evaluator().intervals();
  slots[generator.game().state.front()] = {kHugeHeap, kHugeHeap};
  const auto is_loop = [](const rules::Clause& clause) { return clause.slot.has_value(); };
  std::vector<rules::Clause> loops;
  std::ranges::copy_if(rule.clauses, std::back_inserter(loops), is_loop);
  return !bound_clauses(loops, slots) || interval_of(*rule.position->operands[0], slots).low >= 0;
}

class AmountCollector final : public PositionVisitor {
 public:
  std::vector<Amounts> amounts;

  using PositionVisitor::visit;
  bool visit(Part option) override { return add(option[0], option[0]); }
  bool visit(const rules::Run& options) override {
    const Int128 first = options.first[0];
    const Int128 step = options.step[0];
    const Int128 last = first + (options.count - 1) * step;
    if (step >= -1 && step <= 1) return add(std::max(first, last), std::min(first, last));
    if (options.count > kStepsToListAmounts) return false;
    for (Int128 left = first; left != last + step; left += step) {
      if (!add(left, left)) return false;
    }
    return true;
  }

 private:
  bool add(Int128 most_left, Int128 least_left) {
    if (most_left >= kHugeHeap || kHugeHeap - least_left > kLargestAmount ||
        amounts.size() > kStepsToListAmounts)
      return false;
    amounts.push_back({static_cast<std::uint64_t>(kHugeHeap - most_left),
                       static_cast<std::uint64_t>(kHugeHeap - least_left)});
    return true;
  }
};

}  // namespace

std::optional<std::vector<Amounts>> recognise_subtraction(rules::MoveGenerator& generator) {
  const rules::Game& game = generator.game();
  const auto subtracts = [&](const rules::MoveRule& rule) {
    if (rule.position->op != Op::part) return false;
    const Expr& left = rule.position->operands[0];
    return takes_from_heap(left, game.state.front()) && takes_less_than_huge(rule, generator) &&
           std::ranges::all_of(rule.clauses, [&](const auto& clause) {
             return is_free_of_heap(clause, left, game);
           });
  };
  if (!is_heap_game(game) || !std::ranges::all_of(game.moves, subtracts)) return std::nullopt;

  // From a huge heap every amount can be taken.
  try {
    const rules::Budget::Ration ration(generator.budget(), kStepsToListAmounts);
    AmountCollector collector;
    if (!generator.visit_moves({&kHugeHeap, 1}, Player::first, collector)) return std::nullopt;
    return std::move(collector.amounts);
  } catch (const text::Error&) {
    // The general search reports the fault, if play ever meets it.
    return std::nullopt;
  }
}

}  // namespace referee::search
