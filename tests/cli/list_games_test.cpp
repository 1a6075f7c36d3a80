// The commands that show a game, on games with lists, words, boards and scores.

#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace referee::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

constexpr const char* kEitherEnd =
    "read n in 1..9; read x[n] in 1..9; state x[]; move x[1:] scoring x[0] if len(x) > 0; "
    "move x[:-1] scoring x[-1] if len(x) > 0";

TEST(SlowSmallCases, AreGroupedByAnswer) {
  EXPECT_THAT(run_referee({"analyze", "cf/1373B", "--size", "6"}).output,
              StartsWith("The smallest 6 cases, by answer; a slash parts the lines of one:\n\n"
                         "NET  (4 cases)\n  0     1     00    11\nDA  (2 cases)\n  01    10\n"));
  EXPECT_THAT(
      run_referee({"analyze", "-e", kEitherEnd, "--set", "n=2", "--size", "3", "--json"}).output,
      StartsWith(R"({"table":null,"smallest_cases":[{"answer":"0","inputs":["2\n1 1\n"]},)"
                 R"({"answer":"1","inputs":["2\n1 2\n","2\n2 1\n"]}]})"));
  EXPECT_THAT(run_referee({"analyze", "cf/1373B", "--size", "6", "--grundy"}).output,
              HasSubstr("1  (2 cases)\n  01    10\n"));
  EXPECT_EQ(run_referee({"analyze", "-e", kEitherEnd, "--grundy"}).exit_code, 2);
  EXPECT_EQ(run_referee({"analyze", "-e", kEitherEnd, "--set", "x=1,2"}).exit_code, 2);
}

TEST(SlowSmallCases, LeaveOutReorderingsOfASortedList) {
  EXPECT_THAT(
      run_referee({"analyze", "cf/1472D", "--size", "30"}).output,
      AllOf(HasSubstr("30 cases up to order"), HasSubstr("2 / 1 2"), Not(HasSubstr("2 / 2 1"))));
}

TEST(Samples, OneThatDiffersStopsEveryCommandThatReliesOnTheRules) {
  const Scratch scratch;
  const std::string rules =
      scratch.write("a.game", "state n; move n - 1; sample \"2\" gives \"First\"");
  const std::string program = scratch.write("a.py", "");
  for (const std::vector<std::string>& arguments : {std::vector<std::string>{"analyze", rules},
                                                    {"emit", rules},
                                                    {"check", rules, program},
                                                    {"export", rules, scratch.path("out")}}) {
    const Result result = run_referee(arguments);
    EXPECT_EQ(result.exit_code, 1) << arguments[0];
    EXPECT_THAT(result.errors, AllOf(HasSubstr("First"), HasSubstr("Second")));
    EXPECT_EQ(result.output, "");
  }
}

TEST(ExplainLists, ShowsScoresBoardsAndQuestions) {
  EXPECT_THAT(run_referee({"explain", "-e", kEitherEnd}, "3\n1 9 2\n").output,
              AllOf(StartsWith("Case 1: -6\nFrom 1 9 2 the value is -6"), HasSubstr("2. second +9"),
                    HasSubstr("(empty)  3 : 9")));
  EXPECT_THAT(run_referee({"explain", "cf/1365A"}, "1\n2 3\n0 0 0\n0 0 1\n").output,
              HasSubstr("  0 0 0  1 0 0"));
  EXPECT_THAT(run_referee({"explain", "atcoder/abc209_e"}, "3\nabcd\nbcda\nada\n").output,
              AllOf(StartsWith("Case 1: Aoki / Takahashi / Draw\n"), HasSubstr("3 questions")));
}

TEST(PlayLists, KeepsTheScoresAndTakesAMoveAsItIsShown) {
  EXPECT_THAT(run_referee({"play", "-e", kEitherEnd, "3", "1", "9", "2"}, "1 9\n#1\n").output,
              AllOf(HasSubstr("#1 9 2 (scoring 1)  #2 1 9 (scoring 2)"),
                    HasSubstr("referee plays 1 (scoring 9)"), HasSubstr("you 3, referee 9"),
                    HasSubstr("referee wins.")));
  EXPECT_THAT(run_referee({"play", "cf/1373B", "010011"}, "0011\n#1\n").output,
              AllOf(HasSubstr("referee plays 01\n"), HasSubstr("You win.")));
}

TEST(List, FiltersByAWordAndShowPrintsTheRules) {
  EXPECT_THAT(
      run_referee({"list", "LEAVES"}).output,
      AllOf(HasSubstr("cf/1363C"), HasSubstr("promise is_tree(u, v)"), Not(HasSubstr("wythoff"))));
  EXPECT_THAT(run_referee({"list", "cses/1098"}).output, HasSubstr("(defaults)"));
  EXPECT_THAT(run_referee({"list", "zzz"}).errors, HasSubstr("no problem mentions 'zzz'"));
  EXPECT_EQ(run_referee({"show", "CF/1373b"}).output,
            read_file(REFEREE_SOURCE_DIR "/games/cf/1373B.game"));
  EXPECT_EQ(run_referee({"show", "rockets-game"}).exit_code, 2);
}

TEST(List, AReleasedAliasKeepsItsFormatAndNamesItsTwin) {
  const Result result = run_referee({"solve", "cses-1730"}, "2\n3 3\n");
  EXPECT_EQ(result.output, "Second\n");
  EXPECT_THAT(result.errors, HasSubstr("use cses/1730"));
}

}  // namespace
}  // namespace referee::testing
