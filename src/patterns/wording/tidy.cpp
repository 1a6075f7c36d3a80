// Tidies conditions and arithmetic.

#include <algorithm>
#include <set>

#include "analysis/terms.hpp"
#include "patterns/wording/tidy_lists.hpp"
#include "patterns/wording/wording.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::is_number;
using rules::LinearSum;
using rules::number;
using rules::Op;

/// The term whose parity the condition tests, and the remainder that it wants.
std::optional<std::pair<Expr, int>> parity_in(const Expr& condition) {
  if (condition->op != Op::equal && condition->op != Op::not_equal) return std::nullopt;
  const Expr& left = condition->operands[0];
  const Expr& right = condition->operands[1];
  if (left->op != Op::modulo || !is_number(left->operands[1], 2) ||
      (!is_number(right, 0) && !is_number(right, 1)))
    return std::nullopt;
  return std::pair(left->operands[0], (right->value == 1) == (condition->op == Op::equal) ? 1 : 0);
}

/// A character may stand as it is.
Expr side_of(const LinearSum& sum) {
  const bool is_one_term = sum.constant == 0 && sum.terms.size() == 1 && sum.terms[0].second == 1;
  return is_one_term ? sum.terms[0].first : analysis::to_expression(sum);
}

// Signs and even multiples make no difference to a parity.
Expr has_parity(const Expr& term, int remainder) {
  LinearSum sum = analysis::linear(term);
  const int wanted = (remainder + static_cast<int>(std::exchange(sum.constant, 0) & 1)) % 2;
  std::erase_if(sum.terms, [](const auto& each) { return each.second % 2 == 0; });
  for (auto& [part, factor] : sum.terms) factor = 1;
  if (sum.terms.empty()) return rules::truth(wanted == 0);
  return analysis::equal(make(Op::modulo, {side_of(sum), number(2)}), number(wanted));
}

Expr opposite_of(const Expr& condition) {
  const std::vector<Expr>& operands = condition->operands;
  if (const auto parity = parity_in(condition))
    return has_parity(parity->first, 1 - parity->second);
  if (condition->written_as) return make(Op::logical_not, {condition});
  if (condition->op == Op::logical_and || condition->op == Op::logical_or)
    return make(condition->op == Op::logical_and ? Op::logical_or : Op::logical_and,
                {opposite_of(operands[0]), opposite_of(operands[1])});
  if (condition->op == Op::choose)
    return make(Op::choose, {operands[0], opposite_of(operands[1]), opposite_of(operands[2])});
  if (condition->op == Op::any || condition->op == Op::all)
    return analysis::fold(condition->op == Op::any ? Op::all : Op::any, opposite_of(operands[0]),
                          condition->clauses);
  return analysis::negation(condition);
}

/// The term and the values, if the condition says that it is (or is not) one of some literals.
bool add_listed(const Expr& condition, bool is_among, Expr& term, std::set<Int128>& values) {
  const Expr test = is_among ? condition : analysis::negation(condition);
  if ((test->op != Op::equal && test->op != Op::member) ||
      test->operands[0]->type != rules::Type::integer)
    return false;
  const std::vector<Expr> listed =
      test->op == Op::equal ? std::vector{test->operands[1]} : test->operands[1]->operands;
  const bool is_written_out = test->op == Op::equal || test->operands[1]->op == Op::members;
  if (!is_written_out ||
      std::ranges::count(listed, Op::number, &rules::Expression::op) != std::ssize(listed) ||
      (term && !are_same(term, test->operands[0])))
    return false;
  term = test->operands[0];
  for (const Expr& each : listed) values.insert(each->value);
  return true;
}

Expr tidy_junction(const Expr& node) {
  const Expr& left = node->operands[0];
  const Expr& right = node->operands[1];
  const bool is_or = node->op == Op::logical_or;
  if (right->op == node->op)
    return make(node->op,
                {tidy_junction(make(node->op, {left, right->operands[0]})), right->operands[1]});
  Expr term;
  std::set<Int128> values;
  if (!add_listed(left, is_or, term, values) || !add_listed(right, is_or, term, values))
    return node;
  std::vector<Expr> members(values.size());
  std::ranges::transform(values, members.begin(), number);
  const Expr among = make(Op::member, {term, make(Op::members, members)});
  return is_or ? among : analysis::negation(among);
}

