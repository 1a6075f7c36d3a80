#include <gmock/gmock.h>

#include <random>
#include <thread>

#include "problems/games/catalogue.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/games/workbench.hpp"
#include "problems/samples.hpp"
#include "problems/solving.hpp"
#include "rules/parser.hpp"
#include "support/reading.hpp"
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
  std::erase_if(games, [](const auto& game) { return !game->info().examples.empty(); });
  EXPECT_GE(games.size(), 33U);
  for (const auto& game : games) {
    const std::string stem = kGameData + game->info().name + ".small";
    EXPECT_EQ(solved(*game, text::file_source(stem + ".in"), kStrict),
              text::read_text(text::file_source(stem + ".ans"), SIZE_MAX))
        << stem;
  }
}

TEST(SlowCatalogue, EveryProblemOfAJudgeGivesItsSamples) {
  int tried = 0;
  for (const auto& game : catalogue_games()) {
    if (game->info().has_own_format) continue;
    SCOPED_TRACE(game->info().name);
    EXPECT_THAT(game->rules()->warnings, ::testing::IsEmpty());
    ASSERT_FALSE(game->info().examples.empty());
    try_samples(*game, {.limits = {.seconds = 1}});
    for (const Example& example : game->info().examples)
      EXPECT_EQ(read_all(game->format(), source_of(example.input), format::Strictness::judge).error,
                "");
    ++tried;
  }
  EXPECT_GE(tried, 121);
}

TEST(Catalogue, NamesWithASlashHaveTheJudgesFormatAndOthersKeepOurs) {
  for (const char* name : {"cf/1373B", "CF/1373b", "codeforces/1373B", "cf-1373b"})
    EXPECT_EQ(find_problem(name)->info().name, "cf/1373B");
  EXPECT_EQ(solved("cses/1098", "2\n2\n4 8\n1\n5\n"), "second\nfirst\n");
  EXPECT_EQ(find_problem("cses-1730")->info().name, "nim");
  EXPECT_EQ(find_problem("poj/2299")->info().name, "ultra-quicksort");
  EXPECT_THAT(find_problem("euclid")->info().twins,
              ::testing::ElementsAre("hdu/1525", "poj/2348", "uva/10368"));
  for (const auto& game : catalogue_games()) {
    const ProblemInfo& info = game->info();
    if (!info.has_own_format || info.judges.empty() || info.judges[0].starts_with("Project Euler"))
      continue;
    EXPECT_FALSE(info.twins.empty()) << info.name;
  }
  EXPECT_THAT([] { std::ignore = find_problem("cf/1373Z"); },
              ::testing::ThrowsMessage<text::InputError>(HasSubstr("did you mean 'cf/1373B'")));
}

TEST(Workbench, CanBeCancelledFromAnotherThread) {
  const auto game = std::make_shared<const rules::Game>(
      rules::parse_game("state a[] = 1..40; move without(a, i) scoring a[i] for i in indices(a)"));
  std::stop_source stop;
  Workbench bench(game, {.limits = {.stop = stop.get_token()}});
  const format::Case asked;
  bench.take_case(asked);
  const std::jthread other([&] { stop.request_stop(); });
  EXPECT_THROW(std::ignore = bench.output(), rules::Cancelled);
}

TEST(GameProblem, TheWitnessOfAScoringGameHasItsValueAndTheMovesScore) {
  const std::string rules =
      "read x[3] in 0..9; state x[]; move x[1:] scoring x[0] if len(x) > 0; move x[:-1] scoring "
      "x[-1] if len(x) > 0";
  EXPECT_THAT(
      solved_rules(rules, "1 9 2", {.json = true}),
      HasSubstr(
          R"("answer":"-6","witness":{"winner":"second","outcome":"loss","method":"search","grundy":null,)"
          R"("move":{"from":"[1, 9, 2]","to":"[9, 2]","score":1},"value":-6,)"));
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
          R"({"winner":"first","outcome":"win","method":"search","grundy":2,"move":{"from":"3","to":"1"},"table":{"representation":"the state as written","loop":"search","compiled":false,"positions":6,"bytes":null}})"));
  EXPECT_THAT(solved_rules(nim, "2 2 0", {.json = true}, {.with_length = true}),
              HasSubstr(R"("length":4)"));
}

}  // namespace
}  // namespace referee::problems
