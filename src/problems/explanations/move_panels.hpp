#pragma once

#include "figures/figure.hpp"
#include "problems/games/workbench.hpp"

namespace referee::problems {

/// For each rules::Outcome of the player to move, in order. Every picture of a game uses these.
[[nodiscard]] figures::Inks outcome_inks();

/// Each move and what it is worth. Nothing unless they are few, and `steps` tell that.
[[nodiscard]] std::optional<figures::Panel> options_panel(Workbench& bench,
                                                          const search::Position& position,
                                                          std::uint64_t steps);

/// Every position that play can reach, if they are few, with the moves between them.
[[nodiscard]] std::optional<figures::Panel> graph_panel(Workbench& bench,
                                                        const search::Position& position,
                                                        std::uint64_t steps);

}  // namespace referee::problems
