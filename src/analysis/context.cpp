#include "analysis/context.hpp"

#include <algorithm>

#include "rules/builtins/builtin.hpp"

namespace referee::analysis {
namespace {

/// Whether the first operand decides if the others are evaluated.
bool is_guarding(Op op) {
  return op == Op::choose || op == Op::provided || op == Op::logical_and || op == Op::logical_or;
}

bool are_distinct_indices(const Expr& list, std::span<const Expr> indices, const Bounds& bounds) {
  for (std::size_t index = 0; index < indices.size(); ++index) {
    if (!bounds.is_index(list, indices[index])) return false;
    for (const Expr& earlier : indices.first(index)) {
      const bool may_meet = (earlier->op == Op::from_end) != (indices[index]->op == Op::from_end);
      if (may_meet || (!bounds.proves(equal(earlier, indices[index]), false) &&
                       !bounds.proves(equal(indices[index], earlier), false)))
        return false;
    }
  }
  return true;
}

bool may_overflow(const Expr& node, const Bounds& bounds) {
  const Op op = node->op;
  if (node->type.base != rules::Type::Base::integer) return false;
  const auto is_bounded = [&](const Expr& each) { return bounds.of(each).is_bounded(); };
  if (op == Op::add || op == Op::subtract || op == Op::sum || op == Op::prefix_sums)
    return node->form == rules::Form::call && !is_bounded(node) &&
           std::ranges::all_of(node->operands, is_bounded);
  const bool scales = op == Op::multiply &&
                      std::ranges::count(node->operands, Op::number, &rules::Expression::op) > 0;
  if (scales) return !is_bounded(node) && std::ranges::all_of(node->operands, is_bounded);
  const bool can_grow = op == Op::multiply || op == Op::power || op == Op::shift_left ||
                        op == Op::scan || op == Op::climb ||
                        (op == Op::other && node->form == rules::Form::fold);
  return can_grow && !is_bounded(node);
}

/// Given that its operands have values.
bool may_fail_itself(const Expr& node, const Bounds& bounds) {
  const Op op = node->op;
  const std::span<const Expr> operands = node->operands;
  if (node->builtin == nullptr) return false;
  if (is_question(op) || may_overflow(node, bounds)) return true;
  const rules::Cpp& spelling = node->builtin->cpp;
  // The least or the greatest of no items.
  if (op == Op::climb) return node->clauses[0].expression->operands[0]->op != Op::children;
  if (node->form == rules::Form::fold) return op == Op::other && spelling.start.empty();
  if (may_leave_domain(node, 0, bounds) || may_leave_domain(node, 1, bounds)) return true;
  if (op == Op::element || op == Op::with_item) return !bounds.is_index(operands[0], operands[1]);
  if (op == Op::without) return !are_distinct_indices(operands[0], operands.subspan(1), bounds);
  if (op == Op::provided) return !bounds.proves(operands[0]);
  if (op == Op::has_length)
    return !bounds.proves(equal(bounds.length_of(operands[0]), operands[1]));
  if (op == Op::slice || op == Op::tail) {
    return std::ranges::any_of(operands.subspan(1), [&](const Expr& end) {
      return end->op != Op::from_end && bounds.may_be_negative(end);
    });
  }
  // The ends of a graph's edges must be as many on each side.
  if (spelling.index != nullptr && has_faults(*spelling.index))
    return !bounds.proves(equal(bounds.length_of(operands[0]), bounds.length_of(operands[1])));
  return has_faults(spelling);
}

}  // namespace

Expr with_children(const Expr& node, const Bounds& bounds, const Rewrite& rewrite) {
  if (node->operands.empty() && node->clauses.empty()) return node;
  rules::Expression copy = *node;
  bool changed = false;
  const auto update = [&](Expr& child, const Bounds& there) {
    Expr next = rewrite(child, there);
    changed = changed || next != child;
    child = std::move(next);
  };
  if (!copy.clauses.empty()) {
    Bounds inside = bounds;
    for (Clause& clause : copy.clauses) {
      update(clause.expression, inside);
      inside.enter(clause);
    }
    update(copy.operands[0], inside);
  } else if (is_guarding(copy.op)) {
    update(copy.operands[0], bounds);
    update(copy.operands[1], bounds.given(copy.operands[0], copy.op != Op::logical_or));
    if (copy.op == Op::choose) update(copy.operands[2], bounds.given(copy.operands[0], false));
  } else {
    for (Expr& operand : copy.operands) update(operand, bounds);
  }
  copy.written_as = nullptr;
  return changed ? make(std::move(copy)) : node;
}

Expr with_parts(const Expr& expression, const Bounds& bounds, const Rewrite& rewrite) {
  if (expression->type != rules::Type::position && !expression->asks) return expression;
  const Expr inner = with_children(expression, bounds, [&](const Expr& child, const Bounds& there) {
    return with_parts(child, there, rewrite);
  });
  return inner->op == Op::part ? rewrite(inner, bounds) : inner;
}

void rewrite_asked_parts(Game& game, const Bounds& bounds, const Rewrite& rewrite) {
  if (game.start && game.asks_about_opening()) game.start = with_parts(game.start, bounds, rewrite);
  for (auto& [items, clauses] : game.outputs) {
    Bounds inside = bounds;
    for (Clause& clause : clauses) {
      clause.expression = with_parts(clause.expression, inside, rewrite);
      inside.enter(clause);
    }
    for (Expr& item : items) item = with_parts(item, inside, rewrite);
  }
}

void for_each_asked_part(const Game& game, const Bounds& bounds,
                         const std::function<void(const Expr&, const Bounds&)>& visit) {
  Game asked{.start = game.start, .outputs = game.outputs};
  rewrite_asked_parts(asked, bounds, [&](const Expr& part, const Bounds& there) {
    visit(part, there);
    return part;
  });
}

Bounds past_endings(const Game& game, Bounds bounds) {
  for (const rules::Ending& ending : game.endings) bounds.assume(ending.condition, false);
  return bounds;
}

bool may_leave_domain(const Expr& call, std::size_t index, const Bounds& bounds) {
  if (index >= std::min(call->builtin->domain.size(), call->operands.size())) return false;
  const rules::Need& need = call->builtin->domain[index];
  const Expr& operand = call->operands[index];
  switch (need.kind) {
    case rules::Need::Kind::nothing:
      return false;
    case rules::Need::Kind::at_least:
      return !bounds.is_at_most(number(need.least), operand);
    case rules::Need::Kind::not_zero:
      break;
  }
  return !bounds.proves(equal(operand, number(0)), false);
}

bool may_fail(const Expr& expression, const Bounds& bounds, Failures counted) {
  if (counted == Failures::in_play && expression->type != rules::Type::position &&
      bounds.game().is_fixed(expression))
    return false;
  bool found = false;
  std::ignore = with_children(expression, bounds, [&](const Expr& child, const Bounds& there) {
    found = found || may_fail(child, there, counted);
    return child;
  });
  return found || may_fail_itself(expression, bounds);
}

bool may_fail(const MoveRule& move, Bounds bounds, Failures counted) {
  for (const Clause& clause : move.clauses) {
    if (may_fail(clause.expression, bounds, counted)) return true;
    bounds.enter(clause);
  }
  return may_fail(move.position, bounds, counted) ||
         (move.score && may_fail(move.score, bounds, counted));
}

}  // namespace referee::analysis
