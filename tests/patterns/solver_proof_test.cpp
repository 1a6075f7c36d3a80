#include <fmt/format.h>
#include <gtest/gtest.h>

#include "patterns/analysis.hpp"
#include "patterns/proof/invariants.hpp"
#include "patterns/proof/isolated_solver.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"
#include "search/engine.hpp"
#include "search/sample_case.hpp"
#include "support/random_rules.hpp"
#include "support/second_opinions.hpp"

namespace referee::patterns {
namespace {

using referee::testing::cvc5_confirms;
using referee::testing::random_choice;
using enum Subject;

/// So long that no query here is cut short, however busy the machine.
constexpr double kAmpleSeconds = 600;

const std::string kHeaps = "read n in 1..2e5; read heaps[n] in 1..1e9; state x; start heaps; ";
const std::string kTakeUpToM = "read n in 1..1e9, m in 1..1e9; state n; move n - k for k in 1..m";
const std::string kTakeLToR =
    "read n in 1..1e9, l in 1..1e9, r in l..1e9; state n; move n - k for k in l..r";
const std::string kTwoHeaps =
    "state a, b; move (a - k, b) for k in 1..a; move (a, b - k) for k in 1..b";

rules::Expr parse_formula(rules::Game& game, Subject subject, const std::string& text) {
  return rules::parse_expression(game, {"formula", text}, Aim{subject}.type(),
                                 Aim{subject}.vocabulary());
}

struct Attempt {
  Attempt(const std::string& text, Subject its_subject, const std::string& claim,
          const std::string& invariant = "", double seconds = kAmpleSeconds)
      : game(rules::parse_game(text)),
        subject(its_subject),
        formula(parse_formula(game, subject, claim)) {
    const rules::Expr guess = invariant.empty()
                                  ? nullptr
                                  : rules::parse_expression(game, {"invariant", invariant},
                                                            formula->type, rules::Vocabulary::part);
    if (std::optional<Theorem> theorem = theorem_for(game, {subject}, formula)) {
      const auto invariants = guess ? std::vector{guess} : invariants_like_formula(*theorem);
      result = isolated(seconds, [&] { return prove_by_induction(*theorem, invariants, seconds); });
    }
  }

  static SolverResult isolated(double seconds, const std::function<SolverResult()>& work) {
    rules::Budget budget({.seconds = 2 * kAmpleSeconds});
    return in_isolation(budget, seconds, work);
  }

  [[nodiscard]] std::string describe(const std::optional<Proof>& proof) const {
    if (!proof) return "unproved";
    return (proof->for_all_values ? "all " : "limited ") + rules::to_text(proof->domain, game);
  }
  [[nodiscard]] SolverResult compare(const std::string& claim) {
    const rules::Expr parsed = parse_formula(game, subject, claim);
    return isolated(kAmpleSeconds, [&] {
      return compare_with_proved(theorem_for(game, {subject}, parsed).value(), formula,
                                 result.proof.value(), kAmpleSeconds);
    });
  }

