#include "search/product_race.hpp"

#include <algorithm>

namespace referee::search {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::size_t kMostMultipliers = 100'000;
constexpr std::size_t kMostSetsKept = 1024;
// Small enough that the end of a range times a multiplier always fits.
constexpr Int128 kLargestMultiplier = Int128{1} << 24;
constexpr Int128 kLargestTarget = Int128{1} << 100;

bool multiplies(const rules::MoveRule& rule, std::size_t number) {
  if (rule.position->op != Op::part || rule.position->operands[0]->op != Op::multiply) return false;
  const std::vector<Expr>& factors = rule.position->operands[0]->operands;
  const auto is_fixed = [&](const Expr& expression) { return !uses(expression, number); };
  return std::ranges::all_of(rule.clauses, is_fixed, &rules::Clause::expression) &&
         ((is_variable(factors[0], number) && is_fixed(factors[1])) ||
          (is_variable(factors[1], number) && is_fixed(factors[0])));
}

/// The condition without a part, such as `p > 1`, that holds after any move.
Expr after_a_move(const Expr& condition, const rules::Game& game) {
  std::vector<rules::Interval> slots(game.variables.size());
  slots[game.state.front()].low = 2;
  for (std::size_t side = 0; condition->op == Op::logical_and && side < 2; ++side) {
    if (interval_of(*condition->operands[side], slots).low == 1)
      return condition->operands[1 - side];
  }
  return condition;
}

}  // namespace

std::unique_ptr<ProductRace> ProductRace::recognise(rules::MoveGenerator& generator) {
  const rules::Game& game = generator.game();
  const std::size_t number = game.state.front();
  if (!game.has_plain_play() || game.state.size() != 1 || game.is_partizan() ||
      game.endings.size() != 1 || game.endings[0].outcome == Outcome::draw ||
      !std::ranges::all_of(game.moves,
                           [&](const auto& rule) { return multiplies(rule, number); })) {
    return nullptr;
  }
  const Expr test = after_a_move(game.endings[0].condition, game);
  const bool reversed = test->op == Op::less || test->op == Op::less_equal;
  if (!reversed && test->op != Op::greater && test->op != Op::greater_equal) return nullptr;
  const Expr& bound = test->operands[reversed ? 0 : 1];
  if (!is_variable(test->operands[reversed ? 1 : 0], number) || uses(bound, number)) return nullptr;
  return std::make_unique<ProductRace>(generator, bound,
                                       test->op == Op::less || test->op == Op::greater);
}

ProductRace::ProductRace(rules::MoveGenerator& generator, const Expr& bound, bool must_pass_bound)
    : generator_(generator),
      bound_(generator.evaluator().compile(bound)),
      must_pass_bound_(must_pass_bound) {}

bool ProductRace::list_multipliers() {
  multipliers_.clear();
  const Int128 one = 1;
  return generator_.for_each_move({&one, 1}, Player::first, [&](const rules::Sum& option) {
    multipliers_.push_back(option.values[0]);
    return option.values[0] >= 2 && option.values[0] <= kLargestMultiplier &&
           multipliers_.size() <= kMostMultipliers;
  }) && !multipliers_.empty();
}

std::optional<Outcome> ProductRace::outcome(Int128 number) {
  if (const rules::Ending* ending = generator_.ending({&number, 1}, Player::first))
    return ending->outcome;
  if (number < 1 || !list_multipliers()) return std::nullopt;
  const Int128 bound = generator_.evaluator().value(bound_);
  if (bound < 1 || bound > kLargestTarget) return std::nullopt;
  // The game has not ended, so there is a move to make even if the target has been reached.
  const Int128 ratio = std::max<Int128>((bound - (must_pass_bound_ ? 0 : 1)) / number + 1, 2);

  if (ranges_.size() == kMostSetsKept) ranges_.clear();
  Ranges& ranges = ranges_[multipliers_];
  ranges.one_loses = generator_.game().endings[0].outcome == Outcome::loss;
  while (ranges.ends.back() < ratio) {
    generator_.budget().spend(16 * multipliers_.size());
    generator_.budget().make_room(ranges.ends);
    ranges.extend(multipliers_);
    ranges.ends.back() = std::min(ranges.ends.back(), 2 * kLargestTarget);
  }
  return ranges.loses(ranges.index_of(ratio)) ? Outcome::loss : Outcome::win;
}

std::size_t ProductRace::Ranges::index_of(Int128 ratio) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(ends, ratio) - ends.begin());
}

// The next r wins for as long as some move stays in a losing range, or loses for as long as every
// move stays in its winning range.
void ProductRace::Ranges::extend(const std::vector<Int128>& multipliers) {
  Int128 wins_up_to = 0;
  Int128 loses_up_to = kInt128Max;
  for (const Int128 multiplier : multipliers) {
    const std::size_t reached = index_of(ends.back() / multiplier + 1);
    if (loses(reached)) wins_up_to = std::max(wins_up_to, ends[reached] * multiplier);
    loses_up_to = std::min(loses_up_to, ends[reached] * multiplier);
  }
  const bool next_loses = wins_up_to == 0;
  if (next_loses != loses(ends.size() - 1)) ends.emplace_back();
  ends.back() = next_loses ? loses_up_to : wins_up_to;
}

}  // namespace referee::search
