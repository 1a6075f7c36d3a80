// The tests of games with lists, text, scores, promises and the judge's own output.

#include <gmock/gmock.h>

#include <algorithm>
#include <map>

#include "judge/check.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/solving.hpp"

namespace referee::judge {
namespace {

using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;

/// A game and its tests, which the strict reader and `solve` have confirmed.
struct Made {
  explicit Made(const std::string& rules)
      : problem(problems::game_problem(text::string_source("rules", rules))),
        suite(make_suite(*problem, 4, {})) {
    EXPECT_TRUE(std::ranges::is_sorted(suite.tests, {}, &Test::group));
    const auto solver = problem->make_solver({});
    for (const Test& test : suite.tests) {
      if (test.cases.empty()) continue;
      std::string printed;
      text::Output output([&](std::string_view piece) { printed += piece; });
      problems::SolveRun(*problem, *solver, output, testing::kStrict)
          .solve(text::string_source("in", test.input));
      output.flush();
      EXPECT_EQ(printed, test.expected) << test.input.substr(0, 200);
    }
  }

  /// Of the random cases, the percentage whose answer starts so.
  [[nodiscard]] std::size_t share_of(std::string_view start) const {
    std::size_t all = 0;
    std::size_t some = 0;
    for (const Test& test : suite.tests) {
      if (test.group != Group::random) continue;
      all += test.cases.size();
      some += std::ranges::count_if(test.cases,
                                    [&](const Solved& one) { return one.line.starts_with(start); });
    }
    EXPECT_GE(all, 100U);
    return 100 * some / all;
  }

  std::unique_ptr<problems::Problem> problem;
  Suite suite;
};

const std::string kTakeTwo = "; state n; move n - 1; move n - 2";

TEST(WideSuite, HuntsAnAnswerThatChanceRarelyGivesAcrossFiles) {
  const Made made(
      "cases one; read s[8..30] in 'a'..'z'; state n; move n - 1; "
      "start all(len(where(s, c)) % 2 == 0 for c in unique(s)) ? 0 : 1");
  EXPECT_GE(made.share_of("Second"), 25U);
  EXPECT_GE(made.share_of("First"), 25U);
}

TEST(WideSuite, MixesTheKindsOfScoresAndNotOnlyTheirDigits) {
  const Made made(
      "cases one; read n in 1..9; read a[n] in -10..1000; state i = 0; "
      "move i + 1 scoring a[i] if i < n; first maximizes first_score");
  EXPECT_GE(made.share_of("-"), 25U);
  EXPECT_LE(made.share_of("-"), 75U);
}

TEST(WideSuite, NumbersCasesOfSeveralLinesAndKnowsWhichIsWrong) {
  const Made made("cases counted in 1..6; read n in 0..9" + kTakeTwo +
                  "; output \"Case #\" + str(case) + \":\"; output k, answer(k) for k in 1..n");
  const judge::Test& test = made.suite.tests.back();
  ASSERT_EQ(test.cases.size(), 6U);
  std::string output = test.expected;
  output[output.find("Case #5:") - 2] = '?';
  const Failure failure{test, {}, compare_outputs(test.expected, output, {})};
  EXPECT_EQ(failure.culprit(), &failure.file.cases[3]);
}

TEST(WideSuite, FillsFilesWithCasesThatShareTheCountsLine) {
  for (const std::string fewest : {"1", "3"}) {
    const Made made("cases counted in " + fewest +
                    "..20, k in 1..500; read n in 1..600; state n; "
                    "move n - j for j in 1..k");
    std::map<Int128, std::size_t> fullest;
    for (const judge::Test& test : made.suite.tests) {
      std::size_t& count = fullest[test.cases.front().asked.integer(0)];
      count = std::max(count, test.cases.size());
    }
    EXPECT_TRUE(fullest.contains(1) && fullest.contains(500));
    EXPECT_GE(std::ranges::count_if(fullest, [](const auto& each) { return each.second == 20; }),
              6);
    EXPECT_GE(made.share_of("Second"), 20U);
  }
}

TEST(SlowWideSuite, TriesLongListsAndLargeValuesApartAndSaysHowFar) {
  const Made made(
      "cases one; read n in 1..1e5; read a[n] in 1..1e9; state sorted a[]; "
      "move a[i] -= k for i in indices(a) for k in {1, 4}; misere");
  EXPECT_FALSE(made.suite.reaches_limits);
  EXPECT_THAT(made.suite.notes,
              Contains(ContainsRegex("answers end: n up to [0-9]+ of 1e5, a up to [0-9]+ of 1e9; "
                                     "or n up to [0-9]+ of 1e5, a up to 2 of 1e9; or n up to 2 ")));
}

TEST(SlowWideSuite, StopsWhereTheOpeningGrowsTooLarge) {
  const Made made(
      "cases one; read n in 1..1e16; state x; start [i % 2 for i in 1..n]; move x - 1; "
      "output answer");
  EXPECT_THAT(made.suite.notes, Contains(ContainsRegex("n up to [0-9]{5,7} of 1e16")));
}

TEST(WideSuite, SaysWhenThePromisesKeepItShort) {
  const Made made("cases one; read n in 1..900; read a[n] in 1..20; promise distinct(a)" +
                  kTakeTwo);
  EXPECT_FALSE(made.suite.reaches_limits);
  EXPECT_THAT(made.suite.notes,
              Contains(HasSubstr("promises grow hard to find: n up to 20 of 900")));
}

TEST(WideSuite, OpensWithTheSamplesEvenThoseOutOfReach) {
  const Made made(R"(cases one; read n in {1, 2, 3, 1e12}
      state a[] = [0] * n; move a[1:] if len(a) > 0
      sample " 3" gives "First"; sample "0" gives "Second"; sample "1000000000000" gives "Second")");
  EXPECT_EQ(made.suite.tests[0].input, "3\n");
  EXPECT_EQ(made.suite.tests[1].input, "1000000000000\n");
  EXPECT_EQ(made.suite.tests[1].expected, "Second\n");
  EXPECT_EQ(made.suite.tests[2].group, Group::smallest);
  EXPECT_THAT(made.suite.notes, Contains(HasSubstr("sample 2 is left out")));
}

TEST(Comparison, IgnoresLetterCaseOnlyIfTheJudgeDoes) {
  const Comparison lax{.layout_is_fixed = true, .ignores_case = true};
  EXPECT_EQ(compare_outputs("YES\nNo\n", "yes\nNO\n", {}).verdict, Verdict::wa);
  EXPECT_EQ(compare_outputs("YES\nNo\n", "yes\nNO\n", lax).verdict, Verdict::ac);
  EXPECT_EQ(compare_outputs("YES\nNo\n", "yes NO\n", lax).verdict, Verdict::pe);
  EXPECT_EQ(compare_outputs("[\n", "{\n", lax).verdict, Verdict::wa);
}

}  // namespace
}  // namespace referee::judge
