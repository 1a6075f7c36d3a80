#include "codegen/work.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/translator.hpp"

namespace referee::codegen {
namespace {

constexpr double kSimpleStep = 0.4;
constexpr double kDivision = 6;
constexpr double kAllocation = 100;

double own_work(const Expr& expression, const Bounds& bounds) {
  const auto largest = [&] {
    return std::max(1.0, static_cast<double>(bounds.of(expression->operands.back()).high));
  };
  switch (expression->op) {
    case Op::number:
    case Op::variable:
    case Op::part:
    case Op::side_by_side:
      return 0;
    case Op::divide:
    case Op::modulo:
      return expression->operands[1]->op == Op::number ? 2 * kSimpleStep : kDivision;
    case Op::gcd:
    case Op::ilog:
    case Op::isqrt:
      return kDivision * (1 + std::log2(largest()) / 2);
    case Op::power:
    case Op::popcount:
    case Op::bit_length:
      return 1 + std::log2(largest());
    case Op::is_prime:
      return 5 * kDivision * (1 + std::log2(largest()));
    case Op::digits:
    case Op::powers:
      return 3 * kAllocation;
    case Op::divisors:
    case Op::prime_factors:
      return 3 * kAllocation + kDivision * std::sqrt(largest());
    case Op::primes:
      return kAllocation + largest() / 10;
    case Op::member: {
      const Expr& set = expression->operands[1];
      return set->op == Op::range ? 1 : static_cast<double>(bounds.most_members(set));
    }
    default:
      return kSimpleStep;
  }
}

double usual_members(const Expr& set, const Bounds& bounds) {
  const auto most = static_cast<double>(bounds.most_members(set));
  if (set->op == Op::divisors) return std::pow(most, 2.0 / 3);
  return set->op == Op::primes ? most / std::log(most + 3) : most;
}

}  // namespace

double work_of(const Expr& expression, const Bounds& bounds, double per_part) {
  std::span<const rules::Clause> clauses = expression->clauses;
  if (!clauses.empty()) {
    if (expression->op == Op::comprehension && repeating_range(expression))
      clauses = clauses.first(clauses.size() - 1);
    return work_of(clauses, expression->operands[0], bounds, per_part);
  }
  double work = own_work(expression, bounds) + (expression->op == Op::part ? per_part : 0);
  for (const Expr& operand : expression->operands) work += work_of(operand, bounds, per_part);
  return work;
}

double work_of(std::span<const rules::Clause> clauses, const Expr& inside, const Bounds& bounds,
               double per_part) {
  Bounds there = bounds;
  double times = 1;
  double work = 0;
  for (const rules::Clause& clause : clauses) {
    work += times * work_of(clause.expression, there);
    if (clause.slot) times *= usual_members(clause.expression, there);
    there.enter(clause);
  }
  return work + times * (kSimpleStep + work_of(inside, there, per_part));
}

double largest_cases_per_file(const rules::Game& game, const Bounds& bounds) {
  const bool is_counted = game.framing == format::Framing::counted;
  double cases = is_counted ? static_cast<double>(bounds.of(game.most_cases).high) : 1;
  for (const rules::Input& input : game.inputs) {
    if (!input.total) continue;
    const auto largest = std::max(1.0, static_cast<double>(bounds.of(input.high).high));
    cases = std::min(cases, static_cast<double>(bounds.of(input.total).high) / largest);
  }
  return std::max(cases, 1.0);
}

std::string against_time_limit(double work, const rules::Game& game) {
  const double seconds = work / 1e9;
  return fmt::format("about {} s, and the judge allows {} s",
                     seconds >= 10 && seconds < 1e6 ? fmt::format("{:.0f}", seconds)
                                                    : fmt::format("{:.2g}", seconds),
                     game.seconds);
}

}  // namespace referee::codegen
