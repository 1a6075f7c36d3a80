#include "patterns/proof/invariants.hpp"

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/analysis.hpp"
#include "patterns/proof/region.hpp"
#include "patterns/specialise.hpp"
#include "rules/evaluation/arithmetic.hpp"
#include "rules/evaluation/interval.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

/// For a game that multiplies one number toward a target, and a formula that compares the target
/// with `factor * ratio ** ilog(ratio, target - 1)`: the losing bands as seen from any product.
/// Otherwise null. They are written out one by one, because a solver cannot divide by a variable.
Expr invariant_for_bands(const Expr& formula, rules::Game& game) {
  Expr comparison;
  std::ignore = any_node(formula, [&](const Expr& node) {
    if (is_comparison(node->op) && contains(node, Op::ilog)) comparison = node;
    return false;
  });
  if (!comparison || game.state.size() != 1) return nullptr;
  const rules::LinearSum sum = rules::below(comparison->operands[0], comparison->operands[1]);
  const auto power =
      std::ranges::find(sum.terms, Op::power, [](const auto& term) { return term.first->op; });
  const auto target =
      std::ranges::find(sum.terms, Op::variable, [](const auto& term) { return term.first->op; });
  if (sum.terms.size() != 2 || power == sum.terms.end() || target == sum.terms.end())
    return nullptr;
  const Expr& ratio = power->first->operands[0];
  const rules::Variable& read = game.variables[target->first->slot];
  if (ratio->op != Op::number || ratio->value < 2 || read.role != rules::Role::input ||
      game.name_of(game.state[0]) == read.name)
    return nullptr;

  std::vector<rules::Interval> slots(game.variables.size());
  const Int128 largest = std::clamp<Int128>(interval_of(*game.inputs[read.index].high, slots).high,
                                            1, Int128{1} << 100);
  const Expr band = analysis::new_variable(game, "band");
  const auto scaled = [&](const Expr& factor) {
    return make(Op::multiply, {make(Op::multiply, {factor, make(Op::power, {ratio, band})}),
                               rules::variable(game.state[0])});
  };
  const Expr inside = analysis::fold(
      Op::any,
      analysis::both(
          make(Op::less,
               {scaled(rules::number(static_cast<Int128>(rules::magnitude(power->second)))),
                target->first}),
          make(Op::less_equal, {target->first, scaled(ratio)})),
      {{band->slot,
        analysis::range(rules::number(0), rules::number(rules::ilog(ratio->value, largest)))}});
  const bool loses_above = (comparison->op == Op::greater || comparison->op == Op::greater_equal) ==
                           (target->second > 0);
  return loses_above ? inside : analysis::negation(inside);
}

Expr negated_if(bool negates, const Expr& value) {
  return negates ? make(Op::negate, {value}) : value;
}

rules::Game opening_anywhere(const Theorem& theorem, rules::Game game) {
  std::vector<rules::Interval> box = box_with_flags(theorem.game);
  for (const std::size_t slot : game.state)
    box[slot] = {0, box[slot].low < box[slot].high ? box[slot].high : largest_input(game)};
  game.variables = theorem.game.variables;
  if (theorem.turn) game.variables[*theorem.turn].role = rules::Role::loop;
  game.start = make(Op::part, std::vector(game.state.size(), rules::number(0)));
  open_anywhere(game, game.state, box);
  return game;
}

}  // namespace

Int128 largest_input(const rules::Game& game) {
  const std::vector<rules::Interval> box = opening_box(game);
  Int128 largest = 1;
  for (const rules::Input& input : game.inputs) largest = std::max(largest, box[input.slot].high);
  return largest;
}

void open_anywhere(rules::Game& game, const Slots& slots, std::span<const rules::Interval> box) {
  std::vector<Expr> values = game.start->operands;
  for (const std::size_t slot : slots) {
    std::string name = game.name_of(slot);
    while (std::ranges::count(game.variables, name, &rules::Variable::name) > 0) name += '_';
    values[game.variables[slot].index] = rules::variable(game.variables.size());
    game.inputs.push_back({.slot = game.variables.size(),
                           .low = rules::number(box[slot].low),
                           .high = rules::number(box[slot].high)});
    game.variables.push_back({name, rules::Role::input, game.inputs.size() - 1});
  }
  game.lines.push_back({slots.size()});
  game.start = make(Op::part, std::move(values));
  game.outputs.clear();
}

std::vector<Expr> invariants_like_formula(Theorem& theorem) {
  rules::Game& game = theorem.game;
  const Expr formula = negated_if(theorem.sign < 0, theorem.formula);
  if (theorem.is_of_parts) return {formula};
  if (theorem.turn) return {};
  if (const Expr bands =
          theorem.subject == Subject::losing ? invariant_for_bands(formula, game) : nullptr)
    return {bands};
  const Expr& start = game.start->operands[0];
  if (game.state.size() > 1 || start->op != Op::number) return {in_terms_of_state(formula, game)};
  // Where the state is a count that starts at a number, what matters may be how far it is from a
  // value that is read.
  const Expr played = make(Op::subtract, {rules::variable(game.state[0]), start});
  std::vector<Expr> guesses;
  for (const std::size_t goal : inputs_used(game, {formula}))
    guesses.push_back(
        analysis::replaced(formula, goal, make(Op::subtract, {rules::variable(goal), played})));
  return guesses;
}

Expr derived_invariant(Theorem& theorem, const rules::Game& written, rules::Budget& budget,
                       double seconds) {
  const double deadline = budget.seconds_spent() + seconds;
  rules::Game game = opening_anywhere(theorem, written);
  Expr invariant;
  for (const rules::Player mover : {rules::Player::first, rules::Player::second}) {
    if (mover == rules::Player::second && !theorem.turn) break;
    const Finding found = find_pattern(
        game, {.subject = theorem.subject, .mover = mover}, budget,
        {.seconds = deadline - budget.seconds_spent(), .thoroughness = Thoroughness::guess});
    if (!found.formula || found.aim.subject != theorem.subject) return nullptr;
    game = *found.game;
    const bool minimises = game.objective && game.objective->maximizer() != mover;
    const Expr own = negated_if(minimises, in_terms_of_state(without_tables(found.formula), game));
    invariant =
        !invariant
            ? own
            : make(Op::choose, {analysis::equal(rules::variable(*theorem.turn), rules::number(0)),
                                invariant, own});
  }
  std::ranges::copy(std::span(game.variables).subspan(theorem.game.variables.size()),
                    std::back_inserter(theorem.game.variables));
  return invariant;
}

}  // namespace referee::patterns
