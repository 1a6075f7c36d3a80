#include <gmock/gmock.h>

#include <csignal>

#include "cli/program.hpp"

namespace referee::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kTakeOneThreeFour = "state n; move n - k for k in {1,3,4}";
constexpr const char* kEndless = "state a, b; move (a + 1, b) if a > 0; move (a, b + 1) if a > 0";

TEST(SolveGame, TakesRulesFromAFileOrTheCommandLine) {
  const Scratch scratch;
  const std::string input = scratch.write("in", "7\n8\n");
  EXPECT_EQ(run_referee({"solve", scratch.write("a b.game", kTakeOneThreeFour), input}).output,
            "Second\nFirst\n");
  EXPECT_EQ(run_referee({"solve", "-e", kTakeOneThreeFour, input, input}).output,
            "Second\nFirst\nSecond\nFirst\n");
}

TEST(SolveGame, ExitCodes) {
  EXPECT_EQ(run_referee({"solve", "-e", "state n; move m"}, "1").exit_code, 2);
  EXPECT_EQ(run_referee({"solve", "-e", kEndless, "--max-time", "50ms"}, "1 1").exit_code, 3);
  EXPECT_EQ(run_referee({"solve", "-e", kEndless, "--max-memory", "8MB"}, "1 1").exit_code, 3);
  EXPECT_EQ(run_referee({"solve", "nim", "--max-time", "soon"}).exit_code, 2);
  EXPECT_EQ(run_referee({"solve", "nim", "--max-memory", "-1"}).exit_code, 2);
  EXPECT_EQ(run_referee({"analyze", "rockets-game"}).exit_code, 2);
  EXPECT_EQ(run_referee({"play", "alice-game"}).exit_code, 2);
  EXPECT_THAT(run_referee({"analyze", "stick-game", "--set", "pp=1"}).errors,
              HasSubstr("did you mean 'p'?"));
}

TEST(SolveGame, ShowsProgressOnATerminalAndEndsOnCtrlC) {
  TerminalSession session({"solve", "-e", kEndless});
  session.type("0 0\n1 1\n");
  ASSERT_TRUE(session.shows("Second"));
  ASSERT_TRUE(session.shows("searching, "));
  session.type("\x03");
  EXPECT_EQ(session.wait(), 128 + SIGINT);
}

TEST(Analyze, EndsItsJsonWithThePeriod) {
  const auto last_line = [](const std::vector<std::string>& arguments) {
    const std::string output = run_referee(arguments).output;
    return output.substr(output.rfind('\n', output.size() - 2) + 1);
  };
  EXPECT_THAT(last_line({"analyze", "octal:0.77", "--json"}),
              HasSubstr(R"("period":12,"preperiod":71)"));
  EXPECT_THAT(last_line({"analyze", "stick-game", "--set", "p={1,3,4}", "--json"}),
              HasSubstr(R"("period":7,"preperiod":0)"));
  EXPECT_THAT(last_line({"analyze", "octal:0.007", "--max-time", "2", "--json"}),
              HasSubstr("heaps_without_period"));
}

TEST(SlowAnalyze, ChoosesAViewThatSuitsTheGame) {
  EXPECT_THAT(run_referee({"analyze", "whos-winner"}).output, HasSubstr("163..324  loses"));
  EXPECT_THAT(run_referee({"analyze", "wythoff", "--size", "3"}).output,
              StartsWith("a \\ b  0 1 2\n    0  L . .\n    1  . . L\n    2  . L .\n"));
  EXPECT_THAT(run_referee({"analyze", "wythoff", "--size", "3", "--grundy", "--set", "a=1"}).output,
              HasSubstr("grundy  1 2 0\n"));
  EXPECT_THAT(run_referee({"analyze", "three-pile-wythoff"}).output,
              HasSubstr("(0, 1, 2)  (0, 2, 1)"));
}

TEST(Play, PerfectPlayWinsAndTheUserCanUndo) {
  const Result result =
      run_referee({"play", "-e", kTakeOneThreeFour}, "8\nhint\n6\n#2\nundo\n7\n3\n1\nquit\n");
  EXPECT_EQ(result.exit_code, 0);
  std::size_t at = 0;
  for (const char* shown :
       {"Type a case", "Position: 8", "#1 7  #2 5  #3 4", "You can win. Play 7", "not a legal move",
        "referee plays 2", "Position: 8", "referee plays"}) {
    ASSERT_NE(at = result.output.find(shown, at), std::string::npos) << shown << "\n"
                                                                     << result.output;
  }
  EXPECT_THAT(run_referee({"play", "nim", "2", "1", "2"}, "2 -> 1\n").output,
              HasSubstr("referee plays 1 -> 0"));
  EXPECT_THAT(run_referee({"play", "nim", "--set", "heaps=0,5", "--second"}).output,
              HasSubstr("referee wins."));
  EXPECT_THAT(run_referee({"play", "kayles", "3"}, "1 1\n1 -> 0\n").output,
              HasSubstr("referee plays"));
  EXPECT_THAT(run_referee({"play", "whos-winner", "9"}, "9\n").output, HasSubstr("You win."));
}

}  // namespace
}  // namespace referee::testing
