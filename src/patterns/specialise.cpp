#include "patterns/specialise.hpp"

#include <algorithm>
#include <span>

#include "analysis/terms.hpp"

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

/// The opening, with each state variable that is set at that value in every part of a sum.
Expr with_state_set(const rules::Game& game, const search::Settings& settings) {
  if (!game.start || !rules::can_be_sum(game.start)) return game.start;
  return rewritten(game.start, [&](const Expr& node) {
    if (node->op != Op::part) return node;
    std::vector<Expr> values = node->operands;
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::string& name = game.name_of(game.state[index]);
      if (settings.contains(name) && !game.reads(name))
        values[index] = rules::number(settings.at(name).front());
    }
    return make(Op::part, values, node->where);
  });
}

}  // namespace

Expr specialised(const Expr& expression, const rules::Game& game,
                 const search::Settings& settings) {
  if (!expression || settings.empty()) return expression;
  const auto values_of = [&](const Expr& node) -> const std::vector<Int128>* {
    if (node->op != Op::variable || game.variables[node->slot].role != rules::Role::input)
      return nullptr;
    const auto set = settings.find(game.name_of(node->slot));
    return set == settings.end() ? nullptr : &set->second;
  };
  Expr with_numbers = rewritten(expression, [&](const Expr& node) {
    const auto* values = values_of(node);
    if (values != nullptr && !node->type.is_list()) return rules::number(values->front());
    const bool is_indexed = node->op == Op::element && node->operands[1]->op != Op::from_end;
    values = is_indexed ? values_of(node->operands[0]) : nullptr;
    return values != nullptr ? element_of(*values, 0, node->operands[1]) : node;
  });
  // A limit that speaks of the item on its own line must keep the list that is being read.
  if (contains(with_numbers, Op::current)) return with_numbers;
  return rewritten(with_numbers, [&](const Expr& node) {
    const auto* values = values_of(node);
    if (values == nullptr) return node;
    std::vector<Expr> members(values->size());
    std::ranges::transform(*values, members.begin(), rules::number);
    return rules::make({.op = Op::members, .type = rules::Type::integers, .operands = members});
  });
}

Expr without_tables(const Expr& expression) {
  return rewritten(expression, [](const Expr& node) {
    if (node->op != Op::element || node->type != rules::Type::integer ||
        node->operands[0]->op != Op::members || node->operands[1]->op == Op::from_end)
      return node;
    std::vector<Int128> values;
    for (const Expr& item : node->operands[0]->operands) {
      if (item->op != Op::number) return node;
      values.push_back(item->value);
    }
    return element_of(values, 0, node->operands[1]);
  });
}

rules::Game specialised(rules::Game game, const search::Settings& settings) {
  if (settings.empty()) return game;
  search::Settings all = settings;
  for (const rules::Input& list : game.inputs) {
    const auto set = settings.find(game.name_of(list.slot));
    if (!list.length || list.length->op != Op::variable || set == settings.end()) continue;
    all.try_emplace(game.name_of(list.length->slot), std::vector<Int128>{set->second.size()});
  }
  const auto write_in = [&](Expr& expression) { expression = specialised(expression, game, all); };
  write_in(game.start);
  game.start = with_state_set(game, settings);
  std::ranges::for_each(game.promises, write_in);
  analysis::for_each_expression(game, write_in);
  if (game.objective) std::ranges::for_each(game.objective->weights, write_in);
  for (auto& [items, clauses] : game.outputs) {
    std::ranges::for_each(items, write_in);
    std::ranges::for_each(clauses, write_in, &rules::Clause::expression);
  }
  for (rules::Input& input : game.inputs) {
    for (Expr* part :
         {&input.low, &input.high, &input.length, &input.width, &input.shortest, &input.members})
      write_in(*part);
  }
  return game;
}

}  // namespace referee::patterns
