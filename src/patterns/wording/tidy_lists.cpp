#include "patterns/wording/tidy_lists.hpp"

#include <algorithm>

#include "analysis/terms.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::patterns {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Op;

bool has_one_loop(const Expr& fold) {
  return fold->clauses.front().slot && std::ranges::count_if(fold->clauses, [](const Clause& each) {
                                         return each.slot.has_value();
                                       }) == 1;
}

bool is_own_item(const Expr& fold) {
  return fold->operands[0]->op == Op::variable &&
         fold->operands[0]->slot == fold->clauses.front().slot;
}

Expr with_clauses(const Expr& fold, Expr item, std::vector<Clause> clauses) {
  return rules::make({.op = fold->op,
                      .operands = {std::move(item)},
                      .clauses = std::move(clauses),
                      .builtin = fold->builtin});
}

/// A list with the same items in any order.
Expr in_any_order(const Expr& list) {
  if (list->op == Op::sorted || is_named(list, "reversed")) return in_any_order(list->operands[0]);
  if (list->op != Op::collect || !has_one_loop(list)) return list;
  std::vector<Clause> clauses = list->clauses;
  clauses[0].expression = in_any_order(clauses[0].expression);
  return clauses[0].expression == list->clauses[0].expression
             ? list
             : with_clauses(list, list->operands[0], clauses);
}

std::size_t uses_of(const Expr& node, std::size_t slot) {
  std::size_t count = 0;
  std::ignore = any_node(
      node, [&](const Expr& each) { return count += is_variable(each, slot) ? 1 : 0, false; });
  return count;
}

/// A loop over a list that is written out as a loop becomes that loop.
Expr fused(const Expr& fold) {
  const std::size_t at = fold->op == Op::scan ? 1 : 0;
  const auto& [slot, list] = fold->clauses[at];
  if (!slot || list->op != Op::collect || list->written_as) return fold;
  const Expr& item = list->operands[0];
  if (item->size > 1 && uses_of(fold, *slot) > 1) return fold;
  std::vector<Clause> clauses(fold->clauses.begin(),
                              fold->clauses.begin() + static_cast<std::ptrdiff_t>(at));
  clauses.insert(clauses.end(), list->clauses.begin(), list->clauses.end());
  for (const Clause& later : std::span(fold->clauses).subspan(at + 1))
    clauses.push_back({later.slot, analysis::replaced(later.expression, *slot, item)});
  return with_clauses(fold, analysis::replaced(fold->operands[0], *slot, item), std::move(clauses));
}

Expr tidy_fold(const Expr& fold) {
  if (fold->op == Op::bind || fold->op == Op::climb || !fold->clauses.front().slot) return fold;
  if (fold->op == Op::collect && fold->clauses.size() == 1 && is_own_item(fold))
    return fold->clauses[0].expression;
  if (fold->op != Op::collect && fold->op != Op::scan) {
    std::vector<Clause> clauses = fold->clauses;
    clauses[0].expression = in_any_order(clauses[0].expression);
    if (clauses[0].expression != fold->clauses[0].expression)
      return with_clauses(fold, fold->operands[0], clauses);
  }
  const Expr& item = fold->operands[0];
  const bool is_indicator = item->op == Op::choose && rules::is_number(item->operands[1], 1) &&
                            rules::is_number(item->operands[2], 0);
  if (fold->op == Op::sum && is_indicator)
    return analysis::fold(Op::count, item->operands[0], fold->clauses);
  if (fold->op == Op::sum && item->op == Op::choose && rules::is_number(item->operands[2], 0)) {
    std::vector<Clause> clauses = fold->clauses;
    clauses.push_back({std::nullopt, item->operands[0]});
    return with_clauses(fold, item->operands[1], std::move(clauses));
  }
  if (fold->op == Op::count && item->op == Op::truth && item->value != 0 &&
      !fold->clauses.back().slot)
    return with_clauses(fold, fold->clauses.back().expression,
                        {fold->clauses.begin(), fold->clauses.end() - 1});
  return fused(fold);
}

