#include <gmock/gmock.h>

#include "patterns/by_automata.hpp"
#include "support/proved_findings.hpp"
#include "support/random_formula_games.hpp"
#include "support/second_opinions.hpp"

namespace referee::patterns {
namespace {

const std::string kWord = "read s[1..1e5] in \"ab\"; state s[]; ";
const std::string kSwaps =
    kWord + "move s[i] = 'a', s[i + 1] = 'b' for i in indices(s) if s[i:i + 2] == \"ba\"";

std::optional<Finding> lost_words(const std::string& rules) {
  rules::Budget budget({.seconds = referee::testing::kTimeForProofs});
  return find_lost_words(rules::parse_game(rules), {}, Persistence::brief, budget);
}

TEST(WordProof, TellsTheParityOfTheInversionsOfALongWord) {
  const Finding finding = lost_words(kSwaps).value();
  rules::Budget budget;
  PointFunction loses(*finding.game, finding.formula, budget);
  std::mt19937 random(1);
  for (int round = 0; round < 20; ++round) {
    std::string word(1000 + round, 0);
    int heads = 0;
    int inversions = 0;
    for (char& letter : word) {
      letter = random() % 2 == 0 ? 'a' : 'b';
      heads += letter == 'b' ? 1 : 0;
      inversions += letter == 'a' ? heads : 0;
    }
    EXPECT_EQ(loses.at({{word}}, {}), inversions % 2 == 0 ? 1 : 0);
  }
}

TEST(WordProof, MonaConfirmsIt) {
  EXPECT_EQ(referee::testing::mona_says(lost_words(kSwaps).value().mona), "Formula is valid");
}

TEST(WordProof, RefusesFarMovesEndlessPlayAndFaults) {
  for (const char* more :
       {"; move s[1:] if len(s) > 9e4", "; move s[i] = 'a' for i in indices(s) if i == 70000",
        "; move s[0] = 'b', s[1] = 'a' if s[0:2] == \"ab\"", "; move s[0] = 'a' if len(s) > 5",
        "; move s[i] = 'a' for i in where(s, 'b') if s[i + 1] == 'b'", "; draw if len(s) == 3"})
    EXPECT_FALSE(lost_words(kSwaps + more)) << more;
}

TEST(SlowWordProof, WhatIsProvedOfRandomGamesAgreesWithSearch) {
  using referee::testing::random_choice;
  std::mt19937 random(3);
  int proved = 0;
  for (int round = 0; round < 30; ++round) {
    std::string rules = "read s[1..1e5] in " +
                        random_choice({"\"ab\"", "\"ab\"", "\"ab\"", "\"abc\""}, random) +
                        "; state s[]";
    for (int moves = 1 + round % 2; moves > 0; --moves) {
      rules +=
          "; " + random_choice({"", "", "", "first "}, random) + "move " +
          random_choice(
              {"s[1:] if len(s) > 0", "s[#:] if len(s) > 6 and s[1] == 'a'",
               "s[:-1] if len(s) > 0 and s[-1] == 'b'", "s[:-2] if len(s) > 1",
               "s[i] = 'a' for i in where(s, 'b') if i == 0 or s[i - 1] == 'a'",
               "s[i] = 'a' for i in where(s, 'b') if i > 1 and i < len(s) - 1",
               "s[i] = 'a', s[i - 1] = 'b' for i in 1..len(s) - 1 if s[i - 1:i + 1] == \"ab\"",
               "s[i] = 'a', s[i - 1] = c for i in 1..len(s) - 1 if s[i] == 'b' for c in \"ab\"",
               "without(s, i) for i in 0..len(s) - 2 if s[i] == s[i + 1]",
               "s[:i] + s[i + 2:] for i in indices(s) if s[i:i + 2] == \"bb\""},
              random);
    }
    rules += random_choice({"", "", "; misere", "; win if len(s) == 2"}, random);
    const std::optional<Finding> finding = lost_words(rules);
    if (!finding) continue;
    ++proved;
    EXPECT_EQ(referee::testing::compare_with_search(finding->game, {*finding}, 300'000).wrong_at,
              std::nullopt)
        << rules;
  }
  EXPECT_GT(proved, 10);
}

}  // namespace
}  // namespace referee::patterns
