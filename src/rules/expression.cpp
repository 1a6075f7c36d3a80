#include "rules/expression.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "rules/builtins/builtin.hpp"

namespace referee::rules {
namespace {

template <class Test>
bool any_child(const Expression& parent, const Test& test) {
  return std::ranges::any_of(parent.operands, test) ||
         std::ranges::any_of(parent.clauses, test, &Clause::expression);
}

void set_form_and_type(Expression& node) {
  const Op op = node.op;
  if (op == Op::number || op == Op::truth || op == Op::from_end) {
    node.form = Form::literal;
    if (op == Op::truth) node.type = Type::condition;
  } else if (op == Op::variable) {
    node.form = Form::variable;
  } else if (op == Op::choose) {
    node.form = Form::choice;
    node.type = common_type(node.operands[1]->type, node.operands[2]->type).value();
  } else if (op == Op::members) {
    node.form = Form::constructor;
    Type item = node.operands.empty() && node.type.is_list() ? node.type.item() : Type::unknown;
    for (const Expr& operand : node.operands) item = common_type(item, operand->type).value();
    node.type = item.list();
  } else if (op == Op::part || op == Op::side_by_side || op == Op::comprehension) {
    node.form = Form::constructor;
    node.type = Type::position;
  } else {
    if (node.builtin == nullptr) node.builtin = &builtin_for(op);
    node.op = node.builtin->op;
    node.form = node.builtin->syntax.style == Style::fold ? Form::fold : Form::call;
    node.type = match(node.builtin->signature, node.operands).result;
  }
}

void set_free_slots(Expression& node) {
  std::vector<std::size_t>& free = node.free_slots;
  free.assign(node.op == Op::variable ? 1 : 0, node.slot);
  const auto add = [&](const Expr& child) {
    free.insert(free.end(), child->free_slots.begin(), child->free_slots.end());
  };
  std::ranges::for_each(node.operands, add);
  for (const Clause& clause : std::views::reverse(node.clauses)) {
    if (clause.slot) std::erase(free, *clause.slot);
    add(clause.expression);
  }
  std::ranges::sort(free);
  free.erase(std::unique(free.begin(), free.end()), free.end());
}

class Rewriter {
 public:
  explicit Rewriter(const std::function<Expr(const Expr&)>& rewrite) : rewrite_(rewrite) {}

  // What was shared stays shared, so that it is still evaluated once for a case.
  Expr of(const Expr& expression) {
    if (const auto known = done_.find(expression.get()); known != done_.end()) return known->second;
    Expression copy = *expression;
    bool changed = false;
    const auto update = [&](Expr& child) {
      Expr next = of(child);
      changed = changed || next != child;
      child = std::move(next);
    };
    std::ranges::for_each(copy.operands, update);
    std::ranges::for_each(copy.clauses, update, &Clause::expression);
    copy.written_as = nullptr;
    return done_[expression.get()] = rewrite_(changed ? make(std::move(copy)) : expression);
  }

 private:
  const std::function<Expr(const Expr&)>& rewrite_;
  std::unordered_map<const Expression*, Expr> done_;
};

}  // namespace

Expr make(Expression expression) {
  set_form_and_type(expression);
  set_free_slots(expression);
  expression.depth = expression.size = 1;
  expression.asks = is_question(expression.op);
  any_child(expression, [&](const Expr& child) {
    expression.depth = std::max(expression.depth, child->depth + 1);
    expression.size += child->size;
    expression.asks = expression.asks || child->asks;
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
  return op == Op::equal || op == Op::not_equal || op == Op::less || op == Op::less_equal ||
         op == Op::greater || op == Op::greater_equal;
}

bool is_question(Op op) {
  return op == Op::wins || op == Op::loses || op == Op::draws || op == Op::answer ||
         op == Op::value || op == Op::grundy || op == Op::moves_left;
}

bool is_list_variable(const Expr& expression) {
  return expression->op == Op::variable && expression->type.is_list();
}

std::optional<std::string> written_text(const Expression& expression) {
  if (expression.op != Op::members || expression.type != Type::text) return std::nullopt;
  std::string text;
  for (const Expr& each : expression.operands) {
    if (each->op != Op::number) return std::nullopt;
    text += static_cast<char>(each->value);
  }
  return text;
}

bool are_same(const Expr& one, const Expr& other) {
  const auto same_clause = [](const Clause& left, const Clause& right) {
    return left.slot == right.slot && are_same(left.expression, right.expression);
  };
  if (one == other) return true;
  return one->op == other->op && one->builtin == other->builtin && one->value == other->value &&
         one->slot == other->slot && std::ranges::equal(one->operands, other->operands, are_same) &&
         std::ranges::equal(one->clauses, other->clauses, same_clause);
}

bool any_node(const Expr& expression, const std::function<bool(const Expr&)>& test) {
  return test(expression) ||
         any_child(*expression, [&](const Expr& child) { return any_node(child, test); });
}

bool uses(const Expr& expression, const std::function<bool(std::size_t)>& test) {
  return any_node(expression,
                  [&](const Expr& node) { return node->op == Op::variable && test(node->slot); });
}

bool uses(const Expr& expression, std::size_t slot) {
  return uses(expression, [slot](std::size_t used) { return used == slot; });
}

bool contains(const Expr& expression, Op op) {
  return any_node(expression, [op](const Expr& node) { return node->op == op; });
}

bool is_affine(const Expr& expression, std::size_t slot) {
  const Op op = expression->op;
  const std::vector<Expr>& operands = expression->operands;
  if (op == Op::variable) return true;
  if (op == Op::multiply && uses(operands[0], slot) && uses(operands[1], slot)) return false;
  if (op != Op::multiply && op != Op::negate && op != Op::add && op != Op::subtract)
    return !uses(expression, slot);
  return std::ranges::all_of(operands, [&](const Expr& each) { return is_affine(each, slot); });
}

Expr rewritten(const Expr& expression, const std::function<Expr(const Expr&)>& rewrite) {
  return Rewriter(rewrite).of(expression);
}

Expr substitute(const Expr& expression, const std::function<Expr(std::size_t)>& replacement) {
  return rewritten(expression, [&](const Expr& node) {
    const Expr replaced = node->op == Op::variable ? replacement(node->slot) : nullptr;
    return replaced ? replaced : node;
  });
}

Expr list_indexed_by(const Expression& range) {
  if (range.op != Op::range || !is_number(range.operands[0], 0)) return nullptr;
  const Expr& last = range.operands[1];
  const bool is_last_place = last->op == Op::subtract && last->operands[0]->op == Op::length &&
                             is_number(last->operands[1], 1);
  return is_last_place ? last->operands[0]->operands[0] : nullptr;
}

std::vector<Expr> conjuncts_of(const Expr& condition) {
  if (condition->op != Op::logical_and || condition->written_as) return {condition};
  std::vector<Expr> all = conjuncts_of(condition->operands[0]);
  const std::vector<Expr> later = conjuncts_of(condition->operands[1]);
  all.insert(all.end(), later.begin(), later.end());
  return all;
}

}  // namespace referee::rules
