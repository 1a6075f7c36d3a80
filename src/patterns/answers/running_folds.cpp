#include <algorithm>
#include <ranges>

#include "analysis/terms.hpp"
#include "patterns/answers/rewriting.hpp"
#include "patterns/wording/tidy_lists.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

/// A slice of a list that is fixed, whose ends are not.
struct Window {
  Expr list;
  Expr first;
  Expr end;
  bool is_prefix;
  bool is_suffix;
};

std::optional<Window> window_of(const Expr& slice, const rules::Game& game) {
  if ((slice->op != Op::slice && slice->op != Op::tail) || game.is_fixed(slice) ||
      !game.is_fixed(slice->operands[0]) ||
      std::ranges::count(slice->operands, Op::from_end, &rules::Expression::op) > 0)
    return std::nullopt;
  const Expr& list = slice->operands[0];
  const Expr length = make(Op::length, {list});
  const Expr end = slice->op == Op::tail ? length : make(Op::min, {slice->operands[2], length});
  const bool is_prefix = rules::is_number(slice->operands[1], 0);
  return Window{list, is_prefix ? number(0) : make(Op::min, {slice->operands[1], end}), end,
                is_prefix, slice->op == Op::tail};
}

Expr scan_of(const Expr& step, const Expr& last, const Expr& start, const rules::Clause& loop) {
  const Expr first = make({.op = Op::members, .operands = {start}, .value = 1});
  return analysis::fold(Op::scan, step, {{last->slot, make(Op::carried, {first})}, loop});
}

Expr reversed_list(const Expr& list) {
  return make({.op = Op::other,
               .operands = {list},
               .builtin = builtins_named("reversed", rules::Style::call).front()});
}

Expr by_running_totals(const Expr& fold, rules::Game& game) {
  const rules::Clause& loop = fold->clauses.front();
  const std::optional<Window> window = loop.slot ? window_of(loop.expression, game) : std::nullopt;
  const auto conditions = std::span(fold->clauses).subspan(1);
  if (!window ||
      std::ranges::any_of(conditions,
                          [](const rules::Clause& each) { return each.slot.has_value(); }) ||
      fold->type.is_list())
    return fold;
  const Op op = fold->op;
  const bool counts = op == Op::count || op == Op::any || op == Op::all;
  const bool is_extreme = is_named(fold, "min") || is_named(fold, "max");
  const bool can_be_undone = counts || op == Op::sum || op == Op::xor_all;
  if (!can_be_undone && !((is_named(fold, "gcd") || (is_extreme && conditions.empty())) &&
                          (window->is_prefix || window->is_suffix)))
    return fold;

  Expr item = fold->operands[0];
  if (counts)
    item = make(Op::choose, {item, number(op == Op::all ? 0 : 1), number(op == Op::all ? 1 : 0)});
  const Expr last = analysis::new_variable(game, "so_far");
  const Op combine = is_extreme          ? (is_named(fold, "min") ? Op::min : Op::max)
                     : op == Op::xor_all ? Op::bit_xor
                     : can_be_undone     ? Op::add
                                         : Op::gcd;
  Expr step = make(combine, {last, item});
  for (const rules::Clause& each : std::views::reverse(conditions))
    step = make(Op::choose, {each.expression, step, last});
  const bool goes_back = !can_be_undone && !window->is_prefix;
  const Expr list = goes_back ? reversed_list(window->list) : window->list;
  const Expr start =
      is_extreme ? analysis::replaced(item, *loop.slot, make(Op::element, {list, number(0)}))
                 : number(0);
  const Expr totals = scan_of(step, last, start, {loop.slot, list});
  if (!game.is_fixed(totals)) return fold;

  Expr total = make(
      Op::element, {totals, goes_back ? analysis::minus(window->end, window->first) : window->end});
  if (can_be_undone && !window->is_prefix)
    total = make(op == Op::xor_all ? Op::bit_xor : Op::subtract,
                 {total, make(Op::element, {totals, window->first})});
  if (fold->type == rules::Type::character)
    return make({.op = Op::other,
                 .operands = {total},
                 .builtin = builtins_named("chr", rules::Style::call).front()});
  return op == Op::any   ? make(Op::greater, {total, number(0)})
         : op == Op::all ? analysis::equal(total, number(0))
                         : total;
}

/// The xor of 0..last, or of last + 1..-1 below 0. Each four neighbours from a multiple of 4
/// cancel.
Expr xor_up_to(const Expr& last) {
  const auto remainder_is = [&](int value) {
    return analysis::equal(make(Op::modulo, {last, number(4)}), number(value));
  };
  return make(Op::choose,
              {remainder_is(0), last,
               make(Op::choose,
                    {remainder_is(1), number(1),
                     make(Op::choose, {remainder_is(2), analysis::plus(last, 1), number(0)})})});
}

bool is_convex(const Expr& condition, std::size_t slot) {
  return std::ranges::all_of(conjuncts_of(condition), [&](const Expr& each) {
    const bool is_within = each->op == Op::member && each->operands[1]->op == Op::range &&
                           !uses(each->operands[1], slot);
    const bool is_bound =
        is_comparison(each->op) && each->op != Op::not_equal && is_affine(each->operands[1], slot);
    return !uses(each, slot) || ((is_within || is_bound) && is_affine(each->operands[0], slot));
  });
}

Expr by_ends_of_range(const Expr& fold) {
  const auto& [slot, range] = fold->clauses.back();
  const Expr& item = fold->operands[0];
  if (!slot || range->op != Op::range) return fold;
  const auto at = [&, loop = *slot](std::size_t end) {
    return analysis::replaced(item, loop, range->operands[end]);
  };
  const Expr is_empty = make(Op::greater, {range->operands[0], range->operands[1]});
  Expr whole;
  if (fold->op == Op::all && is_convex(item, *slot))
    whole = make(Op::logical_or, {is_empty, analysis::both(at(0), at(1))});
  if (fold->op == Op::xor_all && analysis::factor_in(item, *slot) == 1)
    whole = make(Op::choose, {is_empty, number(0),
                              make(Op::bit_xor, {xor_up_to(analysis::plus(at(1), 0)),
                                                 xor_up_to(analysis::plus(at(0), -1))})});
  if (!whole || !fold->clauses.front().slot) return fold;
  return fold->clauses.size() == 1
             ? whole
             : analysis::fold(fold->op, whole, {fold->clauses.begin(), fold->clauses.end() - 1});
}

}  // namespace

Expr with_running_folds(const Expr& expression, rules::Game& game) {
  return rewritten(expression, [&](const Expr& node) {
    if (node->form == rules::Form::fold) {
      const Expr closed = by_ends_of_range(node);
      return closed != node ? closed : by_running_totals(node, game);
    }
    const std::optional<Window> window = node->op == Op::length || node->op == Op::element
                                             ? window_of(node->operands[0], game)
                                             : std::nullopt;
    if (!window) return node;
    if (node->op == Op::length) return analysis::minus(window->end, window->first);
    const Expr& place = node->operands[1];
    return make(Op::element,
                {window->list, place->op == Op::from_end ? analysis::plus(window->end, place->value)
                                                         : analysis::plus(window->first, place)});
  });
}

}  // namespace referee::patterns
