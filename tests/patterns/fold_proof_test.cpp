#include <gmock/gmock.h>

#include "support/proved_findings.hpp"
#include "support/random_formula_games.hpp"
#include "support/second_opinions.hpp"

namespace referee::patterns {
namespace {

using referee::testing::cvc5_confirms;
using referee::testing::put_to_provers;

const std::string kList = "read n in 1..2e5; read a[n] in 0..1e9; state a[]; ";
const std::string kListNim = kList + "move a[i] -= k for i in indices(a) for k in 1..a[i]";
const std::string kStaircase =
    kList + "move a[i] -= k, a[i - 1] += k for i in 1..n - 1 for k in 1..a[i]";
const std::string kPairs =
    "read s[1..1e5] in \"01\"; state s[]; move without(s, i, i + 1) for i in 0..len(s) - 2 if s[i] "
    "!= s[i + 1]";
const std::string kFewerIsEven =
    "min(count(c == '0' for c in s), count(c == '1' for c in s)) % 2 == 0";
const std::string kOneByOne = kList + "move a[i] -= 1 for i in indices(a)";

const std::string kSegments =
    kList +
    "first move a[:i] + a[j:] for j in 1..len(a) for i in 0..j - 1 if sum(a[i:j]) % 2 == 1; "
    "second move a[:i] + a[j:] for j in 1..len(a) for i in 0..j - 1 if sum(a[i:j]) % 2 == 0";
const std::string kAllAreEven = "all(x % 2 == 0 for x in a)";
const std::string kLastItem =
    kList +
    "first maximizes a[0]; move a[:i] + a[i + k:] for k in 1..len(a) - 1 for i in 0..len(a) - k";
const std::string kDuel =
    "read n in 1..99, m in 1..99; read a[n] in 1..1e9; read b[m] in 1..1e9; state a[], b[]; "
    "draw if sum(a) + sum(b) == 0; first wins if sum(b) == 0; second wins if sum(a) == 0; "
    "move a[i] -= min(a[i], b[j]), b[j] -= min(a[i], b[j]) for i in indices(a) if a[i] > 0 "
    "for j in indices(b) if b[j] > 0";

bool is_proved(const std::string& rules, const std::string& formula,
               Subject subject = Subject::losing) {
  return put_to_provers(rules, formula, subject).proof.has_value();
}

TEST(FoldProof, Cvc5ConfirmsProofsOfSumsCountsAndXors) {
  for (const auto& [rules, formula] :
       std::vector<std::pair<std::string, std::string>>{{kOneByOne, "sum(a) % 2 == 0"},
                                                        {kPairs, kFewerIsEven},
                                                        {kListNim, "xor(a) == 0"},
                                                        {kSegments, kAllAreEven}}) {
    const Finding finding = put_to_provers(rules, formula);
    EXPECT_THAT(finding.evidence, ::testing::HasSubstr("folds")) << rules;
    EXPECT_TRUE(cvc5_confirms(finding.smt2)) << rules;
  }
}

TEST(FoldProof, Cvc5RefusesACorruptedProof) {
  std::string script = put_to_provers(kOneByOne, "sum(a) % 2 == 0").smt2;
  const std::size_t remainder = script.find(" 2)", script.find("(mod ", script.find("says lost")));
  ASSERT_NE(remainder, std::string::npos);
  EXPECT_TRUE(referee::testing::cvc5_refutes(script.replace(remainder, 2, " 3")));
}

TEST(FoldProof, TakesTurnsSegmentsScoresDrawsAndTwoLists) {
  EXPECT_TRUE(is_proved(kLastItem, "max(a[0], a[-1])", Subject::value));
  EXPECT_FALSE(is_proved(kLastItem, "max(a)", Subject::value));
  EXPECT_FALSE(is_proved(kLastItem, "n == 77777 ? a[0] : max(a[0], a[-1])", Subject::value));
  EXPECT_TRUE(is_proved(kDuel, "sum(a) - sum(b)", Subject::outcome));
  EXPECT_FALSE(is_proved(kDuel, "sum(a) <= sum(b)")) << "a draw is neither";
  EXPECT_FALSE(is_proved(kSegments, "sum(a) % 2 == 0"));
  EXPECT_FALSE(is_proved(kSegments + "; second move a[1:] if len(a) == 99999", kAllAreEven));
}

TEST(FoldProof, DoesNotTakeTheEndsOfWhatIsReadForThoseOfTheSortedList) {
  const std::string play = " a[]; end if len(a) > 0; move a[1:]; first maximizes a[0]";
  const std::string read = "read n in 1..99; read a[n] in 0..1e9; state";
  EXPECT_TRUE(is_proved(read + play, "a[0]", Subject::value));
  EXPECT_FALSE(is_proved(read + " sorted" + play, "a[0]", Subject::value));
}

TEST(SlowFoldProof, FindsWhatHoldsOfANumberThatStartsAtZero) {
  const rules::Game game = rules::parse_game(
      "read n in 1..1e5; read a[n] in 0..1e9; state sorted a[], taken = 0; "
      "move a = without(a, i), taken += a[i] for i in indices(a); "
      "win if len(a) == 0 and taken % 2 == 1");
  rules::Budget budget({.seconds = referee::testing::kTimeForProofs});
  const Finding finding =
      find_pattern(game, {}, budget, {.seconds = referee::testing::kTimeForProofs});
  ASSERT_EQ(finding.status, Status::proved);
  EXPECT_EQ(referee::testing::compare_with_search(finding.game, {finding}, 300'000).wrong_at,
            std::nullopt);
}

TEST(SlowFoldProof, ProvesMiserePlayStaircasesAndEndings) {
  EXPECT_TRUE(is_proved(kListNim + "; misere", "xor(a) == (all(x <= 1 for x in a) ? 1 : 0)"));
  EXPECT_TRUE(is_proved(
      "read n in 1..99; read a[n] in 0..1e9; state x; start a; move x - k for k in 1..x; misere",
      "(max(a) > 1) == (xor(a) == 0)"));
  EXPECT_TRUE(is_proved(kStaircase, "xor(a[i] for i in indices(a) if i % 2 == 1) == 0"));
  EXPECT_TRUE(is_proved(kList + "win if xor(a) == 0; move without(a, i) for i in indices(a)",
                        "xor(a) != 0 and n % 2 == 1"));
}

TEST(SlowFoldProof, RefusesWrongFormulasOfBits) {
  EXPECT_FALSE(is_proved(kListNim + "; misere", "xor(a) == 0"));
  EXPECT_FALSE(is_proved(kListNim, "xor(a) == 0 or xor(a) == 999999937"));
  EXPECT_FALSE(is_proved(kListNim + "; move a[i] -= 8, a[i - 1] -= 8 if n > 1e5 for i in 1..n - 1",
                         "xor(a) == 0"));
  EXPECT_FALSE(is_proved(kStaircase, "xor(a[i] for i in indices(a) if i % 2 == 0) == 0"));
}

TEST(FoldProof, RefusesAMoveThatExistsOnlyFarAway) {
  const std::string even = "sum(a) % 2 == 0";
  for (const char* more :
       {"move a[i] -= 2 if n > 1e5 for i in indices(a)",
        "move a[i] -= 2 for i in indices(a) if a[i] == 987654321",
        "move a[i] -= 2 for i in indices(a) if i == 150000", "win if sum(a) == 1e13"})
    EXPECT_FALSE(is_proved(kOneByOne + "; " + more, even)) << more;
  EXPECT_FALSE(is_proved(kOneByOne + " if i != 150000", even));
  EXPECT_FALSE(is_proved(kPairs + " if len(s) < 9e4", kFewerIsEven));
}

TEST(FoldProof, RefusesAFormulaAlteredAtOneLargeValue) {
  EXPECT_FALSE(is_proved(kOneByOne, "sum(a) % 2 == 0 and sum(a) != 1e13"));
  EXPECT_FALSE(is_proved(kOneByOne, "sum(a) % 2 == 0 or n == 199999"));
  EXPECT_FALSE(is_proved(kPairs, kFewerIsEven + " and len(s) != 77777"));
}

TEST(FoldProof, RefusesGamesThatNeedNotEndOrThatFail) {
  EXPECT_FALSE(is_proved(kOneByOne + "; move a[i] += 1 for i in indices(a) if a[i] == 1e8",
                         "sum(a) % 2 == 0"));
  EXPECT_FALSE(is_proved(kOneByOne + " if a[i + 1] >= 0", "sum(a) % 2 == 0"));
  EXPECT_FALSE(is_proved(kOneByOne + " if 5 / (a[i] - 77777) < 9", "sum(a) % 2 == 0"));
  EXPECT_FALSE(
      is_proved(kList + "move a[i] -= 1, a[j] -= 2 for i in indices(a) for j in indices(a)",
                "sum(a) % 2 == 0"));
}

TEST(SlowFoldProof, RefusesWhatHoldsOnlyIfASumWrapsAround) {
  const std::string game =
      "read n in 1..99; read a[n] in 0..15; state a[]; move a[i] -= k for i in indices(a) for k in "
      "1..a[i]";
  EXPECT_TRUE(is_proved(game, "xor(a) == 0"));
  EXPECT_FALSE(is_proved(game, "xor(a) + (sum(a) << 60) == 0"));
  EXPECT_FALSE(is_proved(game, "xor(a) == 0 and sum(x * 1e9 for x in a) < 1e12"));
}

std::string random_list_game(std::mt19937& random) {
  using referee::testing::random_choice;
  std::string rules = "read n in 1..1e5, c in 0..1e9; read a[n] in " +
                      random_choice({"0", "0", "1"}, random) + "..1e9; state " +
                      random_choice({"a[]", "a[]", "sorted a[]"}, random) + ", c";
  const bool has_scores = random() % 3 == 0;
  const bool is_partizan = random() % 4 == 0;
  for (int moves = is_partizan || random() % 3 == 0 ? 2 : 1; moves > 0; --moves) {
    std::string move = random_choice(
        {"a[i] -= 1 for i in indices(a)", "a[i] -= # for i in indices(a)", "c -= 1",
         "a = without(a, i) for i in indices(a)",
         "a = without(a, i) for i in indices(a) if a[i] % 2 == 1",
         "a = without(a, i), c += a[i] for i in indices(a)",
         "a[i] = 0 for i in indices(a) if a[i] > 0", "a = a[1:] if len(a) > 1",
         "a = without(a, i) + [k, a[i] - k - 1] for i in indices(a) for k in 0..a[i]",
         "a = without(a, i, i + 1) + [a[i] + a[i + 1]] for i in 0..len(a) - 2",
         "a = without(a, i, j) + [a[i] + a[j]] for j in indices(a) for i in 0..j - 1",
         "a = a[:i] + a[j:] for j in 1..len(a) for i in 0..j - 1 if sum(a[i:j]) % 2 == 1",
         "a = a[:i] + a[j:] for j in 1..len(a) for i in 0..j - 1"},
        random);
    if (has_scores) {
      move.insert(std::min({move.find(" for"), move.find(" if"), move.size()}),
                  " scoring " + random_choice({"1", "1", "len(a)", "sum(a)"}, random));
    }
    rules += std::string(!is_partizan ? "; "
                         : moves == 1 ? "; first "
                                      : "; second ") +
             "move " + move;
  }
  return rules + (has_scores ? random_choice({"", "; first maximizes first_score"}, random)
                             : random_choice({"", "", "", "; misere", "; lose if len(a) == 1",
                                              "; second wins if len(a) == 0 and c % 2 == 0"},
                                             random));
}

// Most of the formulas are wrong, and a query that says nothing would prove them.
TEST(SlowFoldProof, WhatIsProvedOfRandomGamesAgreesWithSearch) {
  using referee::testing::random_choice;
  std::mt19937 random(5);
  int proved = 0;
  for (int round = 0; round < 160; ++round) {
    const std::string rules = random_list_game(random);
    const bool has_scores = rules.find("scoring") != std::string::npos;
    const std::string formula =
        random_choice({"sum(a)", "n", "n", "(n + c)", "count(x > 0 for x in a)",
                       "count(x % 2 == 1 for x in a)", "a[0]"},
                      random) +
        (has_scores
             ? random_choice({"", " % 2", " / 2"}, random)
             : random_choice({" % 2 == 0", " % 2 == 0", " % 2 == 1", " == 0", " < 0"}, random));
    const Finding finding =
        put_to_provers(rules, formula, has_scores ? Subject::value : Subject::losing);
    if (!finding.proof) continue;
    ++proved;
    EXPECT_EQ(referee::testing::compare_with_search(finding.game, {finding}, 100'000).wrong_at,
              std::nullopt)
        << rules << "\n"
        << formula;
  }
  EXPECT_GT(proved, 4);
}

}  // namespace
}  // namespace referee::patterns
