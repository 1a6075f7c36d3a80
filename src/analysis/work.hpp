#pragma once

#include <span>
#include <string>

#include "analysis/bounds.hpp"

// Estimates of how long generated code runs at worst, in nanoseconds on a judge's machine.
namespace referee::analysis {

struct Costs {
  double part = 0;          ///< of each part of a position
  bool is_in_play = false;  ///< what depends only on the input is then known already
};

/// For one evaluation.
[[nodiscard]] double work_of(const Expr& expression, const Bounds& bounds, Costs costs = {});

/// For one evaluation on each way through the clauses.
[[nodiscard]] double work_of(std::span<const rules::Clause> clauses, const Expr& inside,
                             const Bounds& bounds, Costs costs = {});

/// The same where what depends only on the input is worked out once.
[[nodiscard]] double work_if_kept(std::span<const rules::Clause> clauses, const Expr& inside,
                                  const Bounds& bounds);

/// 1 where the rules do not say.
[[nodiscard]] double most_cases_per_file(const rules::Game& game, const Bounds& bounds);

/// How many cases of the largest size a file can hold; 1 where the rules do not say.
[[nodiscard]] double largest_cases_per_file(const rules::Game& game, const Bounds& bounds);

[[nodiscard]] inline double allowed_work(const rules::Game& game) {
  return game.seconds * 1e9;
}

/// "about 30 s, and the judge allows 2 s".
[[nodiscard]] std::string against_time_limit(double work, const rules::Game& game);

}  // namespace referee::analysis
