// Whole runs of `solve`, from the rules alone, against an array written by hand for each game.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <numeric>
#include <random>

#include "process.hpp"
#include "processes/launcher.hpp"
#include "processes/runner.hpp"
#include "ratio.hpp"

namespace {

using namespace referee::bench;

std::mt19937_64 random_bits(1);

std::string row(int length, long long least, long long most) {
  std::vector<long long> items(length);
  for (long long& item : items)
    item = least + static_cast<long long>(random_bits() % (most - least + 1));
  return fmt::format("{}\n", fmt::join(items, " "));
}

std::string grid(int side, std::string_view cells) {
  std::string text = fmt::format("{0} {0}\n", side);
  for (int line = 0; line < side; ++line, text += '\n') {
    for (int cell = 0; cell < side; ++cell) text += cells[random_bits() % cells.size()];
  }
  return text;
}

std::string arcs(int vertices) {
  std::string text = fmt::format("{} {}\n", vertices, 3 * vertices);
  for (int arc = 0; arc < 3 * vertices; ++arc) text += row(2, 1, vertices);
  return text;
}

std::string ring(int cells) {
  std::string text = fmt::format("{}\n", cells);
  std::vector<int> steps(cells - 1);
  std::iota(steps.begin(), steps.end(), 1);
  for (const int count : {cells - 1, cells / 2}) {
    std::shuffle(steps.begin(), steps.end(), random_bits);
    text += fmt::format("{} {}\n", count, fmt::join(steps.begin(), steps.begin() + count, " "));
  }
  return text;
}

struct Game {
  const char* name;
  std::string (*input)();
};

// Each takes the array at least a tenth of a second. Where one lucky move could end a search, the
// opening is lost.
const std::vector<Game> kGames{
    {"board", [] { return std::string("15001 15001\n"); }},
    {"walls", [] { return grid(8000, ".......#"); }},
    {"queen", [] { return std::string("12135 19635\n"); }},
    {"range", [] { return std::string("200000000\n"); }},
    {"squares", [] { return std::string("10000252\n"); }},
    {"splitting", [] { return std::string("50000\n"); }},
    {"rectangles", [] { return std::string("1000 1001\n"); }},
    {"ends", [] { return "25000\n" + row(25'000, -1'000'000'000, 1'000'000'000); }},
    {"points", [] { return grid(8000, "+-"); }},
    {"target", [] { return "26 11000000\n" + row(26, 1, 1'000'000); }},
    {"pairs", [] { return "22\n" + row(22, 1, 1'000'000); }},
    {"graph", [] { return arcs(1'000'000); }},
    {"ring", [] { return ring(12'000); }}};

std::vector<std::string> solving(const std::string& game) {
  return {kReferee, "solve", REFEREE_SOURCE_DIR "/bench/games/" + game + ".game", "--search-only"};
}

double megabytes(const std::vector<std::string>& command, const std::string& input) {
  const referee::processes::RunLimits limits{
      .seconds = 60, .bytes = UINT64_MAX / 2, .output_bytes = 1 << 30};
  return static_cast<double>(referee::processes::Runner(command).run(input, limits).peak_bytes) /
         (1 << 20);
}

/// Lines for after the ratios.
std::string memory_report;

std::string compare_with_array(const Game& game) {
  std::string name = std::string(game.name) + ", against an array";
  compare(name, at_least(0.5), [game] {
    random_bits.seed(1);
    const std::string input = game.input();
    const std::vector<std::string> baseline{baseline_program("tables"), game.name};
    // This run also warms the cache.
    std::ignore = megabytes(solving(game.name), input);
    const double own = megabytes({kReferee, "solve", "-e", "state n; move n - 1"}, "1");
    const double array = megabytes(baseline, input);
    const double ours = megabytes(solving(game.name), input);
    memory_report += fmt::format(
        "{:12} {:6.0f} MB, against {:4.0f} MB for the array: {} (at most 1.5 times, plus {:.0f} "
        "MB)\n",
        game.name, ours, array, ours <= 1.5 * array + own ? "met" : "MISSED", own);
    return Contest{whole_run(baseline, input), whole_run(solving(game.name), input)};
  });
  return name;
}

void compare_sizes(const std::string& game, const std::function<std::string()>& small,
                   const std::function<std::string()>& large) {
  compare(game + ", ten times the positions", at_most(13), [=] {
    const std::string few = small();
    const std::string many = large();
    for (const std::string* input : {&few, &many}) std::ignore = megabytes(solving(game), *input);
    memory_report +=
        fmt::format("{:12} {:6.1f} times the memory for ten times the positions (at most 11)\n",
                    game, megabytes(solving(game), many) / megabytes(solving(game), few));
    return Contest{.baseline = whole_run(solving(game), many),
                   .ours = whole_run(solving(game), few),
                   .answers_must_match = false};
  });
}

void report_cold_start(const Game& game) {
  random_bits.seed(1);
  const auto run = whole_run(solving(game.name), game.input());
  std::array<double, 2> seconds{INFINITY, INFINITY};
  for (int round = 0; round < 3; ++round) {
    const referee::processes::TemporaryFolder cache;
    ::setenv("XDG_CACHE_HOME", cache.path().c_str(), 1);
    for (double& best : seconds) {
      const auto start = std::chrono::steady_clock::now();
      run();
      best = std::min(
          best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    }
  }
  fmt::print("{:12} {:.2f} s more with a cold cache (at most 0.5)\n", game.name,
             seconds[0] - seconds[1]);
}

}  // namespace

int main(int argc, char** argv) {
  const bool runs_all = argc == 1;
  GeometricMean mean{.name = "geometric mean against arrays", .at_least = 1};
  for (const Game& game : kGames) mean.comparisons.push_back(compare_with_array(game));
  compare_sizes("range", [] { return "50000000"; }, [] { return "500000000"; });
  compare_sizes(
      "ends", [] { return "20000\n" + row(20'000, -99, 99); },
      [] { return "63246\n" + row(63'246, -99, 99); });
  compare_sizes("points", [] { return grid(2500, "+-"); }, [] { return grid(7906, "+-"); });
  compare_sizes("graph", [] { return arcs(300'000); }, [] { return arcs(3'000'000); });
  const int status = run(argc, argv, {mean});
  fmt::print("\n{}\n", memory_report);
  if (runs_all) std::ranges::for_each(kGames, report_cold_start);
  return status;
}