  rules::Game game;
  Subject subject;
  rules::Expr formula;
  SolverResult result;
};

std::string scope(const std::string& text, Subject subject, const std::string& claim,
                  const std::string& invariant = "") {
  const Attempt attempt(text, subject, claim, invariant);
  return attempt.describe(attempt.result.proof);
}

TEST(SolverProof, ProvesFixedModuli) {
  const std::string take = "state n; move n - k for k in ";
  EXPECT_EQ(scope(take + "{1, 3, 4}", losing, "n % 7 in {0, 2}"), "all n >= 0");
  EXPECT_EQ(scope(take + "{1, 3, 4}", grundy,
                  "n % 7 in {0, 2} ? 0 : n % 7 in {1, 3} ? 1 : n % 7 == 5 ? 3 : 2"),
            "all n >= 0");
  EXPECT_EQ(scope(take + "1..30", losing, "n % 31 == 0"), "all n >= 0");
  EXPECT_EQ(scope(take + "1..30; misere", losing, "n % 31 == 1"), "all n >= 0");
  EXPECT_EQ(scope(take + "1..2; win if n == 3", losing, "n == 0 or n > 3 and n % 3 == 1"),
            "all n >= 0");
  EXPECT_EQ(scope(take + "1..3; lose if n < 2", grundy, "n < 2 ? 0 : (n - 1) % 4"), "all n >= 0");
  EXPECT_EQ(scope(kHeaps + "move x - k for k in 1..3", grundy, "x % 4"), "all x >= 0");
  EXPECT_EQ(scope("state n; move n - p for p in powers(2, n)", losing, "n % 3 == 0"),
            "limited n >= 0 and n <= 1e18");
}

TEST(SolverProof, ProvesGamesOfTwoVariables) {
  const std::string both = "all a >= 0 and b >= 0";
  EXPECT_EQ(scope(kTwoHeaps, losing, "a == b"), both);
  EXPECT_EQ(scope("state a, b; move (a - k, b) for k in 1..3; move (a, b - k) for k in 1..3",
                  losing, "(a - b) % 4 == 0"),
            both);
  EXPECT_EQ(scope("state a, b; move (a - 2 * i, b + i) for i in 1..a / 2;"
                  "move (a + i, b - 2 * i) for i in 1..b / 2",
                  losing, "abs(a - b) <= 1"),
            both);
  EXPECT_EQ(scope("read n in 1..2000, m in 1..2000; state n, m; move (n - 1, m) if n > 1;"
                  "move (n, m - 1) if m > 1; move (n - 1, m - 1) if n > 1 and m > 1",
                  losing, "n % 2 == 1 and m % 2 == 1"),
            "all n >= 1 and m >= 1");
}

TEST(SlowSolverProof, ProvesNimAndItsKin) {
  EXPECT_EQ(scope(kHeaps + "move x - k for k in 1..x", grundy, "x"), "all x >= 0");
  EXPECT_EQ(scope("state a, b, c; move (a - k, b, c) for k in 1..a;"
                  "move (a, b - k, c) for k in 1..b; move (a, b, c - k) for k in 1..c",
                  losing, "(a xor b xor c) == 0"),
            "limited a >= 0 and a <= 1e18 and b >= 0 and b <= 1e18 and c >= 0 and c <= 1e18");
  const std::string lasker = kHeaps + "move x - k for k in 1..x; move [a, x - a] for a in 1..x - 1";
  EXPECT_EQ(scope(lasker, grundy, "x == 0 ? 0 : x % 4 == 0 ? x - 1 : x % 4 == 3 ? x + 1 : x"),
            "limited x >= 0 and x <= 1e9");
  EXPECT_EQ(scope(lasker, grundy, "x"), "unproved");
  EXPECT_EQ(scope(kHeaps + "move [a, x - a] for a in 1..x - 1", grundy, "1 - x % 2"), "all x >= 1");
}

TEST(SlowSolverProof, CountsTheValuesThatMovesReach) {
  const std::string half = kHeaps + "move x - k for k in 1..x / 2";
  const std::string value = "x / ((x xor (x + 1)) + 1)";
  const Attempt attempt(half, grundy, value);
  EXPECT_EQ(attempt.describe(attempt.result.proof), "limited x >= 0 and x <= 1e9");
  EXPECT_TRUE(cvc5_confirms(attempt.result.smt2));
  // No move keeps these values either, but they leave gaps.
  EXPECT_EQ(scope(half, grundy, "x"), "unproved");
  EXPECT_EQ(scope(kHeaps + "move x - k for k in 1..3", grundy, "x % 5"), "unproved");
  EXPECT_EQ(scope(kHeaps + "move x - k for k in 1..x if k != 987654321", grundy, "x"), "unproved");
}

TEST(SlowSolverProof, DividesByShiftsOnlyWhereTheDivisorIsAPowerOfTwo) {
  const std::string game = "read n in 0..999; state n; move n - 1";
  EXPECT_NE(scope(game, losing, "n % ((n xor (n + 1)) + 1) % 2 == 0"), "unproved");
  // With a mask in place of the remainder, this would hold too.
  EXPECT_EQ(scope(game, losing, "n % (((n xor (n + 1)) + 1) + (n == 600 ? 5 : 0)) % 2 == 0"),
            "unproved");
}

TEST(SolverProof, ProvesModuliThatAreRead) {
  EXPECT_EQ(scope(kTakeUpToM, losing, "n % (m + 1) == 0"), "all n >= 0 and m >= 1");
  EXPECT_EQ(scope(kTakeUpToM + "; misere", losing, "n % (m + 1) == 1"), "all n >= 0 and m >= 1");
  EXPECT_EQ(scope(kTakeUpToM, grundy, "n % (m + 1)"), "all n >= 0 and m >= 1");
  const std::string ordered = "all n >= 0 and l >= 1 and r >= 1 and r >= l";
  EXPECT_EQ(scope(kTakeLToR, losing, "n % (l + r) < l"), ordered);
  EXPECT_EQ(scope(kTakeLToR, grundy, "n % (l + r) / l"), ordered);
  EXPECT_EQ(scope(kTakeUpToM, losing, "n % (m + 2) == 0"), "unproved");
  EXPECT_EQ(scope(kTakeLToR, losing, "n % (l + r) <= l"), "unproved");
  EXPECT_EQ(scope(kTakeLToR, grundy, "n % (l + r) / r"), "unproved");
}

TEST(SolverProof, ProvesGeometricBands) {
  const auto bands = [](int least, int most, int last_band) {
    return scope(
        fmt::format("read n in 1..1e18; state p; start 1; move p * k for k in {}..{};"
                    "lose if p > 1 and p >= n",
                    least, most),
        losing, fmt::format("n > 1 and n > {0} * {1} ** ilog({1}, n - 1)", most, least * most),
        fmt::format("any({0} * {1} ** k * p < n and n <= {1} * {1} ** k * p for k in 0..{2})", most,
                    least * most, last_band));
  };
  EXPECT_EQ(bands(2, 9, 14), "limited n >= 1 and n <= 1e18");
  EXPECT_EQ(bands(3, 7, 14), "limited n >= 1 and n <= 1e18");
  EXPECT_EQ(bands(2, 9, 12), "unproved");
}

TEST(SolverProof, FollowsAStartThatIsNotWhatIsRead) {
  const std::string game = "read n in 1..1e9, unused in 1..5; state x; start n - 1; move x - 1";
  EXPECT_EQ(scope(game, losing, "n % 2 == 1"), "all n - 1 >= 0");
  EXPECT_EQ(scope(game, losing, "n % 2 == 0", "x % 2 == 0"), "unproved");
  const std::string race =
      "read n in 1..1e9, m in 1..1e9; state s; start 0; move s + k for k in 1..m if s + k <= n";
  EXPECT_EQ(scope(race, losing, "n % (m + 1) == 0"), "all n >= 1 and m >= 1 and 0 <= n");
  EXPECT_EQ(scope(race, losing, "n % (m + 1) == 1"), "unproved");
}

TEST(SolverProof, RefusesClaimsThatNeedPlayToStayWithinTheLimits) {
  EXPECT_EQ(scope("read n in 1..1e9; state n; move n - 1", losing, "n % 2 == 1"), "unproved");
  EXPECT_EQ(scope(kHeaps + "move x - 1", grundy, "1 - x % 2"), "unproved");
  EXPECT_EQ(scope("read n in 0..100; state n; move n + 1 if n < 101", losing, "n % 2 == 0"),
            "unproved");
  EXPECT_EQ(scope("read n in -3..9; state n; move n - 1", losing, "n % 2 == 0"), "unproved");
}

TEST(SolverProof, RefusesFormulasAlteredAtOneLargeValue) {
  const std::string take = "state n; move n - k for k in 1..3";
  EXPECT_EQ(scope(take, losing, "n % 4 == 0 or n == 123456789013"), "unproved");
  EXPECT_EQ(scope(take, losing, "n % 4 == 0 and n != 1e18"), "unproved");
  EXPECT_EQ(scope(take, grundy, "n == 1e18 ? 4 : n % 4"), "unproved");
  EXPECT_EQ(scope(take, losing, "n % 4 == 0 and n != 1e18", "n % 4 == 0"), "unproved");
  EXPECT_EQ(scope(kTakeUpToM, losing, "n % (m + 1) == 0 and (m != 999999 or n != 1e9)"),
            "unproved");
  EXPECT_EQ(scope(kTwoHeaps, losing, "(a xor b) == 0 and a != 1e18"), "unproved");
  EXPECT_EQ(scope(take, losing, "n % 4 == 0 and n != 2e18"), "limited n >= 0 and n <= 1e18");
}

TEST(SolverProof, RefusesGamesThatNeedNotEnd) {
  EXPECT_EQ(scope("state n; move n + 1", losing, "n % 2 == 0"), "unproved");
  EXPECT_EQ(scope("read n in 0..1; state n; move 1 - n", losing, "n == 0"), "unproved");
  EXPECT_EQ(scope("read n in 0..1; state n; move 1 - n", grundy, "n"), "unproved");
  EXPECT_EQ(scope("state a, b; move (a - 1, b + 2); move (a + 1, b - 2)", losing, "a % 2 == 0"),
            "unproved");
  EXPECT_EQ(scope("state n; move n - 1; draw if n == 1e17", losing, "n % 2 == 0"), "unproved");
}

TEST(SolverProof, RefusesWhatFailsToEvaluate) {
  const std::string game = "state n; move n - 1";
  EXPECT_EQ(scope(game, losing, "n % 2 == 0 * (1 / (n - 77))"), "unproved");
  EXPECT_EQ(scope(game + " if 0 * (5 / (n - 77)) == 0", losing, "n % 2 == 0"), "unproved");
  EXPECT_EQ(scope(game + "; lose if 0 >> n % 3 - 1 == 1", losing, "n % 2 == 0"), "unproved");
  EXPECT_EQ(scope(game + " if n == 77 or 0 * (5 / (n - 77)) == 0", losing, "n % 2 == 0"),
            "all n >= 0");
}

TEST(SolverProof, RefusesWhatHoldsOnlyByWrappingAround) {
  const std::string game = "read a in 0..1000, b in 0..1000; " + kTwoHeaps;
  EXPECT_EQ(scope(game, losing, "(a xor b) + (a << 40) == 0"), "unproved");
  EXPECT_EQ(scope(game, losing, "(a xor b) + a * 512 * 512 == 0"), "unproved");
}

TEST(SolverProof, LeavesAloneWhatInductionDoesNotCover) {
  EXPECT_EQ(scope("state n; first move n - 1", losing, "n % 2 == 0"), "unproved");
  EXPECT_EQ(scope("state n; move n - 1; misere", grundy, "n % 2"), "unproved");
  EXPECT_EQ(scope("state n; move n - 1; win if n == 0", grundy, "n % 2"), "unproved");
  EXPECT_EQ(scope(kHeaps + "move x - 1; lose if x == 0", grundy, "x % 2"), "unproved");
  EXPECT_EQ(scope("state n; move n - d for d in divisors(n)", losing, "n == 0"), "unproved");
  EXPECT_EQ(
      scope("read n in 1..9, s[2] in 1..1; state n; move n - k for k in s", losing, "n % 2 == 0"),
      "unproved");
}

TEST(SolverProof, ProvesNothingWithoutTime) {
  EXPECT_FALSE(Attempt("state n; move n - 1", losing, "n % 2 == 0", "", 0).result.proof);
  EXPECT_FALSE(Attempt(kHeaps + "move x - k for k in 1..x / 2", grundy,
                       "x / (2 * ((x + 1) & -(x + 1))) + (x == 1e9 ? 1 : 0)", "", 0.2)
                   .result.proof);
}

TEST(SolverProof, EliminatesQuantifiersWhereNoMoveIsGuessed) {
  const std::string game =
      kTwoHeaps + "; move (a - k, b - l) for k in 1..a for l in 1..b if k > 2 * l + 1";
  const Attempt attempt(game, losing, "a == b");
  EXPECT_EQ(attempt.describe(attempt.result.proof), "all a >= 0 and b >= 0");
  EXPECT_TRUE(cvc5_confirms(attempt.result.smt2));
  EXPECT_EQ(scope(game + " or k == 123456789 and l == k", losing, "a == b"), "unproved");
}

TEST(SolverProof, KeepsSmallBoundsAndRelationsOfTheLimits) {
  const std::string two_heaps = kTwoHeaps + "; move (a - k, b - k) for k in 3..min(a, b)";
  EXPECT_EQ(scope("read a in 0..1e18, b in 0..2; " + two_heaps, losing, "a == b"),
            "limited a >= 0 and b >= 0 and b <= 2");
  EXPECT_EQ(scope("read a in 0..1e18, b in 0..3; " + two_heaps, losing, "a == b"), "unproved");
  const std::string closing =
      "state a, b; move (a + k, b) for k in 1..2 if a + k <= b; lose if a > b";
  for (const char* reads :
       {"read a in 0..1e18, b in a..1e18; ", "read a in 0..1e18, b in 0..1e18; promise a <= b; "})
    EXPECT_NE(scope(reads + closing, losing, "(b - a) % 3 == 0"), "unproved") << reads;
  EXPECT_EQ(scope("read a in 0..1e18, b in 0..1e18; " + closing, losing, "(b - a) % 3 == 0"),
            "unproved");
}

TEST(SlowSolverProof, ProvesPartizanGames) {
  const std::string game = "state a, b, c; first move a -= 1; second move b -= 1; move c -= 1";
  const auto proved = [](const std::string& rules, const std::string& claim, Subject subject) {
    rules::Budget budget({.seconds = kAmpleSeconds});
    const Finding finding =
        test_claim(rules::parse_game(rules), {subject, claim}, budget,
                   {.seconds = kAmpleSeconds, .obligations = Obligations::smt2});
    return finding.proof && cvc5_confirms(finding.smt2);
  };
  EXPECT_TRUE(proved(game, "a + c % 2 <= b", losing));
  EXPECT_FALSE(proved(game + "; second move a -= 2 if a == 123456789", "a + c % 2 <= b", losing));
  EXPECT_TRUE(proved("state n; move n - 1 scoring 3; first maximizes first_score",
                     "3 * ((n + 1) / 2)", value));
}

TEST(SolverProof, ProvesValuesAndDraws) {
  const std::string take = "state n; move n - k scoring k for k in 1..2";
  const std::string by_fours = "n % 4 == 3 ? 1 : n % 4";
  EXPECT_EQ(scope(take, value, by_fours), "all n >= 0");
  EXPECT_EQ(
      scope(take + "; first minimizes second_score - first_score", value, "-(" + by_fours + ")"),
      "all n >= 0");
  EXPECT_EQ(scope(take, value, "n == 1e18 ? 1 : " + by_fours), "unproved");
  EXPECT_EQ(scope(take + "; move n - 3 scoring 9 if n == 123456789", value, by_fours), "unproved");
  EXPECT_EQ(scope(take + "; move n + 4 scoring -9", value, by_fours), "unproved");
  const std::string drawn = "state n; move n - 2; draw if n == 1";
  EXPECT_EQ(scope(drawn, outcome, "n % 2 == 1 ? 0 : n % 4 - 1"), "all n >= 0");
  EXPECT_EQ(scope(drawn, outcome, "n % 4 - 1"), "unproved");
}

TEST(SlowSolverProof, ProvesABorderWithAnIrrationalSlope) {
  const std::string euclid =
      "read a in 1..1e9, b in 1..1e9; state a, b; lose if a == 0 or b == 0;"
      "move (a - k * b, b) for k in 1..a / b; move (a, b - k * a) for k in 1..b / a";
  const std::string formula = "abs(a - b) * max(a, b) <= min(a, b) ** 2 and a != b";
  EXPECT_EQ(scope(euclid, losing, formula), "all a >= 1 and b >= 1");
  EXPECT_FALSE(Attempt(euclid, losing, formula + " and a != 1e8", "", 8).result.proof);
}

TEST(SolverProof, WritesAScriptThatStandsAlone) {
  EXPECT_TRUE(cvc5_confirms(Attempt(kTakeLToR, grundy, "n % (l + r) / l").result.smt2));
  EXPECT_TRUE(cvc5_confirms(
      Attempt("read div in 0..99, Int in 1..9; state div; move div - mod for mod in 1..Int", losing,
              "div % (Int + 1) == 0")
          .result.smt2));
  EXPECT_FALSE(cvc5_confirms(Attempt(kTwoHeaps, losing, "a == b + 1").result.smt2));
}

TEST(SolverProof, ComparesAClaimWithAProvedFormula) {
  Attempt take("read n in 1..1e18; state n; move n - k for k in 1..3", losing, "n % 4 == 0");
  const SolverResult same = take.compare("n & 3 == 0");
  EXPECT_EQ(take.describe(same.proof), "all n >= 0");
  EXPECT_TRUE(cvc5_confirms(same.smt2));
  EXPECT_EQ(take.describe(take.compare("n % 4 == 0 and n > 0").proof),
            "limited n >= 1 and n <= 1e18 and n >= 0");
  const SolverResult late = take.compare("n % 4 == 0 and n < 123456789001");
  EXPECT_FALSE(late.proof);
  ASSERT_EQ(late.difference.size(), 1U);
  EXPECT_TRUE(late.difference[0].second == 123456789004);
  EXPECT_FALSE(take.compare("n % 4 == 0 * (1 / (n - 5))").proof);

  Attempt nim(kHeaps + "move x - k for k in 1..x", grundy, "x");
  EXPECT_TRUE(nim.compare("(x xor 1000) xor 1000").proof);
  const SolverResult masked = nim.compare("x & 1023");
  ASSERT_EQ(masked.difference.size(), 1U);
  EXPECT_TRUE(masked.difference[0].second == 1024);
}

void expect_agrees_with_search(const Attempt& attempt) {
  rules::Budget budget;
  search::Engine engine(attempt.game, budget);
  rules::Evaluator evaluator(attempt.game, budget);
  for (int c = 0; c < 5; ++c) {
    for (int n = 0; n < 70; ++n) {
      format::Case inputs;
      search::fill_sample_case(evaluator, {{"n", {n}}, {"c", {c}}}, inputs);
      const std::vector<Int128> part{n};
      evaluator.set_state(part);
      if (evaluator.value(attempt.result.proof->domain) == 0) {
        ASSERT_FALSE(n >= 1 && n <= 50 && c >= 1 && c <= 3) << n << ", " << c;
        continue;
      }
      const Int128 claimed = evaluator.value(attempt.formula);
      engine.bind(inputs);
      const search::Position opening = engine.opening();
      ASSERT_EQ(engine.outcome(opening), (claimed != 0) == (attempt.subject == losing)
                                             ? rules::Outcome::loss
                                             : rules::Outcome::win)
          << n << ", " << c;
      const auto value = engine.grundy_value(opening.parts);
      ASSERT_TRUE(attempt.subject == losing || !value || *value == claimed);
    }
  }
}

TEST(SlowSolverProof, WhatIsProvedOfRandomGamesAgreesWithSearch) {
  std::mt19937 random(4);
  int proved = 0;
  for (int round = 0; round < 150; ++round) {
    std::string text = "read n in 1..50, c in 1..3; state n";
    for (int moves = round % 3 == 0 ? 2 : 1; moves > 0; --moves) {
      text += "; move " + random_choice({"n - 1", "n - #", "n - k for k in 1..#", "n - 1 if n > #",
                                         "n - k for k in 1..c", "n - k for k in 1..n", "n / 2",
                                         "n + 1 if n < @", "n - 2 * k - 1 for k in 0..n"},
                                        random);
    }
    text += random_choice(
        {"", "", "", "", "; misere", "; lose if n < #", "; win if n == 0", "; draw if n == @"},
        random);
    const Subject subject = round % 4 == 0 ? grundy : losing;
    const std::string claim =
        subject == grundy
            ? random_choice({"n % 2", "n % #", "n", "n % (c + 1)", "n / # % 2"}, random)
            : random_choice({"n % 2 == 0", "n % 2 == 1", "n % # == 0", "n % # == 1", "n < #",
                             "n % (c + 1) == 0", "n < # or n % 2 == 0", "(n xor n / 2) & 1 == 0"},
                            random);
    SCOPED_TRACE(fmt::format("{}: {}", text, claim));
    const Attempt attempt(text, subject, claim);
    if (!attempt.result.proof) continue;
    ++proved;
    expect_agrees_with_search(attempt);
  }
  EXPECT_GT(proved, 10);
}

}  // namespace
}  // namespace referee::patterns
