#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"

namespace referee::analysis {
namespace {

Expr as_parts(const Expr& list, Game& game) {
  if (list->op != Op::members) {
    const Expr item = new_variable(game, "item", list->type.item());
    return fold(Op::comprehension, make(Op::part, {item}), {{item->slot, list}});
  }
  std::vector<Expr> parts;
  parts.reserve(list->operands.size());
  for (const Expr& item : list->operands) parts.push_back(make(Op::part, {item}));
  return make(Op::side_by_side, std::move(parts));
}

/// The lists that take the place of the item at that index; nothing if others change too.
std::optional<std::vector<Expr>> in_place_of(const Expr& index, const Expr& value,
                                             const Expr& list) {
  const auto& operands = value->operands;
  const bool is_edit =
      (value->op == Op::with_item || (value->op == Op::without && operands.size() == 2)) &&
      are_same(operands[0], list) && are_same(operands[1], index);
  if (is_edit)
    return value->op == Op::without ? std::vector<Expr>()
                                    : std::vector{make(Op::members, {operands[2]})};
  for (std::size_t side = 0; value->op == Op::join && side < 2; ++side) {
    auto lists = in_place_of(index, operands[side], list);
    if (!lists) continue;
    lists->push_back(operands[1 - side]);
    return lists;
  }
  return std::nullopt;
}

/// False unless the move is one of a single item.
bool make_move_of_item(MoveRule& move, const Expr& list, const Expr& item, Game& game) {
  const Expr last_index = plus(make(Op::length, {list}), -1);
  const auto loop = std::ranges::find_if(move.clauses, [&](const Clause& clause) {
    const Expr& set = clause.expression;
    return clause.slot && set->op == Op::range && is_number(set->operands[0], 0) &&
           constant_difference(set->operands[1], last_index) == 0;
  });
  if (loop == move.clauses.end() || move.position->op != Op::part) return false;
  const Expr index = rules::variable(*loop->slot);
  move.clauses.erase(loop);
  const auto lists = in_place_of(index, move.position->operands[0], list);
  if (!lists) return false;
  std::vector<Expr> parts;
  for (const Expr& each : *lists) parts.push_back(as_parts(each, game));
  move.position = parts.size() == 1 ? parts[0] : make(Op::side_by_side, std::move(parts));
  if (move.position->op == Op::side_by_side && move.position->operands.size() == 1)
    move.position = Expr(move.position->operands[0]);

  const Expr moved = make(Op::element, {list, index});
  bool reads_no_other = true;
  for_each_expression(move, [&](Expr& each) {
    each = rewritten(each, [&](const Expr& node) { return are_same(node, moved) ? item : node; });
    reads_no_other =
        reads_no_other && !depends_on(each, list->slot) && !depends_on(each, index->slot);
  });
  return reads_no_other;
}

}  // namespace

Rewritten with_independent_items(const Representation& from, rules::Budget& budget) {
  if (!may_fall_apart(from.game)) return std::nullopt;

  Representation changed = from;
  Game& game = changed.game;
  const Expr list = game.variable_at(game.state[0]);
  const rules::Variable whole = game.variables[list->slot];
  game.variables.push_back(
      {"part", rules::Role::state, 0, whole.type.item(), false, whole.is_signed});
  const Expr item = game.variable_at(game.variables.size() - 1);
  for (MoveRule& move : game.moves) {
    if (!make_move_of_item(move, list, item, game)) return std::nullopt;
  }
  rewrite_asked_parts(game, Bounds(game, budget), [&](const Expr& part, const Bounds&) {
    return as_parts(part->operands[0], game);
  });
  game.variables[list->slot].role = rules::Role::loop;
  game.state = {item->slot};
  changed.splitters.emplace_back(
      [](const Encoding& part, rules::Evaluator&, std::vector<Encoding>& parts) {
        for (const rules::Word each : rules::unpacked(part.state[0]))
          parts.push_back({{each}, part.mover});
        return true;
      });
  changed.changes.push_back(whole.name + " as a sum of its items");
  return changed;
}

}  // namespace referee::analysis
