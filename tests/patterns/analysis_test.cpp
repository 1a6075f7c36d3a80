#include <gmock/gmock.h>

#include "patterns/analysis.hpp"
#include "patterns/answers/formula_solver.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"
#include "support/random_formula_games.hpp"

namespace referee::patterns {
namespace {

using ::testing::HasSubstr;

// Long enough that a slow or loaded machine finds what a quick one does.
const AnalysisOptions kPatient{.seconds = 300};
const std::string kSumOfHeaps = "read n in 1..9; read heaps[n] in 1..1e9; state x; start heaps; ";

rules::Budget patient_budget() {
  return rules::Budget({.seconds = kPatient.seconds});
}

/// "STATUS FORMULA".
std::string pattern_of(const std::string& rules, const AnalysisOptions& options = kPatient) {
  rules::Budget budget = patient_budget();
  const Finding finding = find_patterns(rules::parse_game(rules), budget, options).front();
  return name_of(finding.status) +
         (finding.formula ? " " + to_text(finding.formula, *finding.game) : "");
}

/// "STATUS EVIDENCE".
std::string verdict_on(const std::string& rules, const std::string& claim,
                       Subject subject = Subject::losing) {
  rules::Budget budget = patient_budget();
  const Finding finding = test_claim(rules::parse_game(rules), {subject, claim}, budget, kPatient);
  return name_of(finding.status) + (" " + finding.evidence);
}

std::string catalogue(const std::string& name) {
  return rules::parse_game(text::file_source(REFEREE_SOURCE_DIR "/games/" + name + ".game"))
      .source.text;
}

TEST(SlowFindPattern, FindsFormulasOfNumbers) {
  for (const auto& [rules, pattern] : std::vector<std::pair<std::string, std::string>>{
           {"state n; move n - k for k in 1..30", "proved n % 31 == 0"},
           {catalogue("paper-strip"), "proved n in {1, 15, 35} or n % 34 in {5, 9, 21, 25, 29}"},
           {catalogue("constrained-nim"), "proved x % (l + r) / l"},
           {catalogue("alice-and-brown"), "proved abs(x - y) <= 1"},
           {kSumOfHeaps + "move x - d for d in divisors(x) if d < x", " bit_length(x & -x) - 1"},
           {"read n in 2..1e6; state p; start 1; move p * k for k in 3..7; lose if p >= n",
            "proved 7 * 21 ** ilog(21, n - 1) < n"},
           {"read n in 1..1e18; state n; move k for k in (n + 3) / 4..n - 1",
            " 3 * n + 1 == 4 ** ilog(4, 3 * n + 1)"},
           {"read n in 1..1e9; state n; move n - d for d in divisors(n) if 1 < d < n",
            "popcount(n) == 1"},
           {catalogue("wythoff"), "proved min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) / 2"},
           {catalogue("wythoff") +
                "move (a - i, b - j) for i in 1..a for j in max(1, i - 6)..min(b, i + 6)",
            "isqrt(53 * "},
           {catalogue("game-of-divisors"),
            "checked n in {1, 16, 34, 289} or n not in {2, 17} and is_prime(n)"}}) {
    EXPECT_THAT(pattern_of(rules), HasSubstr(pattern)) << rules;
  }
}

TEST(SlowFindPattern, ListsTheFewLostPositionsOfADomainThatItCanSearch) {
  const std::string play = "; state n; move [a, n - a] for a in 1..n - 1 if a != n - a";
  EXPECT_THAT(pattern_of("read n in 1..3000" + play),
              ::testing::AllOf(HasSubstr("proved n in {1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270,"),
                               ::testing::EndsWith("929, 932, 1222}")));
}

TEST(SlowFindPattern, FindsFormulasOfListsWordsScoresAndTrees) {
  const std::string list = "read n in 1..1e5; read a[n] in 1..1e9; ";
  for (const auto& [rules, pattern] : std::vector<std::pair<std::string, std::string>>{
           {list + "state a[]; move a[i] -= k for i in indices(a) for k in 1..3",
            "proved xor(x % 4 for x in a) == 0"},
           {catalogue("cf/1842A"), "proved sum(a) - sum(b)"},
           {catalogue("leetcode/3828"), "proved max(nums[0], nums[-1])"},
           {catalogue("atcoder/agc017_d"),
            "climb(xor(x + 1 for x in below) for below in children(u, v, 1))[-1] == 0"},
           {catalogue("leetcode/294"),
            "[len(run) % 34] for run in runs(currentState) if run[0] == '+') == 0"},
           {"read n in 1..1e18; state x; move x - k for k in 1..3; output count(loses(i) for i in "
            "1..n)",
            "checked n / 4"}}) {
    EXPECT_THAT(pattern_of(rules), HasSubstr(pattern)) << rules;
  }
}

TEST(FindPattern, SaysWhatItsEvidenceLacks) {
  rules::Budget budget = patient_budget();
  const Finding finding =
      find_patterns(
          rules::parse_game(
              "read s[1..1000] in \"ab\"; state s[]; move reversed(s[:i]) for i in indices(s)"),
          budget, kPatient)
          .front();
  EXPECT_EQ(finding.status, Status::checked);
  for (const char* part :
       {"never fitted to", "not tried: len(s) up to 1000", "every one has the same answer"})
    EXPECT_THAT(finding.evidence, HasSubstr(part));
}

TEST(FindPattern, SettingsFixWhatIsRead) {
  AnalysisOptions options = kPatient;
  options.settings = {{"p", {1, 3, 4}}};
  EXPECT_EQ(pattern_of(catalogue("stick-game"), options), "proved n % 7 in {0, 2}");
}

TEST(SlowFindPattern, ALateExceptionOrADrawIsNeverHidden) {
  EXPECT_THAT(pattern_of("state n; move n - k for k in 1..3; lose if n == 30001"),
              ::testing::Ne("proved n % 4 == 0"));
  EXPECT_THAT(pattern_of("state n; move n - k for k in 1..3; lose if n * 7 == 7e15 + 7"),
              ::testing::StartsWith("checked"));
  EXPECT_EQ(pattern_of("state n; move n - 1; draw if n == 90",
                       {.seconds = 300, .thoroughness = Thoroughness::quick}),
            "proved n > 89 ? 0 : 2 * (n % 2) - 1");
  EXPECT_THAT(pattern_of("state n; move n - 1; draw if n * 3 == 3e12"),
              ::testing::StartsWith("checked"));
}

TEST(TestClaim, ProvesWhatIsTrue) {
  const std::string take_three = "state n; move n - k for k in 1..3";
  EXPECT_THAT(verdict_on(take_three, "n % 4 == 0"), HasSubstr("proved for all values"));
  EXPECT_THAT(verdict_on(take_three, "n - n / 4 * 4", Subject::grundy),
              HasSubstr("proved for all values"));
  EXPECT_THAT(verdict_on(catalogue("nim"), "xor(h for h in heaps) == 0"), HasSubstr("proved"));
  EXPECT_THAT(verdict_on("read n in 1..99; state n; move n - 1", "n % 2 == 0 and n < 100"),
              HasSubstr("proved for all positions within the read limits"));
  EXPECT_THAT(
      verdict_on("read n in 2..1e6; state p; start 1; move p * k for k in 2..9; lose if p >= n",
                 "not any(18 ** k < n <= 9 * 18 ** k for k in 0..5)"),
      HasSubstr("proved"));
}

TEST(TestClaim, RefutesWithASmallestCounterexample) {
  const std::string take_one = "read n in 1..1e18; state n; move n - 1";
  EXPECT_THAT(verdict_on(take_one, "n % 2 == 1"), HasSubstr("refuted at n = 1 "));
  EXPECT_THAT(verdict_on(take_one, "n % 2 == 0 or n == 999999999989"),
              HasSubstr("refuted at n = 999999999989 "));
  EXPECT_THAT(verdict_on(take_one, "n % 2 == 0 and 3 * n != 6e15"),
              HasSubstr("refuted at n = 2000000000000000 "));
  EXPECT_THAT(verdict_on(catalogue("grundys-game"),
                         "n < 1000 ? n in {1, 2, 4, 7, 10, 20, 23, 26, 50, 53, 270, 273, 276, 282, "
                         "285, 288, 316, 334, "
                         "337, 340, 346, 359, 362, 365, 386, 389, 392, 566, 630, 633, 636, 639, "
                         "673, 676, 682, 685, 923, 926, 929, 932} : false"),
              HasSubstr("refuted at n = 1222 "));
  EXPECT_THAT(verdict_on(catalogue("game-of-divisors"),
                         "n in {1, 16, 34} or is_prime(n) and n not in {2, 17}"),
              HasSubstr("refuted at n = 289 "));
  EXPECT_THAT(verdict_on(catalogue("misere-nim"), "xor(h for h in piles) == 0"),
              HasSubstr("refuted at n = 1, piles = 1 "));
  EXPECT_THAT(verdict_on(kSumOfHeaps + "move x - k for k in 1..3", "x % 3", Subject::grundy),
              HasSubstr("at x = 3 the Grundy value is 3, not 0"));
}

TEST(TestClaim, JudgesClaimsOverListsAndScores) {
  const std::string take_any =
      "read n in 1..1e5; read a[n] in 1..1e9; state sorted a[]; move without(a, i) scoring a[i] "
      "for i in indices(a)";
  const std::string lead =
      "let b = reversed(sorted(a)); sum(i % 2 == 0 ? b[i] : -b[i] for i in indices(a))";
  EXPECT_THAT(verdict_on(take_any, lead, Subject::value), ::testing::StartsWith("checked"));
  EXPECT_EQ(verdict_on(take_any, "max(a)", Subject::value),
            "refuted at n = 2, a = 1,1 the value is 0, not 1");
  // Random small lists never show this, but one move ahead a long one contradicts the claim.
  EXPECT_THAT(verdict_on("read n in 1..1e5; read a[n] in 1..1e9; state a[]; move without(a, i) for "
                         "i in indices(a)",
                         "len(a) % 2 == 0 or len(a) > 200"),
              ::testing::StartsWith("refuted at n = 201, a = 1,1,1,"));
}

TEST(TestClaim, AMalformedClaimIsBadInput) {
  for (const char* claim : {"n % 2", "m == 0", "n / (n - 3) >= 0 or true"}) {
    EXPECT_THROW(verdict_on("state n; move 0 if n < 0", claim), text::InputError) << claim;
  }
  EXPECT_THROW(verdict_on("state n; move n - 1; misere", "n", Subject::grundy), text::InputError);
}

TEST(SlowFindPattern, FormulasOfRandomGamesHoldOnLargerCases) {
  std::mt19937 random(2);
  int found = 0;
  for (int trial = 0; trial < 8; ++trial) {
    const std::string rules = referee::testing::random_formula_game(random);
    const auto game = std::make_shared<const rules::Game>(rules::parse_game(rules));
    rules::Budget budget = patient_budget();
    const Findings findings =
        find_patterns(*game, budget, {.seconds = 300, .thoroughness = Thoroughness::full});
    if (!findings.front().formula) continue;
    ++found;
    EXPECT_EQ(referee::testing::compare_with_search(game, findings, 2'000'000).wrong_at,
              std::nullopt)
        << rules;
  }
  EXPECT_GE(found, 4);
}

TEST(SlowFindPattern, ProvedFormulasOfRandomGamesHoldFarPastTheirTables) {
  std::mt19937 random(4);
  int proved = 0;
  for (int trial = 0; trial < 16; ++trial) {
    std::string rules = "read n in 1..1e9; state n";
    for (auto moves = 1 + random() % 2; moves > 0; --moves) {
      rules += "; move " +
               referee::testing::random_choice({"n - #", "n - k for k in #..@", "n - 1@",
                                                "n - # if n % 2 == 0", "n - @ - 1 if n > 1@@@@"},
                                               random);
    }
    rules += referee::testing::random_choice(
        {"", "", "; misere", "; lose if n == @", "; win if n == 2@@@@"}, random);
    const rules::Game game = rules::parse_game(rules);
    rules::Budget budget = patient_budget();
    const Findings findings =
        find_patterns(game, budget, {.seconds = 300, .thoroughness = Thoroughness::quick});
    if (findings.front().status != Status::proved) continue;
    ++proved;
    search::Engine engine(game, budget, {.use_fast_paths = false});
    FormulaSolver solver(findings, engine, budget);
    for (Int128 heap = 1; heap < 40'000; heap += heap < 3000 ? 1 : 7) {
      const format::Case asked{{heap}};
      engine.bind(asked);
      ASSERT_EQ(solver.at_opening(asked, Trust::proved).value().outcome,
                engine.outcome(engine.opening()))
          << rules;
    }
  }
  EXPECT_GE(proved, 4);
}

}  // namespace
}  // namespace referee::patterns
