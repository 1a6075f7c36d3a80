#include "analysis/work.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "rules/builtins/builtin.hpp"

namespace referee::analysis {
namespace {

constexpr double kSimpleStep = 0.4;
constexpr double kSearchOfIndex = 20;

/// Where nothing bounds a list that a function makes, it is taken to be as long as those it is
/// given.
double most_items(const Expr& list, const Bounds& bounds) {
  const Int128 most = bounds.most_members(list);
  double given = 0;
  for (const Expr& operand : list->operands) {
    if (most >= rules::kMostItemsMade && list->form == rules::Form::call && operand->type.is_list())
      given = std::max(given, most_items(operand, bounds));
  }
  return given > 0 ? given : static_cast<double>(most);
}

double own_work(const Expr& expression, const Bounds& bounds) {
  if (expression->form != rules::Form::call)
    return expression->op == Op::choose || expression->op == Op::members ? kSimpleStep : 0;
  if (is_question(expression->op)) return kSimpleStep;
  const Expr& last = expression->operands.back();
  if (expression->op == Op::member && last->op == Op::range) return 1;
  // Its lists are indexed once.
  if (expression->builtin->cpp->index != nullptr && bounds.game().is_fixed(expression->operands[0]))
    return kSearchOfIndex;
  rules::Scale scale{.largest = std::max(1.0, static_cast<double>(bounds.of(last).high)),
                     .length = 0,
                     .is_literal = last->op == Op::number};
  for (const Expr& operand : expression->operands) {
    if (operand->type.is_list()) scale.length = std::max(scale.length, most_items(operand, bounds));
  }
  if (expression->op == Op::slice) scale.length = most_items(expression, bounds);
  return expression->builtin->cost.value(scale);
}

double usual_members(const Expr& set, const Bounds& bounds) {
  const double most = most_items(set, bounds);
  if (set->op == Op::set_bits) return most / 2;
  // Over a whole table, each place is found for just one value.
  if (set->op == Op::where && set->operands[1]->op == Op::variable &&
      !set->operands[1]->type.is_list()) {
    const Interval values = bounds.of(set->operands[1]);
    return 1 +
           most / std::max(1.0, static_cast<double>(values.high) - static_cast<double>(values.low));
  }
  if (set->op == Op::divisors) return std::pow(most, 2.0 / 3);
  return set->op == Op::primes ? most / std::log(most + 3) : most;
}

double work_from_operands(const Expr& expression, const Bounds& bounds, Costs costs) {
  std::span<const rules::Clause> clauses = expression->clauses;
  if (!clauses.empty()) {
    if (expression->op == Op::comprehension && repeating_range(expression))
      clauses = clauses.first(clauses.size() - 1);
    return work_of(clauses, expression->operands[0], bounds, costs);
  }
  double work = own_work(expression, bounds) + (expression->op == Op::part ? costs.part : 0);
  for (const Expr& operand : expression->operands) work += work_of(operand, bounds, costs);
  return work;
}

}  // namespace

double work_of(const Expr& expression, const Bounds& bounds, Costs costs) {
  const bool is_known = costs.is_in_play && expression->type != rules::Type::position &&
                        bounds.game().is_fixed(expression);
  return is_known ? 0 : work_from_operands(expression, bounds, costs);
}

double work_if_kept(std::span<const rules::Clause> clauses, const Expr& inside,
                    const Bounds& bounds) {
  double work = work_of(clauses, inside, bounds, {.is_in_play = true});
  const auto add_if_fixed = [&](const Expr& node) {
    if (node->type != rules::Type::position && bounds.game().is_fixed(node))
      work += work_from_operands(node, bounds, {.is_in_play = true});
    return false;
  };
  for (const rules::Clause& clause : clauses)
    std::ignore = any_node(clause.expression, add_if_fixed);
  std::ignore = any_node(inside, add_if_fixed);
  return work;
}

double work_of(std::span<const rules::Clause> clauses, const Expr& inside, const Bounds& bounds,
               Costs costs) {
  Bounds there = bounds;
  double times = 1;
  double work = 0;
  for (const rules::Clause& clause : clauses) {
    if (times > 0) work += times * work_of(clause.expression, there, costs);
    if (clause.slot) times *= usual_members(clause.expression, there);
    there.enter(clause);
  }
  return times == 0 ? work : work + times * (kSimpleStep + work_of(inside, there, costs));
}

double most_cases_per_file(const rules::Game& game, const Bounds& bounds) {
  const bool is_counted = game.framing == rules::Framing::counted;
  return is_counted ? static_cast<double>(bounds.of(game.most_cases).high) : 1;
}

double largest_cases_per_file(const rules::Game& game, const Bounds& bounds) {
  double cases = most_cases_per_file(game, bounds);
  for (const rules::Input& input : game.inputs) {
    if (!input.total) continue;
    const auto largest = std::max(1.0, static_cast<double>(bounds.of(input.high).high));
    cases = std::min(cases, static_cast<double>(bounds.of(input.total).high) / largest);
  }
  for (const auto& [amount, most] : game.totals) {
    const auto largest = std::max(1.0, static_cast<double>(bounds.of(amount).high));
    cases = std::min(cases, static_cast<double>(bounds.of(most).high) / largest);
  }
  return std::max(cases, 1.0);
}

std::string against_time_limit(double work, const rules::Game& game) {
  if (!std::isfinite(work))
    return fmt::format("a time that cannot be estimated, and the judge allows {} s", game.seconds);
  const double seconds = work / 1e9;
  return fmt::format("about {} s, and the judge allows {} s",
                     seconds >= 10 && seconds < 1e6 ? fmt::format("{:.0f}", seconds)
                                                    : fmt::format("{:.2g}", seconds),
                     game.seconds);
}

}  // namespace referee::analysis
