#pragma once

#include <memory>

#include "problems/problem.hpp"

namespace referee::problems {

/// The game must outlive the solver.
[[nodiscard]] std::unique_ptr<Solver> game_solver(const rules::Game& game,
                                                  const SolverOptions& options);

}  // namespace referee::problems
