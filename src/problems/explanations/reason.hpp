#pragma once

#include <string>

#include "problems/games/workbench.hpp"

namespace referee::problems {

/// What the formula claims, as a clause.
[[nodiscard]] std::string formula_text(const patterns::Finding& finding);

/// How the position ends, and by which formula, period or search that is known.
/// The standing is the last thing that the workbench has worked out.
[[nodiscard]] std::string reason_text(Workbench& bench, const search::Position& position,
                                      const Workbench::Standing& standing);

}  // namespace referee::problems
