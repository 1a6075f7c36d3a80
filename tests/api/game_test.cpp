#include "referee/game.hpp"

#include <gmock/gmock.h>

#include <future>
#include <thread>

namespace referee {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

constexpr const char* kTakeAway = "state n; move n - k for k in {1, 3, 4}";
constexpr const char* kEnds =
    "read n in 1..50; read x[n] in -1e9..1e9; state signed x[]\n"
    "move x[1:] scoring x[0] if len(x) > 0; move x[:-1] scoring x[-1] if len(x) > 0\n"
    "first maximizes first_score";
// It has no formula, and play goes through every number below the first.
constexpr const char* kEndless = "state n; move n - k scoring n * n % 1009 for k in 1..2";

auto is_mistake(const std::string& words) {
  return ThrowsMessage<std::invalid_argument>(HasSubstr(words));
}

TEST(Api, AnswersInputsAndPositions) {
  const Game game = Game::parse(kTakeAway);
  EXPECT_EQ(game.solve("7 8"), "Second\nFirst\n");
  EXPECT_EQ(game.outcome({{"n", 1'000'000'000'000'000'000}}), Outcome::win);
  EXPECT_EQ(game.outcome({{"n", mpz_class(7) << 100}}), Outcome::loss);
  EXPECT_EQ(game.grundy({{"n", 6}}), 2);
  EXPECT_THAT(game.explain("9").text, StartsWith("Case 1: Second\n"));
  EXPECT_THAT(game.table().svg, StartsWith("<svg"));
  EXPECT_EQ(Game::parse("state n; move (n + 1) % 3").outcome({{"n", 0}}), Outcome::draw);
  EXPECT_EQ(Game::load("whos-winner").solve("162"), "Nic wins.\n");
}

TEST(Api, TakesListsTextsAndParts) {
  EXPECT_EQ(Game::parse(kEnds).value({{"x", {4, 5, 1, 3}}}), 8);
  EXPECT_EQ(Game::parse(kEnds).value({{"x", {-4}}}), -4);
  const Game nim = Game::load("cses/1730");
  EXPECT_EQ(nim.grundy({{"heaps", std::vector{3, 4, 5}}}), 2);
  EXPECT_EQ(nim.grundy({{"x", 6}}), 6);
  EXPECT_EQ(nim.grundy({{"heaps", {1'000'000'000, 1}}}), 1'000'000'001);
  EXPECT_EQ(Game::load("cf/1373B").outcome({{"s", "0011"}}), Outcome::loss);
  EXPECT_EQ(
      Game::parse("read n in 1..9; read a[n] in 1..9; state sorted b[] = a; win if b[0] == 1\n"
                  "move b[1:] if b[0] == 9")
          .outcome({{"b", {2, 1}}}),
      Outcome::win);
  const Game board = Game::parse(
      "read h in 1..3, w in 1..3; read h lines of g[w] in \".#\"; state g[][]\n"
      "move g[i][j] = '#' for i in 0..h - 1 for j in 0..w - 1 if g[i][j] == '.'");
  EXPECT_EQ(board.outcome({{"g", {"..", ".#"}}}), Outcome::win);
  EXPECT_EQ(board.outcome({{"g", {{'.', '#'}, {'.', '#'}}}}), Outcome::loss);
  EXPECT_THAT([&] { return board.outcome({{"g", {"..", "."}}}); },
              is_mistake("a row of 'g' has 1"));
}

TEST(Api, NeverMakesUpAValue) {
  const Game game = Game::parse("read n in 1..99, k in 1..9; state n; move n - j for j in 1..k");
  EXPECT_EQ(game.outcome({{"n", 8}, {"k", 3}}), Outcome::loss);
  EXPECT_EQ(game.outcome({{"n", 8}, {"k", 4}}), Outcome::win);
  EXPECT_THAT([&] { return game.outcome({{"n", 8}}); }, is_mistake("give a value for 'k'"));
  EXPECT_THAT([&] { return game.outcome({{"m", 8}}); }, is_mistake("no value named 'm'"));
  EXPECT_THAT([&] { return game.outcome({{"n", "8"}, {"k", 1}}); }, is_mistake("a number"));
  EXPECT_THAT([&] { return game.outcome({{"n", -8}, {"k", 1}}); }, is_mistake("negative"));
  EXPECT_THAT([&] { return game.value({{"n", 8}, {"k", 1}}); }, is_mistake("scoring game"));
  EXPECT_THROW(std::ignore = game.outcome({{"n", mpz_class(1) << 127}, {"k", 1}}), LimitReached);
  const Game ends = Game::parse(kEnds);
  EXPECT_THAT([&] { return ends.value({{"n", 3}, {"x", {1, 2}}}); }, is_mistake("length is 3"));
  EXPECT_THAT([&] { return ends.grundy({{"x", {1, 2}}}); }, is_mistake("no Grundy value"));
  EXPECT_THAT([] { return Game::load("cses/1730").grundy({{"x", -1}}); }, is_mistake("negative"));
}

TEST(Api, MistakesHaveTheCommandsMessages) {
  EXPECT_THAT([] { return Game::parse("state heap; move haep - 1"); },
              is_mistake("<rules>:1:18: 'haep' is not defined"));
  EXPECT_THAT([] { return Game::load("wythof"); }, is_mistake("did you mean 'wythoff'"));
  EXPECT_THAT([] { return Game::parse(kTakeAway).solve("7\nx"); }, is_mistake("<input>:2:1:"));
  const Game wrong = Game::parse(std::string(kTakeAway) + R"(; sample "7" gives "First")");
  EXPECT_THAT([&] { return wrong.analyze(); }, is_mistake("sample's output"));
  EXPECT_THAT([&] { return wrong.emit(); }, is_mistake("sample's output"));
}

TEST(Api, AnalysesAndEmits) {
  const Game game = Game::parse(kTakeAway);
  const Finding found = game.analyze();
  EXPECT_EQ(found.status, Finding::Status::proved);
  EXPECT_EQ(found.formula, "n % 7 in {0, 2}");
  EXPECT_THAT(found.picture.svg, HasSubstr(found.formula));
  EXPECT_THAT(game.emit().source, HasSubstr("int main"));
}

TEST(Api, KeepsToItsBudgetAndCarriesOn) {
  const Game game = Game::parse(kEndless);
  const Position far{{"n", 1'000'000'000'000}};
  EXPECT_THROW(std::ignore = game.value(far, {.seconds = 0.2}), LimitReached);
  std::stop_source stop;
  const Budget budget{.seconds = 1e6, .stop = stop.get_token()};
  // One works, and the other waits for its turn.
  auto one = std::async(std::launch::async, [&] { return game.value(far, budget); });
  auto other = std::async(std::launch::async, [&] { return game.value(far, budget); });
  std::this_thread::sleep_for(std::chrono::milliseconds(100));
  stop.request_stop();
  EXPECT_THROW(one.get(), Cancelled);
  EXPECT_THROW(other.get(), Cancelled);
  EXPECT_EQ(game.value({{"n", 2}}, {.seconds = 1e6}), 4);
}

}  // namespace
}  // namespace referee
