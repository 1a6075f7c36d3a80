#include "referee/rockets_game.hpp"

#include <stdexcept>

#include "algorithms/inversions/count_keys.hpp"
#include "algorithms/inversions/scratch.hpp"

namespace referee {
namespace {

using namespace inversions;

/// Writes the grid column by column, as lanes that count from `lowest`.
template <class Lane>
void transpose(const std::int64_t* grid, std::size_t side, std::uint64_t lowest,
               std::byte* columns) {
  const auto move_cell = [=](std::size_t row, std::size_t column) {
    const auto cell = static_cast<std::uint64_t>(grid[row * side + column]);
    write_at(columns, column * side + row, lane_at<Lane>(cell - lowest));
  };
  // A band of rows at a time, so that reads and writes both use whole cache lines.
  constexpr std::size_t kBand = 16;
  std::size_t top = 0;
  for (; top + kBand <= side; top += kBand) {
    for (std::size_t column = 0; column < side; ++column) {
      for (std::size_t row = 0; row < kBand; ++row) move_cell(top + row, column);
    }
  }
  for (std::size_t column = 0; column < side; ++column) {
    for (std::size_t row = top; row < side; ++row) move_cell(row, column);
  }
}

RocketsResult count_both_ways(std::span<const std::int64_t> grid, std::size_t side) {
  const Kernels& kernels = best_kernels();
  const KeyView rows = KeyView::of(grid);
  const KeyRange range = range_of(kernels, rows);
  const std::size_t lane_bytes = kernels.lane_bytes_for(range.span);

  // One block for everything: the allocator keeps it for the next grid, whereas it would hand
  // several smaller ones back to the system.
  const std::size_t column_bytes = padded_bytes(grid.size(), lane_bytes);
  Scratch memory(column_bytes + scratch_bytes_for(kernels, grid.size(), range));
  std::byte* scratch = memory.data() + column_bytes;

  const KeyView columns{memory.data(), grid.size(), lane_bytes, true};
  const KeyRange column_range = with_lane_type(lane_bytes, [&]<class Lane>(Lane) {
    transpose<Lane>(grid.data(), side, range.lowest, memory.data());
    return KeyRange{static_cast<std::uint64_t>(lane_at<Lane>(0)), range.span};
  });
  return {count_keys(kernels, rows, range, scratch),
          count_keys(kernels, columns, column_range, scratch)};
}

}  // namespace

RocketsResult play_rockets_game(std::span<const std::int64_t> grid, std::size_t side, int die) {
  const bool square =
      side == 0 ? grid.empty() : grid.size() % side == 0 && grid.size() / side == side;
  if (!square) throw std::invalid_argument("the grid must hold side * side values");
  if (die < 1 || die > 6) throw std::invalid_argument("the die must be in 1..6");
  require_countable(grid.size());
  if (side < 2) return {};

  RocketsResult result = count_both_ways(grid, side);
  if (result.row_inversions != result.column_inversions) {
    const bool rows_win = result.row_inversions < result.column_inversions;
    const bool chhot_has_rows = die % 2 == 1;
    result.winner = rows_win == chhot_has_rows ? RocketsWinner::chhot : RocketsWinner::kandy;
  }
  return result;
}

}  // namespace referee
