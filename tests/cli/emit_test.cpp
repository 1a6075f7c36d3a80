#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>

#include "support/compiled_program.hpp"

namespace referee::testing {
namespace {

using ::testing::HasSubstr;

const std::string kGames = REFEREE_SOURCE_DIR "/tests/games/";

std::string emitted(const std::string& problem) {
  const Result result = run_referee({"emit", problem});
  EXPECT_EQ(result.exit_code, 0) << result.errors;
  return result.output;
}

void expect_agreement(const std::string& problem, const std::string& source,
                      const std::string& input) {
  SCOPED_TRACE(problem);
  const CompiledProgram program(source);
  const Result solved = run_referee({"solve", problem}, input);
  EXPECT_EQ(solved.exit_code, 0) << solved.errors;
  EXPECT_EQ(program.output_for(input), solved.output);
}

std::string shuffled(int count, std::mt19937& random) {
  std::vector<int> values(count);
  std::iota(values.begin(), values.end(), 0);
  std::ranges::shuffle(values, random);
  return fmt::format("{}\n", fmt::join(values, " "));
}

/// Each end of each band, and its neighbours.
std::string multiplication_targets() {
  std::string input = "2\n4294967294\n";
  for (long long power = 1; 18 * power < 4'294'967'294; power *= 18) {
    for (const int step : {-1, 0, 1})
      input += fmt::format("{}\n{}\n", 9 * power + step, 18 * power + step);
  }
  return input;
}

TEST(Emit, BuiltInProgramsAgreeWithSolve) {
  std::mt19937 random(1);
  std::string grids;
  for (const int side : {1, 2, 2, 2, 3, 3, 3, 7, 200, 200}) {
    grids += fmt::format("{} {}\n", side, 1 + random() % 6);
    grids += shuffled(side * side, random);
  }
  const std::pair<std::string, std::string> inputs[] = {
      {"rockets-game", grids},
      {"inversions", "5 5 5 " + shuffled(150'000, random)},
      {"ultra-quicksort", "1\n4\n150000\n" + shuffled(150'000, random) + "3\n1 2 3\n0\n"},
      {"whos-winner", "1\n" + multiplication_targets()},
      {"multiplication-game", multiplication_targets()}};
  for (const auto& [problem, input] : inputs) expect_agreement(problem, emitted(problem), input);
}

TEST(Emit, AliceClassesAgreeWithSolve) {
  std::string input = "1000000000000 999998409369\n932599670050 67400241741\n";
  for (int pair = 0; pair < 60 * 60; ++pair) input += fmt::format("{} {}\n", pair / 60, pair % 60);
  for (const auto& [problem, name] :
       {std::pair{"alice-game", "AliceGame"}, {"alice-game-easy", "AliceGameEasy"}}) {
    expect_agreement(problem,
                     emitted(problem) +
                         "#include <cstdio>\nint main() {\n"
                         "for (long long x, y; std::scanf(\"%lld %lld\", &x, &y) == 2;)\n"
                         "std::printf(\"%lld\\n\", " +
                         name + "().findMinimumValue(x, y));\n}\n",
                     input);
  }
}

TEST(Emit, FoldingClassesAgreeWithSolve) {
  for (const bool is_packed : {true, false}) {
    std::mt19937 random(2);
    const std::string characters = is_packed ? "0@cJ1w" : "01";
    std::string input;
    for (unsigned count = 0; count < 300; ++count) {
      const unsigned longest = is_packed ? 250 : 50;
      const auto rows = count < 2 ? longest : 1 + random() % 9;
      const auto columns = count < 2 ? longest : 1 + random() % 14;
      input += fmt::format("{} {}\n", rows, columns);
      for (unsigned row = 0; row < rows; ++row) {
        for (unsigned cell = 0; cell < columns; cell += is_packed ? 6 : 1)
          input += characters[count > 0 && random() % 6 == 0 ? random() % characters.size() : 0];
        input += '\n';
      }
    }
    const std::string problem = is_packed ? "board-folding" : "board-folding-div2";
    const std::string call =
        is_packed ? "BoardFolding().howMany(n, m, rows)" : "BoardFoldingDiv2().howMany(rows)";
    expect_agreement(problem,
                     emitted(problem) +
                         "#include <cstdio>\nint main() {\n"
                         "for (int n, m; std::scanf(\"%d %d\", &n, &m) == 2;) "
                         "{\nstd::vector<std::string> rows;\n"
                         "for (char row[99]; n > int(rows.size()) && std::scanf(\"%98s\", row) == "
                         "1;) rows.push_back(row);\n"
                         "std::printf(\"%d\\n\", " +
                         call + ");\n}\n}\n",
                     input);
  }
}

TEST(SlowEmit, CatalogueProgramsGiveTheKnownAnswers) {
  for (const std::string game :
       {"stick-game", "cutting-game", "kayles", "nim", "constrained-nim", "alice-and-brown"}) {
    SCOPED_TRACE(game);
    const Result result = run_referee({"emit", game});
    EXPECT_THAT(result.errors, HasSubstr("not the judge's"));
    EXPECT_THAT(result.output, HasSubstr("not the judge's"));
    const CompiledProgram program(result.output, {"-O1"});
    for (const char* size : {".small", ".large"}) {
      EXPECT_EQ(program.output_for(read_file(kGames + game + size + ".in")),
                read_file(kGames + game + size + ".ans"));
    }
  }
}

TEST(Emit, TheMultiplicationRulesGiveTheBuiltInAnswers) {
  const std::string rules =
      read_file(kGames + "multiplication-game.game") + "print \"Stan wins.\", \"Ollie wins.\"\n";
  const Result result = run_referee({"emit", "-e", rules});
  EXPECT_THAT(result.output, HasSubstr("Status: proved"));
  EXPECT_EQ(result.errors, "");
  expect_agreement("multiplication-game", result.output, multiplication_targets());
}

TEST(SlowEmit, ProgramsInAJudgesFormatPassCheck) {
  const Scratch folder;
  for (const std::string game : {"leetcode/1908", "cf/1681A", "atcoder/arc038_b"}) {
    const Result checked = run_referee({"check", game, folder.write("emitted.cpp", emitted(game))});
    EXPECT_EQ(checked.exit_code, 0) << game << checked.output << checked.errors;
  }
}

TEST(SlowEmit, SaysWhyThereIsNoProgram) {
  // The large moduli leave no short formula.
  const std::pair<const char*, const char*> refusals[] = {
      {"read n in 0..999; state x; start [n, 3]; move x - 1 if x * x % 101 % 3 > 0; move x + 1 if "
       "x * x % 103 % 5 == 0",
       "cycle"},
      {"read n in 0..3e4; state x = n, y = n; move x -= 1; move y -= 1 if (x xor y) % 7 > 0\n"
       "limit 0.1 s, 2048 MB; output count(wins((k, n)) for k in 0..n)",
       "would take at least"},
      {"cases one; read n in 0..1e12; state n; move n - k scoring n * n % 1009 for k in 1..2",
       "would take at least"},
      // The estimate leaves these open, so they are run.
      {"read n in 0..1e6; state n; move n - k scoring n * k % 1009 for k in 1..n; limit 0.2 s, 64 "
       "MB",
       "on a large input it takes longer than the judge's 0.2 s"},
      {"read n in 0..3e4; state x = n, y = n; move (x - 1, y + 1) scoring x * x % 1009; move x -= "
       "2\n"
       "move (x, y / 2) if y > x; move y -= 1; limit 20 s, 32 MB",
       "needs more than the judge's 32 MB"}};
  for (const auto& [rules, reason] : refusals) {
    const Result result = run_referee({"emit", "-e", rules, "--max-time", "30"});
    EXPECT_EQ(result.exit_code, 3) << rules;
    EXPECT_EQ(result.output, "");
    EXPECT_THAT(result.errors, HasSubstr(reason));
  }
}

}  // namespace
}  // namespace referee::testing
