#include "patterns/proof/smt/lists/likely_moves.hpp"

#include <algorithm>

#include "analysis/terms.hpp"

namespace referee::patterns::smt {
namespace {

using rules::Expr;
using rules::Op;

constexpr Int128 kMostValuesListed = 10;
constexpr std::size_t kMostTried = 4000;

Slots open_in(const Expr& expression, const Slots& open) {
  Slots found = open;
  std::erase_if(found, [&](std::size_t slot) { return !rules::depends_on(expression, slot); });
  return found;
}

/// Whether some move touches two items of the list, whose places pass the test.
bool has_pair(const Summary& summary, std::size_t list, const auto& test) {
  return std::ranges::any_of(summary.moves, [&](const ListMove& move) {
    for (const Touch& one : move.touches) {
      for (const Touch& other : move.touches) {
        if (&one != &other && one.list == list && other.list == list &&
            test(one.place, other.place))
          return true;
      }
    }
    return false;
  });
}

bool are_neighbours(const Expr& one, const Expr& other) {
  return analysis::constant_difference(one, other) == 1;
}

bool are_chosen_apart(const Expr& one, const Expr& other) {
  return !one->free_slots.empty() && !other->free_slots.empty() &&
         one->free_slots != other->free_slots;
}

}  // namespace

void LikelyMoves::prove_traits(Prover& prover) {
  for (std::size_t list = 0; list < traits_.size(); ++list) {
    const FoldTerms& terms = play_.terms(list);
    const Totals whole = terms.of_any("whole");
    const Totals some = terms.of_any("some");
    const Cell cell{play_.numbers().new_variable("item"), play_.numbers().new_variable("place")};
    const Totals more = terms.joined(some, terms.of(cell));
    const z3::expr is_cell = play_.has_constants() && terms.are_in_range(whole) &&
                             terms.is_item(cell.item) && terms.is_in_range(kLength, cell.place);
    const auto traits_of = [&](const Totals& part) { return terms.traits_of(part, whole); };
    const std::vector<z3::expr> of_cell = traits_of(terms.of(cell));
    for (std::size_t trait = 0; trait < of_cell.size(); ++trait) {
      const auto is_same = [&](std::size_t earlier) {
        return prover.ask(is_cell && of_cell[earlier] != of_cell[trait]).is_impossible &&
               prover
                   .ask(play_.is_list(list, whole) && traits_of(whole)[trait] &&
                        !traits_of(whole)[earlier])
                   .is_impossible;
      };
      if (prover.ask(is_cell && of_cell[trait]).is_impossible ||
          std::ranges::any_of(traits_[list], is_same))
        continue;
      const z3::expr arises = terms.are_in_range(some) && terms.are_in_range(more) &&
                              traits_of(more)[trait] && !traits_of(some)[trait] && !of_cell[trait];
      if (prover.tries_to_rule_out("Items have this trait together only if one of them has it.",
                                   is_cell && (traits_of(terms.of_nothing())[trait] || arises)))
        traits_[list].push_back(trait);
    }
  }
}

z3::expr LikelyMoves::add_spots(std::size_t list, const Situation& situation,
                                std::vector<Spot>& spots) const {
  const Numbers& numbers = play_.numbers();
  const Summary& summary = play_.summary();
  const FoldTerms& terms = play_.terms(list);
  const Totals& whole = situation.lists[list].totals;
  const z3::expr& length = whole[kLength];
  z3::expr facts = numbers.truth(true);
  std::vector<std::pair<z3::expr, Cell>> cells;
  if (summary.lists[list].uses_ends) {
    for (const Cell& end : situation.lists[list].ends())
      cells.emplace_back(numbers.truth(true), end);
  }
  const auto new_cell = [&](const z3::expr& is_there, const z3::expr& place) {
    const Cell cell{numbers.new_variable("item"), place};
    z3::expr holds = terms.is_item(cell.item) && 0 <= place && place < length;
    for (const auto& [is_other_there, other] : cells)
      holds = holds && (!is_other_there || other.place != place || other.item == cell.item);
    facts = facts && z3::implies(is_there, holds);
    return cells.emplace_back(is_there, cell).second;
  };
  const auto add_with_trait = [&](std::size_t trait, const z3::expr& is_there) {
    Cell cell = new_cell(is_there, numbers.new_variable("place"));
    facts = facts && z3::implies(is_there, terms.traits_of(terms.of(cell), whole)[trait]);
    spots.push_back({list, is_there, cell.place, {cell}});
    return cell;
  };

  const bool needs_two = has_pair(summary, list, are_chosen_apart);
  spots.push_back({list, numbers.truth(true), numbers.number(0)});
  if (needs_two || summary.lists[list].uses_ends)
    spots.push_back({list, numbers.truth(true), length - 1});
  for (const std::size_t trait : traits_[list]) {
    const z3::expr is_there = terms.traits_of(whole, whole)[trait];
    const Cell cell = add_with_trait(trait, is_there);
    if (!needs_two) continue;
    const auto [rest, fits] = play_.without(list, whole, terms.of(cell));
    facts = facts && z3::implies(is_there, fits);
    const z3::expr has_another = is_there && terms.traits_of(rest, whole)[trait];
    const Cell another = add_with_trait(trait, has_another);
    facts = facts && z3::implies(has_another, another.place != cell.place);
  }
  // Where some items are counted and some are not, two neighbours differ in that.
  for (std::size_t fold = 1; fold < whole.size(); ++fold) {
    if (!terms.is_count(fold) || !has_pair(summary, list, are_neighbours)) continue;
    const z3::expr is_there = 0 < whole[fold] && whole[fold] < length;
    const Cell left = new_cell(is_there, numbers.new_variable("place"));
    const Cell right = new_cell(is_there, left.place + 1);
    facts = facts && z3::implies(is_there, terms.of(left)[fold] != terms.of(right)[fold]);
    spots.push_back({list, is_there, left.place, {left, right}});
  }
  return facts;
}

bool LikelyMoves::solve(const Expr& expression, const z3::expr& value, Trial& trial) {
  const Slots open = open_in(expression, trial.open);
  const Int128 factor = open.size() == 1 ? analysis::factor_in(expression, open[0]).value_or(0) : 0;
  if (factor != 1 && factor != -1) return false;
  const Expr choice = rules::variable(open[0]);
  Binding zeroed = trial.binding;
  play_.bind(choice, play_.numbers().number(0), zeroed);
  const z3::expr at_zero = play_.value_in(zeroed, expression);
  play_.bind(choice, (factor > 0 ? value - at_zero : at_zero - value).simplify(), trial.binding);
  std::erase(trial.open, open[0]);
  return true;
}

LikelyMoves::Trial LikelyMoves::Trial::at(const Spot& spot) const {
  Trial own = *this;
  own.is_there = both(is_there, spot.is_there);
  own.used.push_back(&spot);
  for (const Cell& cell : spot.cells) own.known.push_back({spot.list, cell});
  return own;
}

void LikelyMoves::try_segments(const Trial& trial) {
  const Segment& segment = *trial.move->segment;
  const z3::expr& length = trial.round->situation.lists[segment.list].totals[kLength];
  const z3::expr zero = play_.numbers().number(0);
  const auto try_one = [&](const z3::expr& from, const z3::expr& to, Trial own) {
    const bool has_start = solve(segment.from, from, own);
    solve(segment.to, to, own);
    if (!has_start) solve(segment.from, from, own);
    try_places(own);
  };
  try_one(zero, length, trial);
  try_one(zero, length - 1, trial);
  try_one(zero + 1, length, trial);
  try_one(zero, zero, trial);
  for (const Spot& spot : trial.round->spots) {
    if (spot.list == segment.list) try_one(spot.place, spot.place + 1, trial.at(spot));
  }
}

void LikelyMoves::try_places(Trial trial) {
  const ListMove& move = *trial.move;
  Slots leading;
  for (const Touch& touch : move.touches) {
    const Slots open = open_in(touch.place, trial.open);
    if (leading.empty() && open.size() == 1) leading = open;
    if (open.empty() || open != leading) continue;
    for (const Spot& spot : trial.round->spots) {
      if (spot.list != touch.list || std::ranges::count(trial.used, &spot) > 0) continue;
      Trial own = trial.at(spot);
      if (solve(touch.place, spot.place, own)) try_places(std::move(own));
    }
  }
  const auto is_open = [&](const Expr& place) { return !open_in(place, trial.open).empty(); };
  if (std::ranges::any_of(move.touches, is_open, &Touch::place) ||
      (move.segment && (is_open(move.segment->from) || is_open(move.segment->to))))
    return;
  try_values(trial, play_.take(move, trial.round->situation, trial.binding, trial.known));
}

std::vector<z3::expr> LikelyMoves::likely_values(const Selection& choice, const Trial& trial) {
  const Numbers& numbers = play_.numbers();
  const Expr& set = choice.set;
  std::vector<z3::expr> values;
  if (set->op != Op::range && set->op != Op::members) return {numbers.number(1)};
  for (const Expr& member : set->operands) values.push_back(play_.value_in(trial.binding, member));
  if (set->op == Op::members) return values;
  const std::optional<Int128> span =
      analysis::constant_difference(set->operands[1], set->operands[0]);
  if (span && *span < kMostValuesListed) {
    for (int step = 1; step < *span; ++step) values.push_back(values[0] + step);
    return values;
  }
  for (const Touch& touch : trial.move->touches) {
    if (!touch.after || open_in(touch.after, trial.open) != Slots{choice.variable->slot}) continue;
    const z3::expr item = play_.value_in(trial.binding, touch.item);
    std::vector<z3::expr> targets{numbers.number(0), numbers.number(1), item - 1};
    for (const ListFold& fold : play_.summary().lists[touch.list].folds) {
      if (fold.combines == Op::bit_xor)
        targets.push_back(item ^ play_.value_in(trial.binding, fold.variable));
    }
    for (const z3::expr& target : targets) {
      Trial own = trial;
      if (solve(touch.after, target, own)) values.push_back(own.binding.values.back());
    }
    if (values.size() > set->operands.size()) break;
  }
  return values;
}

void LikelyMoves::try_values(const Trial& trial, const Taking& taking) {
  if (trial.open.empty()) {
    if (++tried_ > kMostTried) throw Inexpressible();
    const Step step = play_.step_of(*trial.move, trial.round->situation, trial.binding, taking);
    return trial.round->passes.push_back(
        z3::implies(trial.is_there && taking.is_placed,
                    taking.facts && z3::implies(step.exists, trial.round->test(step))));
  }
  const Selection& choice =
      *std::ranges::find(trial.move->choices, trial.open[0],
                         [](const Selection& each) { return each.variable->slot; });
  for (const z3::expr& value : likely_values(choice, trial)) {
    Trial own = trial;
    own.open.erase(own.open.begin());
    play_.bind(choice.variable, value.simplify(), own.binding);
    try_values(own, taking);
  }
}

z3::expr LikelyMoves::all_pass(const Situation& situation, const Test& test) {
  Round round{situation, test};
  z3::expr all = play_.numbers().truth(true);
  for (std::size_t list = 0; list < traits_.size(); ++list)
    all = both(all, add_spots(list, situation, round.spots));
  const auto earlier = std::ssize(conjuncts_);
  for (const ListMove* move : play_.moves_at(situation)) {
    Trial trial{move, &round, play_.numbers().truth(true), play_.binding_of(situation)};
    for (const Selection& choice : move->choices) trial.open.push_back(choice.variable->slot);
    move->segment ? try_segments(trial) : try_places(std::move(trial));
  }
  conjuncts_.erase(conjuncts_.begin() + earlier, conjuncts_.end());
  for (const z3::expr& each : round.passes) all = both(all, conjuncts_.emplace_back(each));
  return all;
}

}  // namespace referee::patterns::smt
