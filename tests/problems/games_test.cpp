#include <gmock/gmock.h>

#include <random>

#include "problems/games/catalogue.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/solving.hpp"
#include "text/decoder.hpp"

namespace referee::problems {
namespace {

using namespace referee::testing;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kGameData = REFEREE_SOURCE_DIR "/tests/games/";

std::string solved_rules(const std::string& rules, const std::string& input,
                         const SolveOptions& options = {}, const SolverOptions& solver = {}) {
  return solved(*game_problem(text::string_source("g", rules)), text::string_source("in", input),
                options, solver);
}

TEST(Catalogue, EveryGameGivesItsSmallAnswers) {
  Problems games = catalogue_games();
  games.push_back(find_problem(kGameData + "multiplication-game.game"));
  EXPECT_GE(games.size(), 33U);
  for (const auto& game : games) {
    const std::string stem = kGameData + game->info().name + ".small";
    EXPECT_EQ(solved(*game, text::file_source(stem + ".in"), kStrict),
              text::read_text(text::file_source(stem + ".ans"), SIZE_MAX))
        << stem;
  }
}

TEST(Catalogue, GamesKnowTheirJudges) {
  const auto euclid = find_problem("hdu-1525");
  EXPECT_EQ(euclid->info().title, "Euclid's Game");
  EXPECT_THAT(euclid->info().judges, ::testing::ElementsAre("UVa 10368", "POJ 2348", "HDU 1525"));
  EXPECT_TRUE(euclid->info().has_own_format);
}

TEST(Catalogue, OctalGamesAreTheClassics) {
  std::string heaps = "1000000000000000000\n";
  for (int heap = 0; heap < 200; ++heap) heaps += std::to_string(heap) + "\n";
  EXPECT_EQ(solved("octal:0.137", heaps), solved("dawson", heaps));
  EXPECT_EQ(solved("octal:.07", heaps), solved("paper-strip", heaps));
  EXPECT_THROW(std::ignore = find_problem("octal:0.8"), text::InputError);
}

TEST(MultiplicationRules, AgreeWithTheBuiltInSolver) {
  std::mt19937_64 random(847);
  std::string targets;
  for (int target = 2; target < 400; ++target) targets += std::to_string(target) + "\n";
  for (int trial = 0; trial < 100; ++trial)
    targets += std::to_string(2 + (random() >> (30 + trial % 25))) + "\n";
  for (const std::string name : {"whos-winner", "multiplication-game"}) {
    const std::string input = (name == "whos-winner" ? "1\n" : "") + targets;
    EXPECT_EQ(solved_rules(find_problem(name)->rules()->source.text, input), solved(name, input));
  }
}

TEST(GameProblem, FollowsItsReadAndPrintLines) {
  const std::string rules =
      "read n in 1..3; read n lines of l in 1..9, r in l..9; cases counted in 1..2; state x\n"
      "start [r[i] - l[i] for i in 0..n - 1]; move x - 1; print \"#{case}: A\", \"#{case}: B\"";
  EXPECT_EQ(solved_rules(rules, "2\n1\n1 2\n2\n1 2\n4 7\n", kStrict), "#1: A\n#2: B\n");
  EXPECT_THAT(solved_rules(rules, "1\n2\n1 2\n4 3\n", kStrict),
              StartsWith("bad: in:4:3: found '3', expected value 2 of r in 4..9"));
  EXPECT_THAT(solved_rules(rules, "1\n1\n4 3\n"),
              StartsWith("bad: in:2:1: found the opening position -1"));
  EXPECT_EQ(solved_rules("state n; start 3; move n - 1", ""), "First\n");
}

TEST(GameProblem, ALimitKeepsEarlierAnswersAndNamesTheCase) {
  EXPECT_THAT(
      solved_rules("state n; move n + 1 if n > 5", "1\n6\n", {}, {.limits = {.seconds = 0.05}}),
      StartsWith("Second\nlimit: in:2:1: no answer within the time limit"));
}

TEST(GameProblem, TheWitnessHasTheValueAMoveAndOnRequestTheLength) {
  const std::string nim = "read heaps[3] in 0..9; state x; start heaps; move x - k for k in 1..x";
  EXPECT_THAT(
      solved_rules(nim, "3 4 5", {.json = true}),
      HasSubstr(
          R"({"winner":"first","outcome":"win","method":"search","grundy":2,"move":{"from":"3","to":"1"}})"));
  EXPECT_THAT(solved_rules(nim, "2 2 0", {.json = true}, {.with_length = true}),
              HasSubstr(R"("length":4)"));
}

}  // namespace
}  // namespace referee::problems
