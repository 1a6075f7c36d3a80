#include "referee/rockets_game.hpp"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <stdexcept>
#include <vector>

#include "referee/inversions.hpp"

namespace referee {
namespace {

using Grid = std::vector<std::int64_t>;

std::uint64_t brute_force(const Grid& cells) {
  std::uint64_t count = 0;
  for (std::size_t later = 0; later < cells.size(); ++later) {
    for (std::size_t i = 0; i < later; ++i) count += cells[i] > cells[later] ? 1 : 0;
  }
  return count;
}

void check_counts(const Grid& grid, std::size_t side) {
  Grid columns;
  for (std::size_t column = 0; column < side; ++column) {
    for (std::size_t row = 0; row < side; ++row) columns.push_back(grid[row * side + column]);
  }
  const std::uint64_t by_rows = side <= 20 ? brute_force(grid) : count_inversions(grid);
  const std::uint64_t by_columns = side <= 20 ? brute_force(columns) : count_inversions(columns);
  static const auto targets = hwy::SupportedAndGeneratedTargets();
  for (const std::int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    const RocketsResult result = play_rockets_game(grid, side, 1);
    EXPECT_EQ(result.row_inversions, by_rows) << hwy::TargetName(target) << ", side " << side;
    EXPECT_EQ(result.column_inversions, by_columns) << hwy::TargetName(target) << ", side " << side;
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(RocketsGame, GivesBothCounts) {
  const RocketsResult result = play_rockets_game(Grid{8, 0, 7, 2, 5, 6, 1, 3, 4}, 3, 5);
  EXPECT_EQ(result.row_inversions, 21U);
  EXPECT_EQ(result.column_inversions, 16U);
  EXPECT_EQ(result.winner, RocketsWinner::kandy);
}

TEST(RocketsGame, PlaysTheStatementsExample) {
  EXPECT_EQ(play_rockets_game(Grid{0}, 1, 3).winner, RocketsWinner::neither);
  EXPECT_EQ(play_rockets_game(Grid{1, 0, 3, 4, 2, 5, 7, 8, 6}, 3, 3).winner, RocketsWinner::chhot);
  const Grid last{1, 2, 5, 12, 4, 6, 9, 15, 11, 8, 10, 14, 3, 7, 0, 13};
  EXPECT_EQ(play_rockets_game(last, 4, 3).winner, RocketsWinner::kandy);
}

TEST(RocketsGame, AnEvenDieSwapsThePlayers) {
  for (int die = 1; die <= 6; ++die) {
    EXPECT_EQ(play_rockets_game(Grid{0, 1, 2, 3}, 2, die).winner,
              die % 2 == 1 ? RocketsWinner::chhot : RocketsWinner::kandy);
  }
}

TEST(RocketsGame, EqualCountsAreADraw) {
  EXPECT_EQ(play_rockets_game(Grid{}, 0, 1).winner, RocketsWinner::neither);
  EXPECT_EQ(play_rockets_game(Grid(9, 7), 3, 1).winner, RocketsWinner::neither);
  EXPECT_EQ(play_rockets_game(Grid{5, 1, 1, 0}, 2, 2).winner, RocketsWinner::neither);
}

TEST(RocketsGame, RefusesBadArguments) {
  EXPECT_THROW((void)play_rockets_game(Grid{0, 1, 2}, 2, 1), std::invalid_argument);
  EXPECT_THROW((void)play_rockets_game(Grid{0}, 0, 1), std::invalid_argument);
  // The square of this side wraps around to zero.
  EXPECT_THROW((void)play_rockets_game(Grid{}, std::size_t{1} << 32, 1), std::invalid_argument);
  EXPECT_THROW((void)play_rockets_game(Grid{0}, 1, 0), std::invalid_argument);
  EXPECT_THROW((void)play_rockets_game(Grid{0}, 1, 7), std::invalid_argument);
}

TEST(RocketsGame, MatchesOnEveryTwoByTwoGrid) {
  for (int code = 0; code < 256; ++code)
    check_counts({code & 3, code >> 2 & 3, code >> 4 & 3, code >> 6}, 2);
}

TEST(RocketsGame, MatchesOnValuesOfEveryWidth) {
  std::mt19937_64 random(1);
  for (std::size_t side = 1; side <= 35; ++side) {
    for (const int bits : {2, 8, 16, 17, 32, 33, 64}) {
      Grid grid(side * side);
      for (auto& cell : grid) cell = static_cast<std::int64_t>(random()) >> (64 - bits);
      check_counts(grid, side);
    }
  }
}

TEST(RocketsGame, MatchesOnLargePermutations) {
  std::mt19937_64 random(2);
  for (const std::size_t side : {200, 256, 257, 513}) {
    Grid grid(side * side);
    std::iota(grid.begin(), grid.end(), 0);
    std::ranges::shuffle(grid, random);
    check_counts(grid, side);
  }
}

TEST(RocketsGame, MatchesOnALargeGridOfFewValues) {
  constexpr std::size_t kSide = 512;
  std::mt19937_64 random(3);
  Grid grid(kSide * kSide);
  for (auto& cell : grid) cell = static_cast<std::int64_t>(random() % 1000) - 500;
  check_counts(grid, kSide);
}

}  // namespace
}  // namespace referee
