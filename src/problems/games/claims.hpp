#pragma once

#include <optional>

#include "patterns/analysis.hpp"
#include "problems/problem.hpp"

namespace referee::problems {

/// The options with the user's formula, if any, for solving to use as far as its status allows.
/// Throws MismatchError, with the smallest counterexample, if it is false.
[[nodiscard]] SolverOptions with_claim(SolverOptions options, const Problem& problem,
                                       const std::optional<patterns::Claim>& claim);

}  // namespace referee::problems
