#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace referee {

enum class RocketsWinner { chhot, kandy, neither };

/// Who wins Rocket's Game, with the two counts that decide it.
struct RocketsResult {
  std::uint64_t row_inversions = 0;
  std::uint64_t column_inversions = 0;
  RocketsWinner winner = RocketsWinner::neither;
};

/// Plays Rocket's Game on a square grid given row by row. With an odd die Chhot reads it by rows
/// and Kandy by columns, with an even die they swap, and fewer inversions win.
/// Throws std::invalid_argument unless the grid holds side * side values and the die is in 1..6.
/// O(n log n) time and O(n) extra memory for n cells.
[[nodiscard]] RocketsResult play_rockets_game(std::span<const std::int64_t> grid, std::size_t side,
                                              int die);

}  // namespace referee
