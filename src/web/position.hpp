#pragma once

#include "problems/problem.hpp"
#include "search/sample_case.hpp"

namespace referee::web {

/// The values that the user has chosen for the table.
[[nodiscard]] search::Settings settings_in(const problems::Json& asked);

/// The position that the moves lead to from a cell of the table or from a case: how it stands and
/// why, and its moves.
[[nodiscard]] problems::Json position_json(const problems::Problem& problem,
                                           const problems::Json& asked,
                                           const problems::SolverOptions& options);

}  // namespace referee::web
