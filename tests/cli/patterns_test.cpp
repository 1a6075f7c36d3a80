#include <gmock/gmock.h>

#include "cli/program.hpp"
#include "support/private_folders.hpp"

namespace referee::testing {
namespace {

using ::testing::HasSubstr;

constexpr const char* kTakeUpToM =
    "read n in 1..1e18, m in 1..1e9; state n; move n - k for k in 1..m";

TEST(AnalyzePattern, EndsItsJsonWithTheStatusAndTheFormula) {
  EXPECT_THAT(
      run_referee({"analyze", "game-of-stones", "--json"}).output,
      HasSubstr(R"("status":"proved","formula":"n % 7 <= 1","formula_of":"losing","scope":"all")"));
  EXPECT_THAT(run_referee({"analyze", "-e", "state n; move n - k for k in 1..3"}).output,
              HasSubstr("in words: n is a multiple of 4\nstrategy: take n % 4\n"));
}

TEST(SlowAnalyzePattern, WithNoFormulaShowsANearMiss) {
  const std::string output =
      run_referee({"analyze", "stick-game", "--json", "--max-time", "300"}).output;
  EXPECT_THAT(output, HasSubstr(R"("status":"table","formula":null)"));
  EXPECT_THAT(output, HasSubstr(R"("wrong_at":["n = )"));
}

TEST(AnalyzePattern, SweepsAValueAndThenNamesIt) {
  const Result swept = run_referee({"analyze", "-e", kTakeUpToM, "--set", "m=2..4", "--json"});
  EXPECT_EQ(std::ranges::count(swept.output, '\n'), 4);
  EXPECT_THAT(swept.output,
              HasSubstr(R"("set":{"m":"3"},"status":"proved","formula":"n % 4 == 0")"));
  EXPECT_THAT(swept.output,
              HasSubstr(R"("set":{"m":"2..4"},"status":"proved","formula":"n % (m + 1) == 0")"));
  EXPECT_EQ(run_referee({"analyze", "-e", kTakeUpToM, "--set", "m=2..3", "--claim", "n % 3 == 0"})
                .exit_code,
            1);
  for (const char* bad : {"m=4..2", "m=1..", "m=1..2..3", "q=1..2"})
    EXPECT_EQ(run_referee({"analyze", "-e", kTakeUpToM, "--set", bad}).exit_code, 2) << bad;
  EXPECT_EQ(run_referee({"analyze", "-e", kTakeUpToM, "--set", "m=1..1e9"}).exit_code, 3);
}

TEST(Claims, AFalseOneStopsEveryCommandWithNoOutput) {
  const Scratch scratch;
  const std::string program = scratch.write("a.py", "print(1)");
  for (std::vector<std::string> command :
       std::vector<std::vector<std::string>>{{"solve", "cf/1373B"},
                                             {"emit", "cf/1373B"},
                                             {"check", "cf/1373B", program},
                                             {"export", "cf/1373B", scratch.path("package")}}) {
    command.insert(command.end(), {"--claim", "len(s) % 2 == 1"});
    const Result result = run_referee(command, "1\n01\n");
    EXPECT_EQ(result.exit_code, 1) << command[0];
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(R"(refuted: at s = "00" the player to move loses)"));
  }
  EXPECT_FALSE(std::filesystem::exists(scratch.path("package")));
  EXPECT_EQ(run_referee({"solve", "nim", "--claim-value", "n"}).exit_code, 2);
  EXPECT_EQ(run_referee({"solve", "inversions", "--claim", "true"}).exit_code, 2);
}

TEST(SlowClaims, ATrueOneIsUsedAsFarAsItsStatusAllows) {
  std::string input = "1\n";
  for (int count = 0; count < 33; ++count) input += count % 5 < 2 ? "011" : "100";
  const std::string provable =
      "let zeros = count(c == '0' for c in s); min(zeros, len(s) - zeros) % 2 == 0";
  EXPECT_THAT(run_referee({"solve", "cf/1373B", "--claim", provable, "--json"}, input).output,
              HasSubstr(R"("method":"proved")"));
  const std::string claim = "(len(s) + max(len(r) for r in runs(sorted(s)))) % 2 == 0";
  const Result guessed =
      run_referee({"solve", "cf/1373B", "--claim", claim, "--unproved", "--json"}, input);
  EXPECT_THAT(guessed.output, HasSubstr(R"("answer":"DA")"));
  EXPECT_THAT(guessed.output, HasSubstr(R"("method":"checked")"));
  EXPECT_THAT(guessed.output, HasSubstr(R"("move":{"from")"));
  EXPECT_EQ(run_referee({"solve", "cf/1373B", "--claim", claim, "--max-memory", "200MB"}, input)
                .exit_code,
            3);
  const Result emitted = run_referee({"emit", "cf/1373B", "--claim", claim, "--no-compile"});
  EXPECT_THAT(emitted.output, HasSubstr("runs(sorted(s))"));
  EXPECT_THAT(emitted.errors, HasSubstr("not proved"));
}

TEST(FindingCache, IsUsedAgainAndNeverTrustedWhenDamagedOrStale) {
  const Scratch scratch;
  const ScopedVariable cache("XDG_CACHE_HOME", scratch.path("cache"));
  const auto analysed = [&](const std::string& rules) {
    return run_referee({"analyze", scratch.write("g.game", rules), "--json"}).output;
  };
  const auto records = [&] {
    std::vector<std::filesystem::path> found;
    for (const auto& file : std::filesystem::recursive_directory_iterator(scratch.path("cache")))
      if (file.path().extension() == ".cbor") found.push_back(file.path());
    return found;
  };
  const std::string rules = "state n; move n - k for k in 1..3";
  const std::string first = analysed(rules);
  ASSERT_EQ(records().size(), 1U);
  const std::filesystem::path record = records().front();
  const auto written = std::filesystem::last_write_time(record);
  EXPECT_EQ(analysed(rules), first);
  EXPECT_EQ(std::filesystem::last_write_time(record), written);

  std::string bytes = read_file(record);
  bytes.replace(bytes.find("take n % 4"), 10, "take n % 5");
  for (const std::string& damaged : {bytes, bytes.substr(0, 40), std::string()}) {
    processes::save_file(record, damaged);
    EXPECT_EQ(analysed(rules), first);
  }
  EXPECT_THAT(analysed("state n; move n - k for k in 1..4"), HasSubstr("n % 5 == 0"));
}

TEST(AnalyzePattern, ARefutedClaimIsExitCode1) {
  const Result wrong =
      run_referee({"analyze", "game-of-stones", "--claim", "n % 7 == 0", "--json"});
  EXPECT_EQ(wrong.exit_code, 1);
  EXPECT_THAT(wrong.output, HasSubstr(R"("counterexample":{"n":"1"})"));
  EXPECT_EQ(run_referee({"analyze", "take-three-nim", "--claim-grundy", "x % 4"}).exit_code, 0);
  EXPECT_EQ(run_referee({"analyze", "take-three-nim", "--claim-grundy", "x == 4"}).exit_code, 2);
}

TEST(AnalyzePattern, AFindingIsAboutTheValuesShown) {
  const auto status_of = [](const std::string& used) {
    return run_referee({"analyze", "no-repeat-nim", "--set", "used=" + used, "--claim-grundy",
                        "(isqrt(8 * x + 1) - 1) / 2"})
        .output;
  };
  EXPECT_THAT(status_of("0"), HasSubstr("proved"));
  EXPECT_THAT(status_of("2"), HasSubstr("refuted: at x = 1"));
  EXPECT_THAT(run_referee({"analyze", "no-repeat-nim", "--set", "used=2"}).output,
              HasSubstr("x up to 60, used = 2"));
  EXPECT_THAT(
      run_referee({"analyze", "-e",
                   "read n in 1..50; state a, b; start [(n, 0), (1, 0)]; move (a - 1, 5) if b == 0",
                   "--claim-grundy", "min(a, 1) + 9 * b"})
          .output,
      HasSubstr("b = 0"));
}

TEST(AnalyzePattern, AnotherSolverCanCheckTheObligations) {
  const Scratch scratch;
  const std::string file = scratch.path("proof.smt2");
  ASSERT_EQ(run_referee({"analyze", "game-of-stones", "--smt2", file}).exit_code, 0);
  const Result checked = run_command({"z3", file});
  EXPECT_THAT(checked.output, ::testing::MatchesRegex("(unsat\n){3,}"));
  EXPECT_EQ(
      run_referee({"analyze", "game-of-stones", "--smt2", scratch.path("no/folder")}).exit_code, 2);
}

TEST(AnalyzePattern, MonaCanCheckAProofByAutomata) {
  const Scratch scratch;
  const std::string file = scratch.path("proof.mona");
  ASSERT_EQ(run_referee({"analyze", "game-of-stones", "--mona", file}).exit_code, 0);
  EXPECT_THAT(run_command({"mona", "-q", file}).output, ::testing::StartsWith("Formula is valid"));
  EXPECT_EQ(run_referee({"analyze", "game-of-stones", "--mona", file, "--smt2", file}).exit_code,
            2);
  EXPECT_THAT(run_referee({"analyze", "divisor-game", "--mona", file}).errors,
              HasSubstr("this proof used no automata"));
}

TEST(SlowAnalyzePattern, AnAutomatonIsDrawnRunAndWritten) {
  const std::string drawn = run_referee({"analyze", "fibonacci-nim", "--max-time", "300"}).output;
  EXPECT_THAT(drawn, HasSubstr("an automaton of 3 states accepts n in Zeckendorf numeration"));
  EXPECT_THAT(drawn, HasSubstr("((1))    --0-> 1\n"));
  const std::string input = "679891637638612258\n679891637638612259\n";
  const Result solved = run_referee({"solve", "fibonacci-nim"}, input);
  EXPECT_EQ(solved.output, "Second\nFirst\n");
  const Scratch scratch;
  const std::string source =
      scratch.write("automaton.cpp", run_referee({"emit", "fibonacci-nim"}).output);
  ASSERT_EQ(run_command({REFEREE_COMPILER, source, "-o", scratch.path("automaton")}).exit_code, 0);
  EXPECT_EQ(run_command({scratch.path("automaton")}, input).output, solved.output);
}

TEST(SolveByFormula, UsesAProvedOneUnasked) {
  const Result result =
      run_referee({"solve", "-e", kTakeUpToM},
                  "1000000000000000000 999999999\n999999999999999999 999999999\n5 0\n");
  EXPECT_EQ(result.output, "Second\nFirst\nSecond\n")
      << "m = 0 is outside the proof, and is searched";
  EXPECT_EQ(result.errors, "");
}

TEST(SolveByFormula, GivesAWinningMoveAtAnySize) {
  const std::string input = "999999999999999999 123456789012\n";
  const std::string rules = "read n in 1..1e18, m in 1..1e18; state n; move n - k for k in 1..m";
  const std::string best =
      std::to_string(999'999'999'999'999'999 / 123'456'789'013 * 123'456'789'013);
  EXPECT_THAT(run_referee({"solve", "-e", rules, "--json"}, input).output,
              HasSubstr(R"("to":")" + best));
  EXPECT_THAT(run_referee({"explain", "-e", rules}, input).output, HasSubstr(best));
  const std::string played =
      run_referee({"play", "-e", rules, input}, "hint\n999999899999999999\n").output;
  EXPECT_THAT(played, HasSubstr("You can win. Play " + best));
  EXPECT_THAT(played, HasSubstr("referee plays "));
}

TEST(SlowSolveByFormula, UsesACheckedOneOnlyOnRequestAndSaysSo) {
  const std::string input = "3\n618033988 999999999 5\n";
  const Result refused = run_referee({"solve", "cf/346A", "--max-memory", "32MB"}, input);
  EXPECT_EQ(refused.exit_code, 3);
  EXPECT_EQ(refused.output, "");
  const Result allowed = run_referee({"solve", "cf/346A", "--unproved", "--json"}, input);
  EXPECT_THAT(allowed.output, HasSubstr(R"("answer":"Bob")"));
  EXPECT_THAT(allowed.output, HasSubstr(R"("method":"checked")"));
  EXPECT_THAT(allowed.errors, HasSubstr("unproved"));
}

TEST(SlowSolveByFormula, ReachesTheJudgesLimits) {
  for (const std::string game : {"nim", "constrained-nim", "alice-and-brown", "misere-nim",
                                 "fibonacci-nim", "paper-strip"}) {
    const std::string stem = REFEREE_SOURCE_DIR "/tests/games/" + game + ".large";
    EXPECT_EQ(run_referee({"solve", game, stem + ".in", "--unproved"}).output,
              read_file(stem + ".ans"))
        << game;
  }
}

}  // namespace
}  // namespace referee::testing