Expr tidy_choice(const Expr& node) {
  const Expr& test = node->operands[0];
  const Expr& if_so = node->operands[1];
  const Expr& if_not = node->operands[2];
  if (if_so->op == Op::truth)
    return if_so->value != 0 ? make(Op::logical_or, {test, if_not})
                             : make(Op::logical_and, {opposite_of(test), if_not});
  const bool reads_better_turned =
      if_not->op == Op::truth || (if_so->op == Op::choose && if_not->op != Op::choose) ||
      (if_not->op != Op::choose && (test->op == Op::not_equal || test->op == Op::logical_not));
  return reads_better_turned ? make(Op::choose, {opposite_of(test), if_not, if_so}) : node;
}

bool is_never_negative(const Expr& term) {
  return term->op == Op::count || term->op == Op::length || term->op == Op::abs ||
         term->op == Op::popcount ||
         (term->op == Op::modulo && term->operands[1]->op == Op::number &&
          term->operands[1]->value > 0);
}

Expr beside_literal(Op op, const Expr& term, Int128 value) {
  if (is_never_negative(term) && value == 0 && (op == Op::less_equal || op == Op::greater))
    op = op == Op::greater ? Op::not_equal : Op::equal;
  const bool is_equality = op == Op::equal || op == Op::not_equal;
  const auto said = [&](const Expr& if_equal) {
    return op == Op::equal ? if_equal : opposite_of(if_equal);
  };
  if (is_equality && value == 0 && term->op == Op::count && term->operands[0]->op != Op::truth)
    return said(analysis::fold(Op::all, opposite_of(term->operands[0]), term->clauses));
  if (term->op == Op::choose && is_number(term->operands[1], 1) &&
      is_number(term->operands[2], 0) && (is_equality || value == 0)) {
    if (op == Op::less_equal || op == Op::greater)
      return op == Op::greater ? term->operands[0] : opposite_of(term->operands[0]);
    if (is_equality && (value == 0 || value == 1))
      return said(value == 1 ? term->operands[0] : opposite_of(term->operands[0]));
  }
  if (is_equality && term->op == Op::choose && term->operands[2]->op == Op::number &&
      term->operands[2]->value != value)
    return said(make(Op::logical_and,
                     {term->operands[0], analysis::equal(term->operands[1], number(value))}));
  if (is_equality && value == 0 && (term->op == Op::abs || term->op == Op::bit_xor))
    return said(term->op == Op::abs ? analysis::equal(term->operands[0], number(0))
                                    : analysis::equal(term->operands[0], term->operands[1]));
  if (op == Op::not_equal && value == 0 && (term->op == Op::count || term->op == Op::length))
    op = Op::greater;
  const Expr plain = make(op, {term, number(value)});
  const auto parity = parity_in(plain);
  return parity ? has_parity(parity->first, parity->second) : plain;
}

Expr tidy_comparison(const Expr& node) {
  const Expr& left = node->operands[0];
  const Expr& right = node->operands[1];
  if (left->type == rules::Type::condition) {
    const auto one = parity_in(left);
    const auto other = parity_in(right);
    if (one && other)
      return has_parity(analysis::plus(one->first, other->first),
                        one->second + other->second + (node->op == Op::equal ? 0 : 1));
    return node->op == Op::not_equal ? analysis::equal(opposite_of(left), right) : node;
  }
  const bool is_extreme_of_it = left->op == Op::element && right->form == rules::Form::fold &&
                                right->clauses.size() == 1 &&
                                right->operands[0]->op == Op::variable &&
                                right->operands[0]->slot == right->clauses[0].slot &&
                                are_same(right->clauses[0].expression, left->operands[0]);
  if (is_extreme_of_it && is_named(right, "min") && node->op == Op::less_equal)
    return analysis::equal(left, right);
  if (right->op == Op::number && right->type == rules::Type::character) return node;

  // As `greater OP lesser + constant`, with no negative factor on either side.
  const bool is_turned = node->op == Op::less || node->op == Op::less_equal;
  const LinearSum difference = is_turned ? rules::below(right, left) : rules::below(left, right);
  std::array<LinearSum, 2> sides;
  for (const auto& [term, factor] : difference.terms)
    sides[factor > 0 ? 0 : 1].add(term, factor > 0 ? factor : -factor);
  if (difference.terms.empty()) return node;
  Op op = node->op == Op::less         ? Op::greater
          : node->op == Op::less_equal ? Op::greater_equal
                                       : node->op;
  Int128 constant = -difference.constant;
  if ((op == Op::greater && constant == -1) || (op == Op::greater_equal && constant == 1)) {
    op = op == Op::greater ? Op::greater_equal : Op::greater;
    constant = 0;
  }
  const Op turned = op == Op::greater ? Op::less : op == Op::greater_equal ? Op::less_equal : op;
  if (sides[1].terms.empty())
    return beside_literal(op, analysis::to_expression(sides[0]), constant);
  if (sides[0].terms.empty())
    return beside_literal(turned, analysis::to_expression(sides[1]), -constant);
  sides[constant > 0 ? 1 : 0].constant = constant > 0 ? constant : -constant;
  const std::array written{side_of(sides[0]), side_of(sides[1])};
  return is_turned ? make(turned, {written[1], written[0]}) : make(op, {written[0], written[1]});
}

