#include "rules/expression.hpp"

#include <algorithm>
#include <utility>

namespace referee::rules {
namespace {

template <class Test>
bool any_child(const Expression& parent, const Test& test) {
  return std::ranges::any_of(parent.operands, test) ||
         std::ranges::any_of(parent.clauses, test, &Clause::expression);
}

}  // namespace

Type result_type(Op op) {
  if (op >= Op::part) return Type::position;
  if (op >= Op::range) return Type::set;
  return op >= Op::truth ? Type::condition : Type::integer;
}

Expr make(Expression expression) {
  expression.type =
      expression.op == Op::choose ? expression.operands[1]->type : result_type(expression.op);
  expression.depth = expression.size = 1;
  any_child(expression, [&](const Expr& child) {
    expression.depth = std::max(expression.depth, child->depth + 1);
    expression.size += child->size;
    return false;
  });
  // Each clause nests one more loop.
  expression.depth += expression.clauses.size();
  return std::make_shared<const Expression>(std::move(expression));
}

Expr make(Op op, std::vector<Expr> operands, text::Position where) {
  return make({.op = op, .operands = std::move(operands), .where = where});
}

Expr number(Int128 value) {
  return make({.op = Op::number, .value = value});
}

Expr truth(bool value) {
  return make({.op = Op::truth, .value = value ? 1 : 0});
}

Expr variable(std::size_t slot) {
  return make({.op = Op::variable, .slot = slot});
}

bool is_comparison(Op op) {
  return op >= Op::equal && op <= Op::greater_equal;
}

bool are_same(const Expr& one, const Expr& other) {
  const auto same_clause = [](const Clause& left, const Clause& right) {
    return left.slot == right.slot && are_same(left.expression, right.expression);
  };
  return one->op == other->op && one->value == other->value && one->slot == other->slot &&
         std::ranges::equal(one->operands, other->operands, are_same) &&
         std::ranges::equal(one->clauses, other->clauses, same_clause);
}

bool uses(const Expr& expression, const std::function<bool(std::size_t)>& test) {
  const Op op = expression->op;
  if ((op == Op::variable || op == Op::element || op == Op::list) && test(expression->slot)) {
    return true;
  }
  return any_child(*expression, [&](const Expr& child) { return uses(child, test); });
}

bool uses(const Expr& expression, std::size_t slot) {
  return uses(expression, [slot](std::size_t used) { return used == slot; });
}

bool contains(const Expr& expression, Op op) {
  return expression->op == op ||
         any_child(*expression, [op](const Expr& child) { return contains(child, op); });
}

bool is_affine(const Expr& expression, std::size_t slot) {
  const std::vector<Expr>& operands = expression->operands;
  switch (expression->op) {
    case Op::variable:
      return true;
    case Op::multiply:
      if (uses(operands[0], slot) && uses(operands[1], slot)) return false;
      [[fallthrough]];
    case Op::negate:
    case Op::add:
    case Op::subtract:
      return std::ranges::all_of(operands, [&](const Expr& each) { return is_affine(each, slot); });
    default:
      return !uses(expression, slot);
  }
}

Expr substitute(const Expr& expression, const std::function<Expr(std::size_t)>& replacement) {
  if (expression->op == Op::variable) {
    const Expr replaced = replacement(expression->slot);
    return replaced ? replaced : expression;
  }
  Expression copy = *expression;
  for (Expr& operand : copy.operands) operand = substitute(operand, replacement);
  for (Clause& clause : copy.clauses)
    clause.expression = substitute(clause.expression, replacement);
  return make(std::move(copy));
}

}  // namespace referee::rules
