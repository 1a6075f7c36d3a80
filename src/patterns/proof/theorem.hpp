#pragma once

#include <exception>
#include <optional>
#include <vector>

#include "patterns/finding.hpp"

namespace referee::patterns {

/// Thrown by a prover for what it has no exact encoding of.
class Inexpressible : public std::exception {};

using Slots = std::vector<std::size_t>;

/// What is to be proved by induction over play, whichever prover does it.
struct Theorem {
  /// Both players have the same moves, and the state is natural numbers. Scores are what the player
  /// to move gains. `start` is what the formula is about, or else holds all the parts that are
  /// asked about.
  rules::Game game;
  Subject subject = Subject::losing;
  /// The formula names the state, and not only what is read.
  bool is_of_parts = false;
  rules::Expr formula;  ///< null while there is none
  /// The slot of the last state variable, if that was added to say who moves: 0 for the opener.
  std::optional<std::size_t> turn;
  /// A value is this times what the player to move gains.
  int sign = 1;
};

/// The position that a formula is about, or a sum of all the parts that it is asked about; or null.
[[nodiscard]] rules::Expr positions_asked_about(const rules::Game& game, const Aim& aim);

/// Nothing for a game or an aim that such an induction does not cover.
[[nodiscard]] std::optional<Theorem> theorem_for(const rules::Game& game, const Aim& aim,
                                                 const rules::Expr& formula);

[[nodiscard]] std::vector<rules::Expr> expressions_of_play(const rules::Game& game);
/// Whether the rules use only what some prover may have an encoding of.
[[nodiscard]] bool is_arithmetic(const rules::Game& game);

/// The inputs that any of the expressions use, in the order read.
[[nodiscard]] Slots inputs_used(const rules::Game& game, const std::vector<rules::Expr>& users);
/// Those that the formula may use.
[[nodiscard]] Slots inputs_asked_about(const Theorem& theorem);
[[nodiscard]] bool has_lists(const rules::Game& game, const Slots& slots);

/// The expression with each input read as the state variable that starts at it, or at it plus or
/// minus a number. Inputs that play uses stay.
[[nodiscard]] rules::Expr in_terms_of_state(const rules::Expr& expression, const rules::Game& game);

/// Numbers of the state, to be compared in dictionary order.
using Ranking = std::vector<rules::Expr>;
/// Those that may fall with every move, the likeliest first.
[[nodiscard]] std::vector<Ranking> rankings_for(const Theorem& theorem);

}  // namespace referee::patterns
