// `check` with its defaults, on solutions as contestants write them.

#include <gmock/gmock.h>

#include <iterator>
#include <nlohmann/json.hpp>
#include <sstream>

#include "cli/program.hpp"
#include "support/sources.hpp"

namespace referee::testing {
namespace {

/// A file of the project, with one piece of its text changed.
struct Submission {
  const char* name;
  const char* problem;
  const char* file;
  const char* from = "";
  const char* to = "";
  const char* verdict = "AC";
  /// The size of the input by which the mistake is known.
  std::ptrdiff_t most_tokens = 0;
};

constexpr const char* kScan = "tests/solutions/alice_scan.cpp";
constexpr const char* kSpans = "tests/solutions/folding_spans.cpp";
constexpr const char* kSearch = "tests/solutions/multiplication_search.c";
constexpr const char* kRockets = "src/problems/solutions/rockets-game.cpp";
constexpr const char* kMergeSort = "src/problems/solutions/ultra-quicksort.cpp";

constexpr Submission kSubmissions[] = {
    {"AliceLinearScan", "alice-game", kScan},
    {"CubicFolding", "board-folding", kSpans},
    {"RocketsMergeSort", "rockets-game", kRockets},
    {"MergeSort", "ultra-quicksort", kMergeSort},
    {"TableOfExponents", "whos-winner", "bench/baselines/search_exponent_table.cpp",
     R"(win[0][0][0][0] ? "First" : "Second")",
     R"(n == 1 || win[0][0][0][0] ? "Nic wins." : "Susan wins.")"},
    {"C", "whos-winner", kSearch},
    {"Python", "whos-winner", "tests/solutions/whos_winner.py"},
    {"Java", "whos-winner", "tests/solutions/Main.java"},

    {"AliceWinsAtLeastOnce", "alice-game", kScan, "long long k = 0", "long long k = n > 0", "WA",
     2},
    {"AliceCanScoreTwo", "alice-game", kScan, "k * k <= x && ", "", "WA", 2},
    {"AliceLargestRoundsFirst", "alice-game", "tests/solutions/alice_greedy.cpp", "", "", "WA", 2},
    {"AliceRoundsCapped", "alice-game", kScan, "< x + y)", "< x + y && n < 1000000)", "WA", 2},
    {"AliceParityInPython", "alice-game", "tests/solutions/alice_class.py", " + (k + x) % 2", "",
     "WA", 2},
    {"FoldingOddWidths", "board-folding", kSpans, "w <= len / 2",
     "w <= len / 2 - (len == n && n % 2)", "WA", 3},
    {"FoldingPaddingCompared", "board-folding", kSpans, "spans(rows, n)", "spans(packed, n)", "WA",
     4},
    {"FoldingAxesTogether", "board-folding-div2", "tests/solutions/folding_together.cpp", "", "",
     "TLE", 52},
    {"MultiplyByTwoOrNine", "whos-winner", kSearch, "k += 1", "k += 7", "WA", 1},
    {"MultiplyOverflows", "whos-winner", kSearch, "(left + k - 1) / k", "(int)(left + k - 1) / k",
     "WA", 1},
    {"MultiplyGivesOneAway", "whos-winner", kSearch, "wins(n)", "n > 1 && wins(n)", "WA", 1},
    {"MultiplyInFloats", "whos-winner", kSearch, "wins(n)", "wins((float)n)", "WA", 1},
    {"RocketsDieIgnored", "rockets-game", kRockets, "die % 2 == 1", "die > 0", "WA", 6},
    {"RocketsLineAfterLast", "rockets-game", kRockets, "    }\n  }\n}\n",
     "    }\n  }\n  std::puts(\"\");\n}\n", "PE", 6},
    {"RocketsNoLineBetween", "rockets-game", kRockets, "if (!is_first) std::puts(\"\");", "", "PE",
     6},
    {"RocketsCountLeftOver", "rockets-game", kRockets, "long long inversions = 0;",
     "static long long inversions = 0;", "WA", 12},
    {"NimLosesTheTopBit", "nim", "tests/solutions/nim.c", "sum != 0", "(sum & 0x1FFFFFFF) != 0",
     "WA", 2},
    {"InversionsIn32Bits", "ultra-quicksort", kMergeSort, "long long inversions", "int inversions",
     "WA", 100'000},
    {"InversionsInUnsigned", "ultra-quicksort", kMergeSort, "long long inversions",
     "unsigned inversions", "WA", 100'000},
    {"MergeOverrunsBuffer", "ultra-quicksort", kMergeSort, "std::vector<long long> merged(count);",
     "std::vector<long long> merged(std::min<std::size_t>(count, 490000));", "WA|RE", 500'001},
};

class SlowCheck : public ::testing::TestWithParam<Submission> {};

TEST_P(SlowCheck, GivesTheVerdictOnASmallValidInput) {
  const Submission& submission = GetParam();
  const std::filesystem::path file = std::filesystem::path(REFEREE_SOURCE_DIR) / submission.file;
  std::string source = read_file(file);
  ASSERT_THAT(source, ::testing::HasSubstr(submission.from));
  if (*submission.from != '\0') source = replaced(source, submission.from, submission.to);

  const Scratch folder;
  const Result result =
      run_referee({"check", submission.problem, folder.write(file.filename(), source), "--json"});
  const auto report = nlohmann::json::parse(result.output);
  ASSERT_THAT(report["verdict"].get<std::string>(), ::testing::MatchesRegex(submission.verdict))
      << result.output.substr(0, 2000);
  ASSERT_EQ(result.exit_code, submission.most_tokens == 0 ? 0 : 1);
  if (result.exit_code == 0) return;

  std::istringstream input(report["input"].get<std::string>());
  EXPECT_LE(std::distance(std::istream_iterator<std::string>(input), {}), submission.most_tokens);
  EXPECT_EQ(run_referee({"solve", submission.problem, "--strict"}, input.str()).output,
            report["expected"].get<std::string>());
  EXPECT_NE(report["output"], report["expected"]);
}

INSTANTIATE_TEST_SUITE_P(Solutions, SlowCheck, ::testing::ValuesIn(kSubmissions),
                         [](const auto& tested) { return tested.param.name; });

}  // namespace
}  // namespace referee::testing
