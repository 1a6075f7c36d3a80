#include "patterns/proof/invariants.hpp"

#include <algorithm>

#include "analysis/terms.hpp"
#include "rules/evaluation/arithmetic.hpp"
#include "rules/evaluation/interval.hpp"

namespace referee::patterns {

using rules::Expr;
using rules::Op;

// The bands are written out one by one, because a solver cannot divide by a variable.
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

}  // namespace referee::patterns
