#pragma once

#include <array>
#include <optional>

#include "problems/games/workbench.hpp"

namespace referee::problems {

/// A moment in a game that is being played.
class Turn {
 public:
  /// The workbench has taken the position's case, and must outlive the turn.
  Turn(Workbench& bench, search::Position position);

  [[nodiscard]] const search::Position& position() const { return position_; }
  [[nodiscard]] Int128 score_of(rules::Player player) const {
    return scores_[static_cast<std::size_t>(player)];
  }
  /// What the scores so far add to a scoring game's value.
  [[nodiscard]] Int128 scored_value() const { return scored_value_; }

  [[nodiscard]] Turn after(const search::Move& move) const;

  // These are about perfect play from here.

  [[nodiscard]] rules::Outcome outcome_for(rules::Player player) const;
  [[nodiscard]] Int128 final_value() const;
  /// Nothing if the game is over. In a small game it wins as fast, or loses as slowly, as it can.
  [[nodiscard]] std::optional<search::Move> perfect_move() const;

 private:
  Workbench* bench_;
  search::Position position_;
  std::array<Int128, 2> scores_{};
  Int128 scored_value_ = 0;
};

}  // namespace referee::problems
