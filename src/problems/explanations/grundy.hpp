#pragma once

#include "problems/explanations/game.hpp"

namespace referee::problems {

/// Adds the Grundy values of the opening's parts to the figure, or why there are none.
void add_grundy_values(const SolvedGame& solved, search::Engine& engine, rules::Budget& budget,
                       std::uint64_t steps, figures::Figure& figure);

}  // namespace referee::problems
