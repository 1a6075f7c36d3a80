#include <algorithm>
#include <numeric>

#include "analysis/rewrites/rewrites.hpp"

namespace referee::analysis {
namespace {

// Each pair of items is looked at once for a case.
constexpr Int128 kMostItemsPaired = 2000;

/// `move [OTHER for OTHER in LIST if STAYS] for CHOSEN in LIST if ALLOWED`.
struct Filtering {
  Expr chosen;
  Expr other;
  Expr allowed = rules::truth(true);
  Expr stays = rules::truth(true);
};

/// The variable of the clauses' one loop, if that is over the list and they say no more of it.
Expr loop_over(const Expr& list, std::span<const Clause> clauses, const Game& game, Expr& holds) {
  if (clauses.empty() || !clauses[0].slot || !are_same(clauses[0].expression, list)) return nullptr;
  for (const Clause& clause : clauses.subspan(1)) {
    if (clause.slot || depends_on(clause.expression, list->slot)) return nullptr;
    holds = both(holds, clause.expression);
  }
  return game.variable_at(*clauses[0].slot);
}

std::optional<Filtering> filtering_of(const MoveRule& move, const Game& game) {
  const Expr list = game.variable_at(game.state[0]);
  if (move.position->op != Op::part || move.position->operands[0]->op != Op::collect)
    return std::nullopt;
  const Expr& left = move.position->operands[0];
  Filtering found;
  found.chosen = loop_over(list, move.clauses, game, found.allowed);
  found.other = loop_over(list, left->clauses, game, found.stays);
  if (!found.chosen || !found.other || !are_same(left->operands[0], found.other))
    return std::nullopt;
  return found;
}

// Equal items play alike, so each may take the first place that is left for it.
Splitter group_splitter(Expr whole, Expr groups, std::size_t slot) {
  return [whole = std::move(whole), groups = std::move(groups), slot](
             const Encoding& part, rules::Evaluator& evaluator, std::vector<Encoding>& parts) {
    const rules::List all = rules::unpacked(evaluator.value(whole));
    const rules::List wanted = rules::unpacked(part.state[0]);
    const std::span<rules::Word> places = evaluator.arena().allocate(wanted.size());
    std::size_t found = 0;
    for (std::size_t place = 0; place < all.size() && found < wanted.size(); ++place) {
      if (compare(all[place], wanted[found], whole->type.depth - 1, evaluator.budget()) == 0)
        places[found++] = place;
    }
    if (found < wanted.size()) return false;
    evaluator.put(slot, rules::packed(places));
    for (const rules::Word group : rules::unpacked(evaluator.value(groups)))
      parts.push_back({{group}, part.mover});
    return true;
  };
}

}  // namespace

Rewritten with_groups_apart(const Representation& from, rules::Budget& budget) {
  if (!may_fall_apart(from.game) || from.game.moves.size() != 1) return std::nullopt;
  const rules::Variable& variable = from.game.variables[from.game.state[0]];
  const std::optional<Filtering> filtering = filtering_of(from.game.moves[0], from.game);
  Expr whole = filtering ? only_asked_value(from, 0, budget) : nullptr;
  Bounds before = from.bounds(budget);
  if (!whole || whole->type != variable.type || before.most_members(whole) <= kMostItemsInMask ||
      before.most_members(whole) > kMostItemsPaired)
    return std::nullopt;
  if (variable.is_sorted) whole = make(Op::sorted, {whole});

  Representation changed = from;
  Game& game = changed.game;
  const auto& [chosen, other, allowed, stays] = *filtering;
  const Expr length = before.length_of(whole);
  const Expr all_places = range(number(0), plus(length, -1));
  const auto removes = [&](const Expr& one_place, const Expr& other_place) {
    return with_new_loops(fold(Op::any, both(allowed, negation(stays)),
                               {binding(chosen->slot, make(Op::element, {whole, one_place})),
                                binding(other->slot, make(Op::element, {whole, other_place}))}),
                          game);
  };
  const auto code_of = [&](const Expr& one_place, const Expr& other_place) {
    // The `min` only shows that the product cannot overflow.
    return plus(times(least_of(one_place, length), kMostItemsPaired), other_place);
  };
  const Expr row = new_variable(game, "i");
  const Expr column = new_variable(game, "j");
  const Clause rows{row->slot, all_places};
  const Clause columns{column->slot, all_places};
  const Expr is_linked = make(Op::logical_or, {removes(row, column), removes(column, row)});
  const Expr links =
      fold(Op::collect, fold(Op::collect, column, {columns, condition(is_linked)}), {rows});
  const Expr removals = with_new_loops(
      fold(Op::collect, code_of(row, column), {rows, columns, condition(removes(row, column))}),
      game);
  const Expr choices = with_new_loops(
      fold(Op::collect, row,
           {rows, binding(chosen->slot, make(Op::element, {whole, row})), condition(allowed)}),
      game);
  const auto as_groups = [&](const Expr& places) {
    const Expr group = new_variable(game, "group", rules::Type::integers);
    return fold(Op::comprehension, make(Op::part, {group}),
                {{group->slot, make(Op::groups, {places, links})}});
  };

  game.variables.push_back({"places", rules::Role::state, 0, rules::Type::integers});
  const Expr places = game.variable_at(game.variables.size() - 1);
  const Expr taken = new_variable(game, "taken");
  const Expr kept = new_variable(game, "kept");
  const Expr is_kept = negation(make(Op::member, {code_of(taken, kept), removals}));
  game.moves[0].clauses = {{taken->slot, places}};
  if (allowed->op != Op::truth)
    game.moves[0].clauses.push_back(condition(make(Op::member, {taken, choices})));
  game.moves[0].position =
      as_groups(fold(Op::collect, kept, {{kept->slot, places}, condition(is_kept)}));
  rewrite_asked_parts(game, Bounds(game, budget),
                      [&](const Expr&, const Bounds&) { return as_groups(all_places); });
  game.variables[game.state[0]].role = rules::Role::loop;
  game.state = {places->slot};

  before.enter({chosen->slot, whole});
  if (before.given(allowed).proves(replaced(stays, other->slot, chosen), false))
    changed.most_moves = length;
  const Expr asked = new_variable(game, "asked", rules::Type::integers);
  changed.splitters.push_back(group_splitter(whole, make(Op::groups, {asked, links}), asked->slot));
  changed.changes.push_back(variable.name + " as a sum of groups that no move joins");
  return changed;
}

}  // namespace referee::analysis
