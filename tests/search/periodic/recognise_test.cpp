#include <gtest/gtest.h>

#include "rules/parser.hpp"
#include "search/engine.hpp"
#include "search/periodic/recognise.hpp"
#include "support/random_rules.hpp"

namespace referee::search {
namespace {

const format::Case kAnyHeap{{Int128{0}}};

/// The octal code, "subtraction", or "" where the rules are neither.
std::string recognised(const std::string& moves) {
  const rules::Game game = rules::parse_game("state n; " + moves);
  rules::Budget budget;
  rules::MoveGenerator generator(game, budget);
  generator.bind(kAnyHeap);
  if (recognise_subtraction(generator)) return "subtraction";
  const auto code = recognise_octal(generator);
  if (!code) return "";
  std::string text;
  for (const int digit : code->digits) text += std::to_string(digit) + (text.empty() ? "." : "");
  return text + (code->unequal_heaps ? " unequal" : "");
}

TEST(Recognise, GamesAsPeopleWriteThem) {
  for (const auto& [moves, name] : std::vector<std::pair<std::string, std::string>>{
           {"move n - k for k in {1, 3, 4}", "subtraction"},
           {"move n - k for k in 1..min(n, 1e6)", "subtraction"},
           {"move n - k * k for k in 1..9 if k * k <= n; move n - 700 if n >= 700", "subtraction"},
           {"move [a, n - k - a] for k in 1..2 for a in 0..n", "0.77"},
           {"move [a, n - k - a] for k in {1, 2} for a in 0..(n - k) / 2", "0.77"},
           {"move [a, n - a - k] for a in 0..n for k in 1..2 if a + k <= n", "0.77"},
           {"move [a, n - 2 - a] for a in 0..n - 2", "0.07"},
           {"move [max(i - 1, 0), max(n - i - 2, 0)] for i in 0..n - 1", "0.137"},
           {"move [a, n - a] for a in 1..n - 1 if a != n - a", "4. unequal"},
           {"move n - 1 if n > 1; move 0 if n == 2", "0.21"}}) {
    EXPECT_EQ(recognised(moves), name) << moves;
  }
}

TEST(Recognise, NothingThatOnlyStartsLikeOne) {
  for (const char* moves :
       {"move n - 1; move n - 2 if n > 100", "move n - 1; move n - 2 if n > 1e6",
        "move n - 1; move 0 if n == 5000", "move n - k for k in 1..3 if n % 1000 != 999",
        "move n - k for k in 1..n", "move n - 1; move n - 1e35",
        "move n - k for k in 1..3 + n / 1e6", "move n - k for k in 0..3",
        "move n - 1; lose if n == 1e9", "move [a, n - 1 - a] for a in 0..min(n, 150)",
        "move [a, n - 1 - a] for a in 0..n if a != 140",
        "move [a, n - 1 - a] for a in 0..n if a < 500 or a > 500",
        "move [a, n - 1 - a] for a in 0..n / 3", "first move n - 1"}) {
    EXPECT_EQ(recognised(moves), "") << moves;
  }
}

TEST(Recognise, FastPathsAgreeWithTheGeneralSearch) {
  std::mt19937 random(77);
  int fast_games = 0;
  for (int trial = 0; trial < 150; ++trial) {
    std::string rules = "state n";
    for (auto moves = 1 + random() % 3; moves > 0; --moves) {
      rules += "; move " + referee::testing::random_choice(
                               {"n - k for k in #..@", "n - 2 * k for k in 1..@", "n - # if n > #",
                                "[] if n == #", "[a, n - # - a] for a in 0..n",
                                "[a, n - # - a] for a in # / 3..(n - #) / 2",
                                "[a, n - 2 - a] for a in 1..n - #",
                                "[a, n - 1 - a] for a in 1..n - 2 if 2 * a <= n - #",
                                "[max(a - #, 0), max(n - a - #, 0)] for a in 0..n - 1"},
                               random);
    }
    const rules::Game game = rules::parse_game(
        rules + (trial % 8 == 0 && rules.find('[') == std::string::npos ? "; misere" : ""));
    rules::Budget budget;
    Engine fast(game, budget);
    Engine general(game, budget, {.use_fast_paths = false});
    fast.bind(kAnyHeap);
    general.bind(kAnyHeap);
    fast_games += fast.heap_sequence() != nullptr ? 1 : 0;
    for (Int128 heap = 0; heap < 500; ++heap) {
      const Position position = position_of({&heap, 1});
      ASSERT_EQ(fast.grundy_value(position.parts), general.grundy_value(position.parts)) << rules;
      ASSERT_EQ(fast.outcome(position), general.outcome(position)) << rules;
    }
  }
  EXPECT_GT(fast_games, 50);
}

}  // namespace
}  // namespace referee::search
