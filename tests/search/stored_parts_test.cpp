// Parts with lists are stored, queued and listed lazily. The same games over integers are not.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <map>
#include <regex>

#include "rules/parser.hpp"
#include "search/engine.hpp"
#include "support/random_rules.hpp"

namespace referee::search {
namespace {

using referee::testing::random_choice;

TEST(PartStore, NumbersEqualValuesAlikeAndGivesThemBack) {
  std::mt19937_64 random(3);
  rules::Budget budget;
  rules::PartStore store(budget);
  rules::PartKeys keys(budget);
  rules::Arena arena(budget);
  std::map<std::vector<Int128>, std::size_t> numbers;
  for (int trial = 0; trial < 60'000; ++trial) {
    std::vector<Int128> items(random() % 7);
    // Values on both sides of the bound of each size of cell.
    const Int128 edge = (Int128{1} << ((8 << random() % 5) - 2)) - 1;
    for (Int128& item : items)
      item = std::array{
          Int128{0}, Int128{1}, edge, 2 * edge + 1, -2 * edge - 2, edge / 2}[random() % 6];
    if (!items.empty() && edge < INT64_MAX && trial % 3 == 0) items.back() = 2 * edge + 2;
    keys.truncate(0);
    ASSERT_EQ(keys.add(rules::packed(items), 1),
              std::ranges::any_of(items, [](Int128 item) { return item < 0; }));
    keys.finish_key();
    const rules::PartKey key = keys.between(0, keys.size());
    const std::size_t number = store.number_of(key, rules::PartStore::hash_of(key));
    ASSERT_EQ(number, numbers.try_emplace(items, numbers.size()).first->second);
    const char* bytes = store.key_of(number);
    arena.clear();
    ASSERT_TRUE(std::ranges::equal(rules::unpacked(rules::PartKeys::take(bytes, 1, arena)), items));
  }
  EXPECT_TRUE(store.outgrows_cache());
}

std::string random_moves(bool scores, std::mt19937& random) {
  std::string moves;
  for (auto left = 2 + random() % 2; left > 0; --left) {
    moves +=
        random_choice({"", "", "", "first ", "second "}, random) + "move " +
        random_choice({"x -= k", "y -= k", "x -= 2 * k - 1", "y -= 2 * k - 1", "x -= k, y -= #"},
                      random);
    if (scores) moves += random_choice({" scoring (x * k + y) % 7", " scoring k again"}, random);
    moves +=
        random_choice({" for k in 1..#", " for k in 1..20", " for k in 1..9 if (x + k) % 3 > 0"},
                      random) +
        "\n";
  }
  if (scores) return moves;
  return moves +
         random_choice({"", "misere", "draw if x * y == 1@", "move x += 1 if x % 50 == #"}, random);
}

TEST(StoredParts, PlayAsTheSameGameOverIntegersDoes) {
  std::mt19937 random(11);
  for (int trial = 0; trial < 30; ++trial) {
    const std::string moves = random_moves(trial % 3 == 0, random);
    SCOPED_TRACE(moves);
    const std::string reads = "read p in 0..200, q in 0..200\n";
    const rules::Game plain =
        rules::parse_game(fmt::format("{}state x = p, y = q\n{}", reads, moves));
    const rules::Game stored = rules::parse_game(
        reads + "state a[] = [p, q, 1e9, 1e9]\n" +
        std::regex_replace(std::regex_replace(moves, std::regex(R"(\bx\b)"), "a[0]"),
                           std::regex(R"(\by\b)"), "a[1]"));
    rules::Budget budget;
    Engine expected(plain, budget);
    Engine engine(stored, budget);
    for (int cases = 0; cases < 60; ++cases) {
      const format::Case inputs{{Int128{random() % 130}, Int128{random() % 130}}};
      expected.bind(inputs);
      engine.bind(inputs);
      ASSERT_EQ(engine.outcome(engine.opening()), expected.outcome(expected.opening()));
      if (plain.objective) {
        ASSERT_TRUE(engine.value(engine.opening()) == expected.value(expected.opening()));
      }
    }
  }
}

}  // namespace
}  // namespace referee::search
