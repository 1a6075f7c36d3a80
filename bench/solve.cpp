// Whole runs of `referee solve`, start-up and reading included.

#include <algorithm>
#include <numeric>
#include <random>

#include "process.hpp"
#include "ratio.hpp"

namespace {

using namespace referee::bench;

std::string grids(int count, int side) {
  std::mt19937 random(1);
  std::vector<int> cells(static_cast<std::size_t>(side) * side);
  std::iota(cells.begin(), cells.end(), 0);
  std::string input;
  for (int grid = 0; grid < count; ++grid) {
    std::ranges::shuffle(cells, random);
    input += std::to_string(side) + " " + std::to_string(1 + random() % 6) + "\n";
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      input += std::to_string(cells[cell]) + ((cell + 1) % side == 0 ? '\n' : ' ');
    }
  }
  return input;
}

std::string numbers(int count, std::uint64_t largest) {
  std::mt19937_64 random(1);
  std::string input;
  for (int line = 0; line < count; ++line) input += std::to_string(1 + random() % largest) + '\n';
  return input;
}

std::string packed_sheet(int side) {
  std::mt19937 random(1);
  std::string input = std::to_string(side) + " " + std::to_string(side) + "\n";
  for (int row = 0; row < side; ++row) {
    for (int cell = 0; cell < side; cell += 6) input += static_cast<char>('a' + random() % 26);
    input += '\n';
  }
  return input;
}

void compare_with_contestant(const std::string& name, Target target, const std::string& baseline,
                             const std::string& problem, const std::function<std::string()>& make) {
  compare(name, target, [=] {
    const std::string input = make();
    return Contest{whole_run({baseline_program(baseline)}, input),
                   whole_run({kReferee, "solve", problem}, input)};
  });
}

void compare_sizes(const std::string& problem, const std::string& sizes,
                   const std::function<std::string(bool large)>& make) {
  compare(problem + ", " + sizes, at_most(13), [=] {
    return Contest{.baseline = whole_run({kReferee, "solve", problem}, make(true)),
                   .ours = whole_run({kReferee, "solve", problem}, make(false)),
                   .answers_must_match = false};
  });
}

}  // namespace

int main(int argc, char** argv) {
  compare_with_contestant("200 grids of 200 x 200, against scanf and merge sort", at_least(12),
                          "rockets_game", "rockets-game", [] { return grids(200, 200); });
  compare_with_contestant("2 * 10^6 targets, against scanf and a loop", at_least(2), "whos_winner",
                          "whos-winner", [] { return numbers(2'000'000, 4'294'967'294); });

  compare_sizes("rockets-game", "10^7 cells against 10^6",
                [](bool large) { return grids(1, large ? 3162 : 1000); });
  compare_sizes("inversions", "10^7 values against 10^6",
                [](bool large) { return numbers(large ? 10'000'000 : 1'000'000, 1'000'000'000); });
  compare_sizes("alice-game", "10^7 cases against 10^6", [](bool large) {
    return numbers(large ? 20'000'000 : 2'000'000, 1'000'000'000'000);
  });
  compare_sizes("board-folding", "10^8 cells against 10^7",
                [](bool large) { return packed_sheet(large ? 10'000 : 3162); });
  compare_sizes("whos-winner", "10^7 cases against 10^6",
                [](bool large) { return numbers(large ? 10'000'000 : 1'000'000, 4'294'967'294); });
  return run(argc, argv);
}
