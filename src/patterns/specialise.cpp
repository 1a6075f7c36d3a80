#include "patterns/specialise.hpp"

#include <algorithm>
#include <span>

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

/// `values[index - first]` by halving. An index outside the list still fails, as a division by
/// zero.
Expr element_of(std::span<const Int128> values, Int128 first, const Expr& index) {
  if (values.empty()) return make(Op::divide, {index, rules::number(0)}, index->where);
  const std::size_t half = values.size() / 2;
  const Expr middle = rules::number(first + half);
  const Expr elsewhere = make(
      Op::choose, {make(Op::less, {index, middle}), element_of(values.first(half), first, index),
                   element_of(values.subspan(half + 1), first + half + 1, index)});
  return make(Op::choose,
              {make(Op::equal, {index, middle}), rules::number(values[half]), elsewhere});
}

}  // namespace

Expr specialised(const Expr& expression, const rules::Game& game,
                 const search::Settings& settings) {
  if (!expression || settings.empty()) return expression;
  rules::Expression copy = *expression;
  for (Expr& operand : copy.operands) operand = specialised(operand, game, settings);
  for (rules::Clause& clause : copy.clauses)
    clause.expression = specialised(clause.expression, game, settings);
  if (copy.op != Op::variable && copy.op != Op::list && copy.op != Op::element)
    return make(std::move(copy));

  const rules::Variable& named = game.variables[copy.slot];
  const auto set = settings.find(named.name);
  const bool is_input = named.role == rules::Role::input || named.role == rules::Role::input_list;
  if (!is_input || set == settings.end() ||
      (copy.op == Op::variable && named.role != rules::Role::input))
    return make(std::move(copy));
  const std::vector<Int128>& values = set->second;
  if (copy.op == Op::variable) return rules::number(values.front());
  if (copy.op == Op::element) return element_of(values, 0, copy.operands[0]);
  std::vector<Expr> members(values.size());
  std::ranges::transform(values, members.begin(), rules::number);
  return make(Op::members, members);
}

rules::Game specialised(rules::Game game, const search::Settings& settings) {
  search::Settings all = settings;
  for (const rules::Input& list : game.inputs) {
    const auto set = settings.find(game.name_of(list.slot));
    if (!list.length || list.length->op != Op::variable || set == settings.end()) continue;
    all.try_emplace(game.name_of(list.length->slot), std::vector<Int128>{set->second.size()});
  }
  const auto write_in = [&](Expr& expression) { expression = specialised(expression, game, all); };
  write_in(game.start);
  for (rules::Ending& ending : game.endings) write_in(ending.condition);
  for (rules::MoveRule& move : game.moves) {
    write_in(move.position);
    for (rules::Clause& clause : move.clauses) write_in(clause.expression);
  }
  for (rules::Input& input : game.inputs) {
    for (Expr* part : {&input.low, &input.high, &input.length}) write_in(*part);
  }
  return game;
}

}  // namespace referee::patterns
