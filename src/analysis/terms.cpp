#include "analysis/terms.hpp"

#include <algorithm>
#include <span>

namespace referee::analysis {

LinearSum linear(const Expr& integer) {
  LinearSum sum;
  sum.add(integer, 1);
  return sum;
}

Expr to_expression(const LinearSum& sum) {
  const auto scaled = [](const Expr& term, Int128 factor) {
    return factor == 1 ? term : make(Op::multiply, {number(factor), term});
  };
  Expr total;
  Int128 constant = sum.constant;
  for (const auto& [term, factor] : sum.terms) {
    if (factor > 0)
      total = total ? make(Op::add, {total, scaled(term, factor)}) : scaled(term, factor);
  }
  if (!total && (constant != 0 || sum.terms.empty())) total = number(std::exchange(constant, 0));
  for (const auto& [term, factor] : sum.terms) {
    if (factor > 0) continue;
    const Expr taken = scaled(term, -factor);
    total = total ? make(Op::subtract, {total, taken}) : make(Op::negate, {taken});
  }
  if (constant == 0 && total->type == rules::Type::integer) return total;
  return constant >= 0 ? make(Op::add, {total, number(constant)})
                       : make(Op::subtract, {total, number(-constant)});
}

Expr plus(const Expr& one, const Expr& other) {
  return to_expression(linear(make(Op::add, {one, other})));
}

Expr plus(const Expr& one, Int128 other) {
  return plus(one, number(other));
}

Expr minus(const Expr& one, const Expr& other) {
  return to_expression(rules::below(one, other));
}

Expr times(const Expr& one, Int128 factor) {
  return to_expression(linear(make(Op::multiply, {number(factor), one})));
}

std::optional<Int128> constant_difference(const Expr& one, const Expr& other) {
  const LinearSum difference = rules::below(one, other);
  return difference.terms.empty() ? std::optional(difference.constant) : std::nullopt;
}

Expr at_most(const Expr& lesser, const Expr& greater) {
  return lesser->op == Op::number ? make(Op::greater_equal, {greater, lesser})
                                  : make(Op::less_equal, {lesser, greater});
}

Expr equal(const Expr& one, const Expr& other) {
  return make(Op::equal, {one, other});
}

Expr negation(const Expr& condition) {
  constexpr std::array kOpposites{std::pair{Op::equal, Op::not_equal},
                                  std::pair{Op::less, Op::greater_equal},
                                  std::pair{Op::greater, Op::less_equal}};
  for (const auto& [one, other] : kOpposites) {
    if (condition->op == one || condition->op == other)
      return make(condition->op == one ? other : one, condition->operands, condition->where);
  }
  if (condition->op == Op::truth) return rules::truth(condition->value == 0);
  return condition->op == Op::logical_not ? condition->operands[0]
                                          : make(Op::logical_not, {condition});
}

namespace {

/// The same inequality with no quotient of the variable by a literal, if it has one.
LinearSum without_quotient(const LinearSum& at_most_zero, std::size_t slot) {
  for (const auto& [term, factor] : at_most_zero.terms) {
    if (term->op != Op::divide || !depends_on(term, slot) || (factor != 1 && factor != -1))
      continue;
    const Expr& divisor = term->operands[1];
    if (divisor->op != Op::number || divisor->value < 1 ||
        divisor->value > LinearSum::kLargestFactor)
      continue;
    LinearSum rest = at_most_zero;
    rest.add(term, -factor);
    // r <= n / d is d * r <= n, and n / d <= -r is n + d * r <= d - 1.
    LinearSum whole = linear(times(to_expression(rest), divisor->value));
    whole.add(term->operands[0], factor);
    whole.constant -= factor > 0 ? divisor->value - 1 : 0;
    return whole;
  }
  return at_most_zero;
}

Expr combined(Op op, const Expr& one, const Expr& other) {
  return !one ? other : !other || are_same(one, other) ? one : make(op, {one, other});
}

}  // namespace

Expr both(const Expr& one, const Expr& other) {
  return combined(Op::logical_and, one, other);
}

Expr least_of(const Expr& one, const Expr& other) {
  return combined(Op::min, one, other);
}

Expr greatest_of(const Expr& one, const Expr& other) {
  return combined(Op::max, one, other);
}

Expr range(const Expr& first, const Expr& last) {
  return make(Op::range, {first, last});
}

Expr fold(Op op, const Expr& item, std::vector<Clause> clauses) {
  return make({.op = op, .operands = {item}, .clauses = std::move(clauses)});
}

Expr bit(const Expr& place) {
  return make(Op::shift_left, {number(1), place});
}

Expr has_bit(const Expr& mask, const Expr& place) {
  return equal(make(Op::bit_and, {make(Op::shift_right, {mask, place}), number(1)}), number(1));
}

Clause binding(std::size_t slot, const Expr& value) {
  return {slot, make(Op::members, {value})};
}

bool is_binding(const Clause& clause) {
  return clause.slot && clause.expression->op == Op::members &&
         clause.expression->operands.size() == 1;
}

Expr repeating_range(const Expr& comprehension) {
  const rules::Clause& last = comprehension->clauses.back();
  const bool repeats = last.slot && last.expression->op == Op::range &&
                       !rules::uses(comprehension->operands[0], *last.slot);
  return repeats ? last.expression : nullptr;
}

Expr with_lists_sorted(const Expr& part, const Game& game) {
  std::vector<Expr> values = part->operands;
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (game.variables[game.state[index]].is_sorted)
      values[index] = make(Op::sorted, {values[index]});
  }
  return make(Op::part, std::move(values));
}