Expr tidy_length(const Expr& node, rules::Game& game) {
  const Expr list = in_any_order(with_same_length(node->operands[0]));
  if (list->op == Op::collect && list->clauses.size() > 1)
    return analysis::fold(Op::count, rules::truth(true), list->clauses);
  if (list->op == Op::variable && game.variables[list->slot].is_input_list()) {
    const rules::Input& input = game.input_at(list->slot);
    const auto is_hidden = [&](std::size_t slot) {
      return game.name_of(slot) == game.name_of(input.length->slot);
    };
    const bool is_given = input.states_length() && input.length->op == Op::variable;
    if (is_given && std::ranges::none_of(game.state, is_hidden)) return input.length;
  }
  return list == node->operands[0] ? node : make(Op::length, {list});
}

Expr tidy_element(const Expr& node, rules::Game& game) {
  const Expr& list = node->operands[0];
  const Expr& place = node->operands[1];
  const bool is_first = rules::is_number(place, 0);
  const bool is_last = place->op == Op::from_end && place->value == -1;
  const auto at = [&](const Expr& other, Int128 index) {
    return make(
        Op::element,
        {other, rules::make({.op = index < 0 ? Op::from_end : Op::number, .value = index})});
  };
  if (list->op == Op::sorted && (is_first || is_last)) {
    const Expr item = analysis::new_variable(game, "x", list->type.item());
    return fold_named(is_first ? "min" : "max", item, {{item->slot, list->operands[0]}});
  }
  if (is_named(list, "reversed") && place->form == rules::Form::literal)
    return at(list->operands[0], -1 - place->value);
  if (list->op == Op::tail && list->operands[1]->op == Op::number && place->op == Op::number)
    return at(list->operands[0], list->operands[1]->value + place->value);
  if (list->op == Op::collect && list->clauses.size() == 1 &&
      list->clauses[0].expression->op == Op::range && (is_first || is_last))
    return analysis::replaced(list->operands[0], *list->clauses[0].slot,
                              list->clauses[0].expression->operands[is_first ? 0 : 1]);
  const std::optional<Int128> before_end =
      list->op == Op::variable
          ? analysis::constant_difference(place, tidy_length(make(Op::length, {list}), game))
          : std::nullopt;
  if (before_end && *before_end < 0) return at(list, *before_end);
  const bool is_map = list->op == Op::collect && list->clauses.size() == 1 &&
                      list->clauses[0].expression->op != Op::range;
  if (is_map && uses_of(list->operands[0], *list->clauses[0].slot) == 1)
    return analysis::replaced(list->operands[0], *list->clauses[0].slot,
                              make(Op::element, {list->clauses[0].expression, place}));
  return node;
}

}  // namespace

bool is_named(const Expr& node, std::string_view name) {
  return node->builtin != nullptr && node->builtin->name == name;
}

Expr with_same_length(const Expr& list) {
  if (list->op == Op::sorted || is_named(list, "reversed"))
    return with_same_length(list->operands[0]);
  if (list->op != Op::collect || list->clauses.size() > 1) return list;
  const Expr& source = list->clauses[0].expression;
  const Expr indexed = list_indexed_by(*source);
  return indexed || source->op != Op::range ? with_same_length(indexed ? indexed : source) : list;
}

Expr fold_named(std::string_view name, const Expr& item, std::vector<Clause> clauses) {
  const rules::Builtin* row = rules::builtins_named(name, rules::Style::fold).front();
  return rules::make(
      {.op = row->op, .operands = {item}, .clauses = std::move(clauses), .builtin = row});
}

Expr without_needless_lists(const Expr& node, rules::Game& game) {
  if (node->written_as) return node;
  if (node->form == rules::Form::fold) return tidy_fold(node);
  if (node->op == Op::length) return tidy_length(node, game);
  if (node->op == Op::element) return tidy_element(node, game);
  if (is_named(node, "reversed") && is_named(node->operands[0], "reversed"))
    return node->operands[0]->operands[0];
  if (node->op != Op::sorted && !is_named(node, "unique") && !is_named(node, "mex")) return node;
  const Expr list = in_any_order(node->operands[0]);
  return list == node->operands[0]
             ? node
             : rules::make({.op = node->op, .operands = {list}, .builtin = node->builtin});
}

}  // namespace referee::patterns