bool is_negation_of(const Expr& one, const Expr& other) {
  return is_number(analysis::plus(one, other), 0);
}

/// As `b - a`.
bool is_later_less_earlier(const Expr& term) {
  return term->op == Op::subtract && term->operands[0]->op == Op::variable &&
         term->operands[1]->op == Op::variable && term->operands[0]->slot > term->operands[1]->slot;
}

bool is_by_positive_number(const Expr& term) {
  return term->op == Op::divide && term->operands[1]->op == Op::number &&
         term->operands[1]->value > 0 && term->operands[1]->value < INT32_MAX;
}

Expr tidy_node(const Expr& node, rules::Game& game) {
  const Op op = node->op;
  if (op == Op::logical_not) return opposite_of(node->operands[0]);
  if (op == Op::logical_and || op == Op::logical_or) return tidy_junction(node);
  if (op == Op::choose) return tidy_choice(node);
  if (is_comparison(op)) return tidy_comparison(node);
  if (op == Op::max && is_negation_of(node->operands[0], node->operands[1]))
    return make(Op::abs, {node->operands[0]});
  if (op == Op::max && node->operands[0]->op == Op::max &&
      is_negation_of(node->operands[0]->operands[1], node->operands[1]))
    return make(Op::max, {node->operands[0]->operands[0], make(Op::abs, {node->operands[1]})});
  if (op == Op::power && is_number(node->operands[1], 2) && node->operands[0]->op == Op::abs)
    return make(Op::power, {node->operands[0]->operands[0], node->operands[1]});
  if (op == Op::power && is_number(node->operands[1], 2) &&
      is_later_less_earlier(node->operands[0]))
    return make(Op::power, {make(Op::subtract,
                                 {node->operands[0]->operands[1], node->operands[0]->operands[0]}),
                            node->operands[1]});
  if (is_by_positive_number(node) && is_by_positive_number(node->operands[0]))
    return make(Op::divide,
                {node->operands[0]->operands[0],
                 number(node->operands[1]->value * node->operands[0]->operands[1]->value)});
  if (op != Op::add && op != Op::subtract && op != Op::multiply)
    return without_needless_lists(node, game);
  const Expr gathered = analysis::to_expression(analysis::linear(node));
  return gathered->size < node->size && gathered->type == node->type ? gathered : node;
}

/// From the leaves up.
Expr tidy_once(const Expr& node, rules::Game& game) {
  if (const Expr list = list_indexed_by(*node)) {
    const Expr as_long = with_same_length(tidy_once(list, game));
    return as_long == list
               ? node
               : make(Op::range,
                      {number(0), make(Op::subtract, {make(Op::length, {as_long}), number(1)})});
  }
  rules::Expression copy = *node;
  for (Expr& operand : copy.operands) operand = tidy_once(operand, game);
  for (rules::Clause& clause : copy.clauses) clause.expression = tidy_once(clause.expression, game);
  const Expr made = node->written_as ? node : tidy_node(make(std::move(copy)), game);
  return are_same(made, node) ? node : made;
}

}  // namespace

Expr tidied(const Expr& formula, rules::Game& game) {
  constexpr int kMostRounds = 12;
  Expr tidy = formula;
  Expr before;
  for (int round = 0; round < kMostRounds && tidy != before; ++round)
    before = std::exchange(tidy, tidy_once(tidy, game));
  return tidy;
}

}  // namespace referee::patterns
