#include "referee/rockets_game.hpp"

#include <stdexcept>
#include <vector>

#include "referee/inversions.hpp"

namespace referee {

RocketsResult play_rockets_game(std::span<const std::int64_t> grid, std::size_t side, int die) {
  const bool square =
      side == 0 ? grid.empty() : grid.size() % side == 0 && grid.size() / side == side;
  if (!square) throw std::invalid_argument("the grid must hold side * side values");
  if (die < 1 || die > 6) throw std::invalid_argument("the die must be in 1..6");

  std::vector<std::int64_t> columns(grid.size());
  for (std::size_t i = 0; i < grid.size(); ++i) columns[i] = grid[i % side * side + i / side];
  RocketsResult result{count_inversions(grid), count_inversions(columns)};
  if (result.row_inversions != result.column_inversions) {
    const bool rows_win = result.row_inversions < result.column_inversions;
    const bool chhot_has_rows = die % 2 == 1;
    result.winner = rows_win == chhot_has_rows ? RocketsWinner::chhot : RocketsWinner::kandy;
  }
  return result;
}

}  // namespace referee
