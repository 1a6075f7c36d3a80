#pragma once

#include "problems/explanation.hpp"
#include "problems/games/turn.hpp"

// The workbench has taken the case that these are about.
namespace referee::problems {

/// The standing is the last thing that the workbench has worked out. The Grundy values, the moves
/// and the line of play each get about `steps`, and the words say what that did not reach.
[[nodiscard]] figures::Figure explain_position(Workbench& bench, const search::Position& position,
                                               const Workbench::Standing& standing,
                                               std::uint64_t steps);

/// The same in the midst of play.
[[nodiscard]] figures::Figure explain_turn(Workbench& bench, const Turn& turn);

/// For a case whose output asks about other positions than the opening.
[[nodiscard]] figures::Figure explain_questions(Workbench& bench, std::uint64_t steps);

/// The same where formulas answered them.
[[nodiscard]] figures::Figure explain_by_formulas(const patterns::Findings& findings,
                                                  patterns::Trust trust);

}  // namespace referee::problems
