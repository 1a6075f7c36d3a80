#include <gmock/gmock.h>

#include "cli/program.hpp"

namespace referee::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

TEST(Solve, JoinsFilesIntoOneOutput) {
  const Scratch scratch;
  const std::string file = scratch.write("[a, b] c.in", "1 1\n0\n");
  const Result result = run_referee({"solve", "rockets-game", file, "-"}, "2 2 0 1 2 3");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.output, "Chhot and Kandy will try again\n\nKandy wins the Rocket's Game\n");
  EXPECT_EQ(result.errors, "");
}

TEST(Solve, AFileNameInBracketsIsNoList) {
  const Result result = run_referee({"solve", "whos-winner", "[a,b]"});
  EXPECT_THAT(result.errors, HasSubstr("cannot read [a,b]"));
}

TEST(Solve, ExitCodesTellBadInputFromALimit) {
  const Result bad = run_referee({"solve", "whos-winner"}, "162\nx\n");
  EXPECT_EQ(bad.exit_code, 2);
  EXPECT_EQ(bad.output, "Nic wins.\n");
  EXPECT_THAT(bad.errors, StartsWith("<stdin>:2:1: found 'x', expected n"));
  EXPECT_EQ(run_referee({"solve", "--strict", "whos-winner"}, "4294967295\n").exit_code, 2);
  EXPECT_EQ(run_referee({"solve", "rockets-game"}, "99999 1\n").exit_code, 3);
}

TEST(Solve, WarnsOfTextAfterTheClosingZero) {
  const Result result = run_referee({"solve", "ultra-quicksort"}, "2 2 1\n0\n2 2 1\n");
  EXPECT_EQ(result.exit_code, 0);
  EXPECT_EQ(result.output, "1\n");
  EXPECT_THAT(result.errors, StartsWith("<stdin>:3:1: warning"));
}

TEST(Solve, AFailedWriteIsAnErrorAndAClosedPipeIsNot) {
  const Result full = run_shell("echo 162 | referee solve whos-winner > /dev/full");
  EXPECT_EQ(full.exit_code, 2);
  EXPECT_THAT(full.errors, HasSubstr("cannot write standard output"));
  const Result closed =
      run_shell("trap '' PIPE; seq 1000000 2>&- | referee solve whos-winner | head -1");
  EXPECT_EQ(closed.output, "Nic wins.\n");
  EXPECT_EQ(closed.errors, "");
}

TEST(Solve, AnswersACaseAsSoonAsItIsTyped) {
  for (const auto& [problem, typed, answer] : {std::array{"whos-winner", "5\n", "Nic wins."},
                                               {"whos-winner", "17 \n", "Susan wins."},
                                               {"alice-game", "500000,500000\n", "294"},
                                               {"rockets-game", "1 1\n0\n", "try again"},
                                               {"ultra-quicksort", "5\n9 1 0 5 4\n", "6"},
                                               {"board-folding", "2, 7, {\"@@\", \"@@\"}\n", "84"},
                                               {"board-folding-div2", "1 3\n000\n", "6"}}) {
    TerminalSession session({"solve", problem});
    for (int repeat = 0; repeat < 2; ++repeat) {
      session.type(typed);
      ASSERT_TRUE(session.shows(answer)) << problem;
    }
    session.type("\x04");
    EXPECT_EQ(session.wait(), 0);
  }
}

TEST(CommandLine, BadUsageIsExitCode2WithAHint) {
  for (const auto& [arguments, hint] :
       std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{}, "Usage"},
           {{"sovle"}, "did you mean 'solve'?"},
           {{"solve"}, "referee list"},
           {{"solve", "rocket-game"}, "did you mean 'rockets-game'?"},
           {{"solve", "inversions", "--fast"}, "--fast"},
           {{"solve", "inversions", "/"}, "Is a directory"},
           {{"solve", "inversions", "no-such-file"}, "cannot read no-such-file"}}) {
    const Result result = run_referee(arguments);
    EXPECT_EQ(result.exit_code, 2) << hint;
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(hint));
  }
}

TEST(CommandLine, HelpAndListGoToStandardOutput) {
  EXPECT_THAT(run_referee({"solve", "--help"}).output, HasSubstr("Examples:\n  referee solve"));
  EXPECT_THAT(run_referee({"--version"}).output, StartsWith("referee 0."));
  EXPECT_THAT(run_referee({"list"}).output, HasSubstr("Rocket's Game (TOJ 2242); 1 s, 64 MB"));
  EXPECT_THAT(run_referee({"list", "--json"}).output, StartsWith(R"({"name":"rockets-game")"));
}

}  // namespace
}  // namespace referee::testing
