// Uses every header of the algorithms as docs/library.md does, and fails on a wrong answer.

#include <referee/folding.hpp>
#include <referee/inversions.hpp>
#include <referee/multiplication_game.hpp>
#include <referee/rockets_game.hpp>
#include <referee/round_scores.hpp>
#include <string_view>
#include <vector>

int main() {
  const std::vector<long long> keys{3, 0, 2, 4, 5, 1};
  const std::vector<std::int64_t> grid{8, 0, 7, 2, 5, 6, 1, 3, 4};
  const bool right =
      referee::count_inversions(keys) == 6 &&
      referee::play_rockets_game(grid, 3, 5).winner == referee::RocketsWinner::kandy &&
      referee::fewest_rounds_won(8, 17, referee::RoundValues::odd) == 2 &&
      referee::schedule_rounds(8, 17, referee::RoundValues::odd)->rounds_played == 5 &&
      referee::SheetFolding(std::string_view("000"), 1, 3).rectangles() == 6 &&
      referee::solve_multiplication_game(162).winning_multiplier == 9 &&
      referee::solve_multiplication_game(mpz_class("6746640616477458433")).mover_wins;
  return right ? 0 : 1;
}
