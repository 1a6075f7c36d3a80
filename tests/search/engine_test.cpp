#include <gmock/gmock.h>

#include <map>
#include <random>

#include "rules/parser.hpp"
#include "search/engine.hpp"
#include "search/position_table.hpp"

namespace referee::search {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr std::uint64_t kMegabyte = 1 << 20;
constexpr Int128 kQuintillion = 1'000'000'000'000'000'000;

/// The opener's outcome, or the message of the failure.
std::string solved(const std::string& rules, const std::vector<Int128>& inputs,
                   const rules::Limits& limits = {}, const EngineOptions& options = {}) {
  const rules::Game game = rules::parse_game(rules, "g");
  rules::Budget budget(limits);
  Engine engine(game, budget, options);
  const format::Case asked{{inputs.begin(), inputs.end()}};
  try {
    engine.bind(asked);
    return name_of(engine.outcome(engine.opening()));
  } catch (const text::InputError& error) {
    return std::string("bad: ") + error.what();
  } catch (const text::LimitError& error) {
    return std::string("limit: ") + error.what();
  }
}

TEST(SlowEngine, AGameTenMillionMovesDeepNeedsNoStack) {
  EXPECT_EQ(solved("state n; move n - 1; lose if n == 1", {10'000'001}), "loss");
  EXPECT_EQ(solved("state n; start [300001, 2]; move n - 1 if n != 1e9", {}), "win");
}

TEST(Engine, FindsACycleLongerThanItsStack) {
  // A small memory limit makes the stack short.
  EXPECT_EQ(solved("state n; move (n + 1) % 200001", {0}, {.bytes = 256 * kMegabyte}), "draw");
}

TEST(Engine, AnswersAnEndlessGameOnlyWhereAFinitePartDecidesIt) {
  for (const std::string endless : {"n + 9", "n * 2"}) {
    const std::string rules = "state n; move n - 1 if n < 4; move " + endless + " if n > 2";
    EXPECT_EQ(solved(rules, {3}), "win");
    EXPECT_EQ(solved(rules + "; start [3, 0]", {}), "win");
    EXPECT_THAT(solved(rules, {4}, {.bytes = 32 * kMegabyte}), StartsWith("limit: "));
  }
  // The way out of the cycle only loses, so its endless side does not matter.
  EXPECT_EQ(solved("state n; move 3 - n if n in 1..2; move 5 if n == 1; move 0 if n == 5; move n + "
                   "1 if n >= 5",
                   {1}),
            "draw");
}

TEST(Engine, SaysWhatItHadReachedAtALimit) {
  const std::string endless = "state a, b; move (a + 1, b); move (a, b + 1)";
  EXPECT_THAT(solved(endless, {0, 0}, {.seconds = 0.05}),
              HasSubstr("time limit of 0.05 s (--max-time); reached "));
  EXPECT_THAT(solved("state n; move n + 1000003", {0}, {.bytes = 16 * kMegabyte}),
              HasSubstr("memory limit of 16 MB"));
  EXPECT_THAT(solved("state n; move n * n", {2}),
              HasSubstr("g:1:17: a value is too large to hold"));
  EXPECT_THAT(solved("state n; move 0 if all(k > 0 for k in 1..1e30)", {1}, {.seconds = 0.05}),
              HasSubstr("time limit"));
}

TEST(Engine, AFaultInTheRulesNamesThePosition) {
  EXPECT_THAT(solved("state a, b; move (a - 1, 6 / (a - 2))", {3, 9}),
              StartsWith("bad: g:1:28: division by zero at a = 2, b = 6"));
  EXPECT_THAT(solved("state n; move n - 1", {-1}),
              StartsWith("bad: found the opening position -1"));
}

TEST(Engine, HugeRangesAndRepeatsCostNothing) {
  const rules::Limits quick{.seconds = 20};
  EXPECT_EQ(solved("state x, y; move (x - k, y) for k in 2..1e30", {3, 0}, quick), "win");
  EXPECT_EQ(solved("state x; move x - k * k for k in 1..1e18", {5}, quick), "loss");
  EXPECT_EQ(solved("state x; move x - 2 ** k for k in 0..1e9", {9}, quick), "loss");
  EXPECT_EQ(solved("state x; move x - i - j for i in 1..1e9 for j in 1..1e9 if gcd(i, j) == 1", {1},
                   quick),
            "loss");
  EXPECT_EQ(solved("state x; move x - 1; move [x / 2 for i in 1..1e18 + 1] if x > 0 and x % 2 == 0",
                   {6}, quick),
            "win");
}

TEST(Engine, PeriodicGamesAnswerAnyHeap) {
  EXPECT_EQ(solved("state n; move n - k for k in {1, 3, 4}", {kQuintillion * 7 + 2}), "loss");
  EXPECT_EQ(solved("state n; move n - k for k in 1..3; misere", {kQuintillion + 1}), "loss");
  EXPECT_EQ(solved("state n; move [a, n - 2 - a] for a in 0..n", {kQuintillion * 34 + 5}), "loss");
  EXPECT_EQ(solved("state n; move n - k for k in {1e17, 3e17}", {kQuintillion}), "loss");
}

TEST(Engine, WarnsOnceOfAMoveThatChangesNothing) {
  for (const char* rules :
       {"state n\nmove n - d for d in digits(n)", "state n\nmove [a, n - a] for a in 0..n",
        "state n\nmove n - k for k in 0..30"}) {
    std::vector<std::string> warnings;
    solved(rules, {20}, {.seconds = 0.05},
           {.warn = [&](const std::string& message) { warnings.push_back(message); }});
    EXPECT_THAT(warnings, ::testing::ElementsAre(StartsWith("g:2:1: warning: from "))) << rules;
  }
}

TEST(Engine, SharesWorkBetweenCasesWithTheSameConstants) {
  const rules::Game game = rules::parse_game(
      "read n in 0..9, k in 0..9; state n; move n - d for d in 1..k if gcd(d, n) == 1");
  rules::Budget budget;
  Engine engine(game, budget);
  std::vector<std::uint64_t> steps;
  for (const int k : {30, 31, 30}) {
    const format::Case asked{{Int128{5000}, Int128{k}}};
    const std::uint64_t before = budget.steps_spent();
    engine.bind(asked);
    std::ignore = engine.outcome(engine.opening());
    steps.push_back(budget.steps_spent() - before);
  }
  EXPECT_GT(steps[1], 5000U);
  EXPECT_EQ(steps[2], 0U);
}

TEST(PositionTable, MatchesAMapWhileItTurnsDense) {
  std::mt19937 random(5);
  for (const std::size_t width : {1, 2, 3, 9}) {
    rules::Budget budget;
    PositionTable<std::uint32_t> table(width, budget);
    std::map<std::vector<Int128>, std::uint32_t> expected;
    for (std::uint32_t step = 1; step < 20'000; ++step) {
      std::vector<Int128> key(width);
      for (Int128& value : key) value = random() % (width < 4 ? 2 + step / 300 : 2);
      key[0] = step > 19'000 ? Int128{1} << random() % 120 : random() % (1 + step / 40);
      ASSERT_EQ(table.get(key.data()), expected[key]);
      table.set(key.data(), expected[key] = step);
    }
    for (const auto& [key, value] : expected) ASSERT_EQ(table.get(key.data()), value);
    EXPECT_GT(table.dense_bytes(), 0U) << width;
  }
}

TEST(PositionTable, ADenseTableOfOutcomesTakesAByteForEachPosition) {
  rules::Budget budget;
  PositionTable<std::uint8_t> table(1, budget);
  for (Int128 heap = 99'999; heap >= 0; --heap) table.set(&heap, 1);
  EXPECT_EQ(table.dense_bytes(), 100'000U);
}

}  // namespace
}  // namespace referee::search
