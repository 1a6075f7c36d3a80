#pragma once

#include <string>

#include "judge/export/formulas.hpp"

// The parts of a statement that come from a rules file.
namespace referee::judge::exporting {

/// The positions, the opening, the moves and the ways in which the game ends.
[[nodiscard]] std::string rules_text(Formulas& formulas, bool has_draws);

/// What to print for a case.
[[nodiscard]] std::string answers_text(const rules::Game& game, const Markup& markup,
                                       bool has_draws);

}  // namespace referee::judge::exporting