Expr replaced(const Expr& expression, std::size_t slot, const Expr& value) {
  if (!depends_on(expression, slot)) return expression;
  return substitute(expression, [&](std::size_t each) { return each == slot ? value : nullptr; });
}

Expr in_part(const Expr& expression, const Expr& part, const Game& game) {
  return substitute(expression, [&](std::size_t slot) {
    const auto place = std::ranges::find(game.state, slot);
    return place == game.state.end() ? nullptr : part->operands[place - game.state.begin()];
  });
}

Expr new_variable(Game& game, std::string name, rules::Type type) {
  game.variables.push_back({.name = std::move(name), .type = type});
  return game.variable_at(game.variables.size() - 1);
}

Expr with_new_loops(const Expr& expression, Game& game) {
  if (expression->form == rules::Form::variable || game.is_fixed(expression)) return expression;
  rules::Expression copy = *expression;
  for (Expr& operand : copy.operands) operand = with_new_loops(operand, game);
  for (Clause& clause : copy.clauses) clause.expression = with_new_loops(clause.expression, game);
  for (std::size_t index = 0; index < copy.clauses.size(); ++index) {
    if (!copy.clauses[index].slot) continue;
    const std::size_t old = *copy.clauses[index].slot;
    const Expr renamed = new_variable(game, game.name_of(old), game.variables[old].type);
    copy.clauses[index].slot = renamed->slot;
    for (Clause& later : std::span(copy.clauses).subspan(index + 1))
      later.expression = replaced(later.expression, old, renamed);
    copy.operands[0] = replaced(copy.operands[0], old, renamed);
  }
  copy.written_as = nullptr;
  return make(std::move(copy));
}

std::optional<Int128> factor_in(const Expr& integer, std::size_t slot) {
  Int128 found = 0;
  for (const auto& [term, factor] : linear(integer).terms) {
    if (!depends_on(term, slot)) continue;
    if (term->op != Op::variable) return std::nullopt;
    found = factor;
  }
  return found;
}

std::optional<std::vector<Limit>> limits_in(const Expr& holds, std::size_t slot) {
  std::vector<Limit> limits;
  for (const LinearSum& written : as_inequalities(holds)) {
    const LinearSum at_most_zero = without_quotient(written, slot);
    const Expr sum = to_expression(at_most_zero);
    const Int128 factor = factor_in(sum, slot).value_or(0);
    if (factor == 0) return std::nullopt;
    LinearSum rest = at_most_zero;
    rest.add(rules::variable(slot), -factor);
    // f * x + rest <= 0 gives x <= -rest / f, rounded down, or x >= rest / -f, rounded up.
    const Expr dividend =
        factor > 0 ? times(to_expression(rest), -1) : plus(to_expression(rest), -factor - 1);
    const Int128 divisor = factor > 0 ? factor : -factor;
    limits.push_back(
        {divisor == 1 ? dividend : make(Op::divide, {dividend, number(divisor)}), factor > 0});
  }
  return limits.empty() ? std::nullopt : std::optional(std::move(limits));
}

void for_each_expression(MoveRule& move, const std::function<void(Expr&)>& visit) {
  for (Clause& clause : move.clauses) visit(clause.expression);
  visit(move.position);
  if (move.score) visit(move.score);
}

void for_each_expression(Game& game, const std::function<void(Expr&)>& visit) {
  for (MoveRule& move : game.moves) for_each_expression(move, visit);
  for (rules::Ending& ending : game.endings) visit(ending.condition);
  if (!game.objective) return;
  visit(game.objective->at_end);
  visit(game.objective->written);
}

}  // namespace referee::analysis
