// What a teacher asks of explain, analyze and play.

#include <gmock/gmock.h>

#include <regex>

#include "cli/program.hpp"

namespace referee::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kOneThreeFour = "state n; move n - k for k in {1, 3, 4}";

/// With single spaces for all white space, since paragraphs are wrapped.
std::string flowing_output(std::vector<std::string> arguments, const std::string& input) {
  return std::regex_replace(run_referee(std::move(arguments), input).output, std::regex(R"(\s+)"),
                            " ");
}

std::string map_of(std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.begin(), "analyze");
  arguments.insert(arguments.end(), {"--svg", scratch.path("map.svg")});
  EXPECT_EQ(run_referee(arguments).exit_code, 0);
  return read_file(scratch.path("map.svg"));
}

TEST(Teaching, AHugeHeapIsExplainedByItsPeriodWithALineOfPlay) {
  EXPECT_THAT(flowing_output({"explain", "-e", kOneThreeFour}, "1000000000000000000"),
              AllOf(HasSubstr("repeat every 7: loss, win, loss, win, win, win, win."),
                    HasSubstr("is like one of 1."), Not(HasSubstr("exact search")),
                    HasSubstr("1. first 999999999999999999 loss")));
  EXPECT_THAT(flowing_output({"explain", "kayles"}, "1000000000000"),
              AllOf(HasSubstr("From a heap of 71 on, the Grundy values repeat every 12"),
                    HasSubstr("cut short after 14 moves")));
  EXPECT_THAT(flowing_output({"explain", "-e", "state n; move n - k for k in 1..1e6"}, "5500000"),
              AllOf(HasSubstr("1. first 5000005 loss"), HasSubstr("3. first 4000004 loss")));
}

TEST(Teaching, OtherReasonsAreNamedToo) {
  EXPECT_THAT(flowing_output({"explain", "-e", kOneThreeFour}, "5"), HasSubstr("exact search"));
  EXPECT_THAT(flowing_output({"explain", "-e",
                              "read n in 2..1e18; state p = 1; move p * k for k in 2..9; "
                              "lose if p >= n"},
                             "1000000000000000000"),
              HasSubstr("working back from the target"));
  EXPECT_THAT(flowing_output({"explain", "wythoff"}, "1000000000 618033988"),
              AllOf(HasSubstr("by a proved formula"), HasSubstr("Here min(a, b) is 618033988")));
}

TEST(Teaching, ASmallGameShowsItsOptionsAndItsGraph) {
  EXPECT_THAT(flowing_output({"explain", "-e", kOneThreeFour}, "4"),
              AllOf(HasSubstr("Grundy value left 3 loses 1 1 loses 1 0 wins 0"),
                    HasSubstr("The whole game: . 4 -> 3 | 1 | 0! . 3 -> 2! | 0! L 2 -> 1 . 1 -> 0! "
                              "L 0 L the player")));
  EXPECT_THAT(flowing_output({"explain", "-e", kOneThreeFour}, "40"),
              Not(HasSubstr("The whole game")));
  EXPECT_THAT(flowing_output({"explain", "-e", "state n; move (n + 1) % 3"}, "0"),
              HasSubstr("D 0 -> 1 D 1 -> 2 D 2 -> 0"));
  // Taking 2 scores 3 and leaves the other player 1.
  EXPECT_THAT(
      flowing_output({"explain", "-e", "state n; move n - 1 scoring 1; move n - 2 scoring 3"}, "3"),
      HasSubstr("2 (scoring 1) -2 1 (scoring 3) 2"));
}

