#pragma once

#include "analysis/representation.hpp"

namespace referee::analysis {

/// What a table holds for the player to move.
enum class Valuation { outcome, grundy, score };

/// A representation in the form that a table is made from. Both players have the same moves and
/// endings, if need be by a variable for the turn. Every move that the clauses allow exists. Scores
/// and Objective::at_end are what the player to move gains, so no Engine can play a scoring game in
/// this form.
struct Flat : Representation {
  Valuation valuation = Valuation::outcome;
  /// An ending in one part of a sum stops the others.
  bool endings_stop_sums = false;
  /// The slot of the variable for the turn, if the state has one.
  std::optional<std::size_t> turn;
};

/// What the output needs.
[[nodiscard]] Valuation valuation_for(const Game& game);

/// Its encoders start from the positions of `from`. Throws LimitError if the game has no such
/// values.
[[nodiscard]] Flat flattened(const Representation& from, Valuation valuation,
                             rules::Budget& budget);

/// The game with only the turn and the scores changed as in a Flat. It has no splits.
[[nodiscard]] Game as_impartial(const Game& game);

/// Writes out the loops over a few values that the rules give, as a rule for each value.
void unroll_short_loops(Flat& flat, rules::Budget& budget);

}  // namespace referee::analysis
