#pragma once

#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/interval.hpp"

// A formula speaks of the opening, but an induction needs an invariant: what holds of the player to
// move in any position where no ending does, over the state and the constants. These are only
// guesses, which a proof checks like any other. The theorem's game may gain slots.
namespace referee::patterns {

/// What the formula itself suggests.
[[nodiscard]] std::vector<rules::Expr> invariants_like_formula(Theorem& theorem);

/// What an analysis finds of the game that may open anywhere, with either player to move; or null.
/// `written` is the game that the theorem was made from.
[[nodiscard]] rules::Expr derived_invariant(Theorem& theorem, const rules::Game& written,
                                            rules::Budget& budget, double seconds);

/// The largest number that a case may hold. Every input has limits.
[[nodiscard]] Int128 largest_input(const rules::Game& game);

/// Gives a game that opens with one part a new input, within the box, for each of those state
/// variables to start at. Its output becomes the default line.
void open_anywhere(rules::Game& game, const Slots& slots, std::span<const rules::Interval> box);

}  // namespace referee::patterns
