#pragma once

#include "figures/figure.hpp"
#include "problems/games/workbench.hpp"

namespace referee::problems {

/// Adds the Grundy values of the position's parts to the figure, or why there are none.
void add_grundy_values(Workbench& bench, const search::Position& position,
                       const Workbench::Standing& standing, std::uint64_t steps,
                       figures::Figure& figure);

}  // namespace referee::problems
