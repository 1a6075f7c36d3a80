#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"

namespace referee::analysis {
namespace {

/// Whether the variable starts at 0, is only added to, and counts only in the objective.
bool is_running_total(const Representation& from, std::size_t index, rules::Budget& budget) {
  const Game& game = from.game;
  const std::size_t slot = game.state[index];
  const Expr opening = only_asked_value(from, index, budget);
  const auto uses_it = [&](const Expr& each) { return depends_on(each, slot); };
  if (game.variables[slot].type != rules::Type::integer || !opening || !is_number(opening, 0) ||
      factor_in(game.objective->at_end, slot).value_or(0) == 0 ||
      std::ranges::any_of(game.endings, uses_it, &rules::Ending::condition))
    return false;
  return std::ranges::all_of(game.moves, [&](const MoveRule& move) {
    const std::vector<Expr>& values = move.position->operands;
    if (std::ranges::any_of(move.clauses, uses_it, &Clause::expression) ||
        std::ranges::count_if(values, uses_it) != 1 || factor_in(values[index], slot) != 1)
      return false;
    Bounds inside = past_endings(game, from.bounds(budget));
    inside.enter(move.clauses);
    return game.variables[slot].is_signed ||
           !inside.may_be_negative(minus(values[index], rules::variable(slot)));
  });
}

}  // namespace

Rewritten with_scores_outside(const Representation& from, rules::Budget& budget) {
  if (!from.game.objective || from.game.has_sums() || from.game.has_scores()) return std::nullopt;
  Representation changed = from;
  Game& game = changed.game;
  for (std::size_t index = game.state.size(); index-- > 0 && game.state.size() > 1;) {
    if (!is_running_total(changed, index, budget)) continue;
    const Expr total = rules::variable(game.state[index]);
    const Int128 weight = *factor_in(game.objective->at_end, total->slot);
    for (MoveRule& move : game.moves) {
      const Expr gain = times(minus(move.position->operands[index], total), weight);
      move.score = move.score ? plus(move.score, gain) : gain;
    }
    const Conversion to_nothing = [](const Expr&, const Bounds&) { return std::vector<Expr>(); };
    std::ignore = convert_variable(changed, index, {}, to_nothing, to_nothing, budget);
    game.objective->weights = {number(1), number(1)};
    write_out(changed, total->slot, number(0), budget);
    changed.changes.push_back(game.name_of(total->slot) + " as a score");
    changed.encoders.emplace_back([index, weight](Encoding& part, rules::Evaluator&) {
      const rules::Word so_far = part.state[index];
      splice(part, index, {});
      part.scored += fits_int64(so_far) ? weight * so_far : 0;
      return fits_int64(so_far);
    });
  }
  if (changed.changes.size() == from.changes.size()) return std::nullopt;
  return changed;
}

}  // namespace referee::analysis
