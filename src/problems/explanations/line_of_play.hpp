#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "search/engine.hpp"

namespace referee::problems {

/// Moves from an opening, none of which gives anything away.
struct LineOfPlay {
  static constexpr std::size_t kMostMoves = 14;

  enum class End { no_move, ending, repetition, too_long, too_costly, fault };

  std::vector<search::Position> positions;  ///< one more than the moves
  std::vector<search::Move> moves;
  /// Of the whole game, if the winner hurries and the loser delays in all these moves.
  std::optional<std::uint64_t> length;
  End end = End::too_costly;
  const rules::Ending* ending = nullptr;
};

/// May be null, and may give nothing.
using MoveChooser = std::function<std::optional<search::Move>(const search::Position&)>;

/// Follows perfect play for as long as `steps` of search allow.
[[nodiscard]] LineOfPlay follow_play(const search::Position& opening, search::Engine& engine,
                                     rules::Budget& budget, std::uint64_t steps,
                                     const MoveChooser& by_rule);

}  // namespace referee::problems