TEST(Teaching, AMapWrapsAtItsPeriodAndBlueIsALoss) {
  EXPECT_THAT(map_of({"-e", kOneThreeFour}), HasSubstr("21 to a row"));
  EXPECT_THAT(map_of({"octal:0.137"}), HasSubstr("34 to a row"));
  const std::regex blue_key(
      R"(fill="#0072b2" stroke[^>]*>\s*<text[^>]*>(0: )?the player to move loses)");
  for (const char* values : {"--grundy", "--outcomes"})
    EXPECT_TRUE(std::regex_search(map_of({"-e", kOneThreeFour, values}), blue_key)) << values;
}

TEST(Teaching, PlayTakesABareListDropsEmptyHeapsAndSaysWhatWentWrong) {
  const std::string played = flowing_output({"play", "nim", "[3,4,5]"}, "3 -> 0\nwhy\n");
  EXPECT_THAT(played, AllOf(HasSubstr("Position: [3, 4, 5]"),
                            HasSubstr("throws the win away. referee plays 5 -> 4 Position: [4, 4]"),
                            HasSubstr("From [4, 4] the first player loses")));
  EXPECT_THAT(flowing_output({"play", "nim", "3", "3", "4", "5"}, "3 -> 1\n"),
              AllOf(HasSubstr("Position: [3, 4, 5]"), Not(HasSubstr("throws"))));
  for (const char* move : {"0\n", "5 0\n", "5 -> 0\n"})
    EXPECT_THAT(flowing_output({"play", "nim", "[0,5]"}, move), HasSubstr("You win.")) << move;
  EXPECT_THAT(
      flowing_output({"play", "-e", "state n; move n - 1 scoring 1; move n - 2 scoring 3", "3"},
                     "2\n"),
      HasSubstr("the value was 2, and is now -2"));
}

TEST(Teaching, AMoveTypedAsItIsListedIsThatMove) {
  const auto after = [](const char* rules, const char* opening, const std::string& move) {
    return flowing_output({"play", "-e", rules, opening}, move + "\n");
  };
  EXPECT_THAT(after("state n; move n - 1; move n - 1 again", "3", "2 (again)"),
              HasSubstr("> Position: 2"));
  EXPECT_THAT(after("state n; move n - 1 scoring k for k in 1..2000", "1", "0 (scoring 2000)"),
              HasSubstr("you 2000"));
  EXPECT_THAT(after("state n; move [n - 1] if n > 1; move [0, n - 1] if n > 1; win if n == 0", "3",
                    "[0, 2]"),
              HasSubstr("Position: [0, 2]"));
  EXPECT_THAT(after("read s[1..3] in \".#\"; state s[]\n"
                    "move s[i] = '#' for i in indices(s) if s[i] == '.'",
                    "..", "#."),
              HasSubstr("referee plays ##"));
  EXPECT_THAT(after("read s[1..3] in \"qu\"; state s[]; move s[1:] if len(s) > 0", "uq", "q"),
              HasSubstr("referee wins"));
}

TEST(SlowTeaching, OnlyWhatIsProvedIsCalledSo) {
  const std::string wythoff =
      "read n in 1..1e18, m in 1..1e18; state a, b; move (a - k, b) for k in 1..a\n"
      "move (a, b - k) for k in 1..b; move (a - k, b - k) for k in 1..min(a, b)\n";
  const auto explained = [&](const char* output) {
    return flowing_output({"explain", "-e", wythoff + output}, "1000000007 1700000009");
  };
  EXPECT_THAT(explained("output wins((n, m)); output length((n, n + 1)) if n < 5"),
              AllOf(HasSubstr("what is proved"), Not(HasSubstr("length"))));
  EXPECT_THAT(explained("output wins((n, m)), grundy((n % 50, m % 50))"),
              HasSubstr("search gave the rest"));
}

TEST(Teaching, ASetValueReachesTheWeightsOfTheScores) {
  const std::string rules =
      "read n in 1..30, k in 1..5; state n; move n - 1 scoring 1\n"
      "first maximizes k * first_score - second_score";
  const auto verdict_on = [&](const char* claim) {
    return run_referee({"analyze", "-e", rules, "--set", "k=3", "--claim-value", claim}).exit_code;
  };
  EXPECT_EQ(verdict_on("3 * ((n + 1) / 2) - n / 2"), 0);
  EXPECT_EQ(verdict_on("-(n / 2)"), 1);
}

}  // namespace
}  // namespace referee::testing
