#include "patterns/proof/automata_proof.hpp"

#include <gmock/gmock.h>

#include "patterns/proof/invariants.hpp"
#include "support/proved_findings.hpp"
#include "support/random_formula_games.hpp"
#include "support/second_opinions.hpp"

namespace referee::patterns {
namespace {

using referee::testing::kTimeForProofs;
using referee::testing::mona_says;
using referee::testing::put_to_provers;
using ::testing::HasSubstr;

const std::string kWythoff =
    "state a, b; move (a - k, b) for k in 1..a; move (a, b - k) for k in 1..b;"
    "move (a - k, b - k) for k in 1..min(a, b)";
const std::string kGolden = "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) / 2";
const std::string kFibonacciNim =
    "read n in 1..1e18; state x, cap; start (n, n - 1); move (x - k, 2 * k) for k in 1..min(x, "
    "cap)";
const std::string kHalving =
    "read n in 1..9, k in 1..1e9; read piles[n] in 1..1e9; state x; start piles; move x - 1;"
    "move [x / 2 for i in 1..k] if x > 0 and x % 2 == 0";
const std::string kValid = "Formula is valid";

/// With the formula as the invariant, or else with a learned one.
AutomataResult by_automata(const std::string& text, const std::string& formula,
                           Subject subject = Subject::losing) {
  rules::Game game = rules::parse_game(text);
  const Aim aim{subject};
  const rules::Expr parsed =
      parse_expression(game, {"formula", formula}, aim.type(), aim.vocabulary());
  Theorem theorem = theorem_for(game, aim, parsed).value();
  rules::Budget budget({.seconds = kTimeForProofs});
  const std::vector<rules::Expr> invariants = invariants_like_formula(theorem);
  AutomataResult result = prove_by_automata(theorem, invariants, Persistence::thorough, budget);
  if (result.proof) return result;
  const Learning learning = learn_values(theorem, game, Persistence::brief, budget);
  return learning.values ? compare_with_learned(theorem, *learning.values, budget) : result;
}

std::optional<Finding> automaton_for(const std::string& text, Subject subject = Subject::losing) {
  rules::Budget budget({.seconds = kTimeForProofs});
  Question question(std::make_shared<const rules::Game>(rules::parse_game(text)), {subject},
                    budget);
  const AnalysisOptions options{.seconds = kTimeForProofs};
  return ProofPlan(question, options, kTimeForProofs).find_automaton(Persistence::brief);
}

TEST(AutomataProof, MonaConfirmsEachKindOfProof) {
  for (const auto& [rules, formula, subject] :
       std::vector<std::tuple<std::string, std::string, Subject>>{
           {kWythoff, kGolden, Subject::losing},
           {"state n; move n - k for k in {1, 3, 4}; misere", "n % 7 in {1, 3}", Subject::losing},
           {"state n; move n - p for p in powers(2, n)", "n % 3", Subject::grundy},
           {"state n; move n - d for d in digits(n) if d > 0", "n % 10 == 0", Subject::losing},
           {"state a, b, c; first move a -= 1; second move b -= 1; move c -= 1", "a + c % 2 <= b",
            Subject::losing},
           {"read n in 1..1e18; state s; start 0; move s + k for k in 1..2 if s + k <= n",
            "n % 3 == 0", Subject::losing},
           {kFibonacciNim, "n in scan((s + isqrt(5 * s * s) + 1) / 2 for i in 1..88 from s = 1)",
            Subject::losing}}) {
    const AutomataResult result = by_automata(rules, formula, subject);
    ASSERT_TRUE(result.proof) << rules;
    EXPECT_EQ(mona_says(result.mona), kValid) << rules;
  }
}

TEST(AutomataProof, MonaRefusesACorruptedProof) {
  const std::string proof = automaton_for(kFibonacciNim).value().mona;
  ASSERT_EQ(mona_says(proof), kValid);
  for (const char* predicate : {"pred learned(", "pred add("}) {
    std::string corrupted = proof;
    const std::size_t arrow = proof.find("p notin state_0", proof.find(predicate));
    ASSERT_NE(arrow, std::string::npos);
    EXPECT_EQ(mona_says(corrupted.replace(arrow, 7, "p in")), "Formula is unsatisfiable")
        << predicate;
  }
}

TEST(AutomataProof, RefusesAMoveFarBeyondAnyTable) {
  EXPECT_FALSE(
      by_automata("state n; move n - k for k in 1..3; move n - 4 if n == 1e15", "n % 4 == 0")
          .proof);
  EXPECT_FALSE(by_automata(kWythoff + "; move (0, 0) if a > 1e15", kGolden).proof);
  EXPECT_FALSE(automaton_for(kFibonacciNim + "; move (0, 0) if x == 1548008755920"));
}

TEST(AutomataProof, FindsTheOneLargeValueAtWhichAFormulaIsWrong) {
  const std::string take = "state n; move n - k for k in 1..3";
  const Finding altered = put_to_provers(take, "n % 4 == 0 or n == 123456789013");
  EXPECT_EQ(altered.status, Status::refuted);
  EXPECT_EQ(altered.evidence, "n = 123456789013");
  EXPECT_FALSE(by_automata(take, "n == 1e18 ? 2 : n % 4", Subject::grundy).proof);
  EXPECT_FALSE(by_automata(kWythoff, kGolden + " or a == 1e12 and b == 5").proof);
  const AutomataResult past_limits = by_automata(take, "n % 4 == 0 and n != 2e18");
  EXPECT_FALSE(past_limits.proof.value().for_all_values);
}

TEST(AutomataProof, RefusesGamesThatNeedNotEndOrThatFail) {
  for (const char* rules :
       {"state n; move n + 1", "state n; move n - 1; move n + 1 if n == 1e15 + 1",
        "state n; move n - 1; draw if n == 1e17",
        "state n; move n - 1 if [1, 1][n == 1e15 ? 2 : 0] > 0",
        "read n in -3..9; state n; move n - 1"}) {
    EXPECT_FALSE(by_automata(rules, "n % 2 == 0").proof) << rules;
    EXPECT_FALSE(automaton_for(rules)) << rules;
  }
  EXPECT_FALSE(by_automata("state n; move n - 1", "n % 2 == [0][n == 1e15 ? 1 : 0]").proof);
}

TEST(AutomataProof, SpeaksOnlyOfNaturalNumbers) {
  const Finding finding = put_to_provers("read n in 0..1e18; state x; start n + 2; move x - 1",
                                         "n % 2 == 0 and n >= 0");
  ASSERT_THAT(finding.evidence, HasSubstr("automata"));
  rules::Budget budget;
  EXPECT_EQ(PointFunction(*finding.game, finding.proof->domain, budget).try_at({{Int128{-2}}}, {}),
            0);
}

TEST(AutomataProof, ALearnedAutomatonAnswersAtAnySize) {
  const Finding fibonacci = automaton_for(kFibonacciNim).value();
  EXPECT_EQ(fibonacci.automaton.answers.size(), 3U);
  rules::Budget budget;
  PointFunction loses(*fibonacci.game, fibonacci.formula, budget);
  for (Int128 one = 5, next = 8; one < 1'000'000'000'000'000'000;
       next += std::exchange(one, next)) {
    EXPECT_EQ(loses.try_at({{one}}, {}), 1);
    EXPECT_EQ(loses.try_at({{one + 1}}, {}), 0);
  }
  const Finding halving = automaton_for(kHalving, Subject::grundy).value();
  EXPECT_EQ(mona_says(halving.mona), kValid);
  const auto compared = referee::testing::compare_with_search(halving.game, {halving}, 1'000'000);
  EXPECT_GT(compared.compared, 100);
  EXPECT_EQ(compared.wrong_at, std::nullopt);
}

TEST(SlowAutomataProof, ProvesWiderDiagonalsAndMiserePlay) {
  EXPECT_TRUE(
      by_automata(
          kWythoff + "; move (a - i, b - j) for i in 1..a for j in max(1, i - 2)..min(b, i + 2)",
          "let t = abs(a - b) / 3; (a - b) % 3 == 0 and min(a, b) == (isqrt(13 * t ** 2) - t) / 2")
          .proof);
  EXPECT_EQ(mona_says(automaton_for(kWythoff + "; misere").value().mona), kValid);
}

TEST(SlowAutomataProof, WhatIsLearnedOfRandomGamesAgreesWithSearch) {
  std::mt19937 random(12);
  int proved = 0;
  for (int round = 0; round < 100; ++round) {
    const std::string rules = referee::testing::random_formula_game(random);
    const std::optional<Finding> finding =
        rules.find('[') == std::string::npos ? automaton_for(rules) : std::nullopt;
    if (!finding) continue;
    ++proved;
    EXPECT_EQ(referee::testing::compare_with_search(finding->game, {*finding}, 1'000'000).wrong_at,
              std::nullopt)
        << rules;
  }
  EXPECT_GT(proved, 15);
}

}  // namespace
}  // namespace referee::patterns
