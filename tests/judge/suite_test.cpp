#include "judge/suite.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <map>
#include <set>

#include "judge/verdict.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/solving.hpp"

namespace referee::judge {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

std::unique_ptr<problems::Problem> problem_of(const std::string& rules) {
  return problems::game_problem(text::string_source("rules", rules));
}

/// The reader and `solve` are the twins of the generator and the oracle.
void expect_valid_and_exact(const problems::Problem& problem, const Suite& suite) {
  ASSERT_FALSE(suite.tests.empty());
  EXPECT_TRUE(std::ranges::is_sorted(suite.tests, {}, &Test::group));
  for (const Test& test : suite.tests) {
    ASSERT_EQ(testing::solved(problem, text::string_source("in", test.input), testing::kStrict),
              test.expected)
        << test.input.substr(0, 200);
  }
}

std::vector<Solved> cases_in(const Suite& suite, std::optional<Group> group = {}) {
  std::vector<Solved> cases;
  for (const Test& test : suite.tests) {
    if (test.group == group.value_or(test.group))
      cases.insert(cases.end(), test.cases.begin(), test.cases.end());
  }
  return cases;
}

TEST(SlowSuite, EveryBuiltInProblemsTestsAreValidAndWithinItsBudget) {
  for (const auto& problem : problems::built_in_problems()) {
    SCOPED_TRACE(problem->info().name);
    const Suite suite = make_suite(*problem, 3, {});
    expect_valid_and_exact(*problem, suite);
    EXPECT_TRUE(suite.reaches_limits);
    EXPECT_EQ(suite.tests.front().input, problem->info().examples.front().input);
    std::size_t full = 0;
    for (const Solved& solved : cases_in(suite))
      full = std::max(full, format::value_count(solved.asked));
    for (const judge::Test& test : suite.tests) {
      const auto is_full = [&](const Solved& solved) {
        return format::value_count(solved.asked) == full;
      };
      EXPECT_LE(std::ranges::count_if(test.cases, is_full), *problem->format().full_cases_per_file);
    }
  }
}

TEST(Suite, AnyReadLinesGiveValidTests) {
  for (const std::string reads :
       {"read n in 0..40; cases until 0", "read n in 1..9, m in n + 1..9; cases one",
        "read d in -1e30..1e30, n in 0..9; print \"{case}: yes\", \"{case}: no\"",
        "read n in 1..300; read xs[n - 1] in -5..n; total n <= 400; cases counted in 3..50",
        "read n in 1..6; read xs[2 * n] in 1..99; total xs <= 200",
        "read n in 0..20; read n lines of lo in 1..50, hi in lo..2 * lo", "read n in 3..3"}) {
    SCOPED_TRACE(reads);
    const auto problem = problem_of(reads + "; state n; move n - k for k in 1..2");
    expect_valid_and_exact(*problem, make_suite(*problem, 5, {}));
  }
}

TEST(Suite, HasBothSidesOfEveryBand) {
  const auto problem = problems::find_problem("whos-winner");
  std::set<Int128> targets;
  for (const Solved& solved : cases_in(make_suite(*problem, 9, {})))
    targets.insert(solved.asked.integer(0));
  for (Int128 power = 1; 9 * power < 4'294'967'294; power *= 18) {
    for (const Int128 edge : {power, power + 1, 9 * power, 9 * power + 1})
      EXPECT_TRUE(targets.contains(edge)) << static_cast<long long>(edge);
  }
  EXPECT_TRUE(targets.contains(4'294'967'294));
}

TEST(SlowSuite, RareOutcomesAreWellRepresented) {
  for (const char* name : {"nim", "wythoff", "alice-and-brown", "rockets-game"}) {
    const auto problem = problems::find_problem(name);
    const std::vector<Solved> cases = cases_in(make_suite(*problem, 2, {}), Group::random);
    std::map<std::string, std::size_t> counts;
    for (const Solved& solved : cases) ++counts[solved.line];
    EXPECT_GE(counts.size(), 2U) << name;
    for (const auto& [line, count] : counts) {
      EXPECT_GE(count, 25U) << name << ": " << line;
      EXPECT_LE(4 * count, 3 * cases.size()) << name << ": " << line;
    }
  }
}

TEST(SlowSuite, HasLostPositionsThatChanceWouldNeverHit) {
  const auto problem = problems::find_problem("wythoff");
  EXPECT_GE(std::ranges::count_if(cases_in(make_suite(*problem, 1, {}), Group::random),
                                  [](const Solved& solved) {
                                    return solved.line == "Second" &&
                                           solved.asked.integer(0) > 10'000'000;
                                  }),
            3);
}

TEST(Suite, HasALostSumOfFullLength) {
  const auto problem = problem_of(
      "read n in 1..2000; read heaps[n] in 1..1e9; state x; start heaps; move x - k for k in 1..x");
  EXPECT_TRUE(std::ranges::any_of(
      cases_in(make_suite(*problem, 1, {}), Group::heaviest), [](const Solved& solved) {
        return solved.line == "Second" && solved.asked.integer(0) >= 1999;
      }));
}

TEST(SlowSuite, HasBothAnswersAtEveryMagnitude) {
  const auto problem = problem_of(
      "cases one; read a in 0..1e18, b in 0..1e18; state a, b; move a -= k for k in 1..a; move b "
      "-= k for k in 1..b");
  const std::vector<Solved> cases = cases_in(make_suite(*problem, 1, {}));
  for (const int bits : {16, 31, 32, 53}) {
    std::set<std::string> answers;
    for (const Solved& solved : cases) {
      if ((solved.asked.integer(0) + 16) >> 5 == Int128{1} << (bits - 5))
        answers.insert(solved.line);
    }
    EXPECT_EQ(answers.size(), 2U) << bits;
  }
  EXPECT_TRUE(std::ranges::any_of(cases, [](const Solved& solved) {
    const Int128 gap = solved.asked.integer(0) - solved.asked.integer(1);
    return solved.asked.integer(1) > 9 && (gap == Int128{1} << 32 || -gap == Int128{1} << 32);
  }));
}

TEST(SlowSuite, HasLongLostListsThatOnlyTheFormulaFinds) {
  const auto problem = problem_of(
      "cases one; read n in 1..1e5; read a[n] in 0..1e9; state a[]\n"
      "move a[i] -= k, a[i - 1] += k for i in 1..n - 1 for k in 1..a[i]");
  EXPECT_GE(std::ranges::count_if(cases_in(make_suite(*problem, 1, {}), Group::aimed),
                                  [](const Solved& solved) {
                                    return solved.line == "Second" && solved.asked.integer(0) > 999;
                                  }),
            3);
}

TEST(Suite, HasBothSidesOfANumberInTheRules) {
  const auto problem =
      problem_of("cases one; read n in 1..9999; state n; move n - 1; move 0 if n == 7331");
  std::set<Int128> values;
  for (const Solved& solved : cases_in(make_suite(*problem, 1, {})))
    values.insert(solved.asked.integer(0));
  EXPECT_TRUE(values.contains(7330) && values.contains(7331) && values.contains(7332));
}

TEST(Suite, HasAsManyCasesAsTheTotalAllows) {
  const auto problem = problem_of(
      "cases counted in 1..3000; read n in 1..2000; read a[n] in 1..99; total n <= 2000; state x; "
      "start a; move x - 1");
  const Suite suite = make_suite(*problem, 1, {});
  EXPECT_EQ(std::ranges::max(suite.tests, {}, &judge::Test::case_count).case_count(), 2000U);
}

TEST(Comparison, HoldsAnOutputToItsShapeWhereNoAnswerIsKnown) {
  const auto game = problem_of(R"(state n; move n - 1 scoring 1; print "A b", "C"
                                  output "Case", case, answer; output case > 3 ? "x" : "y", value)")
                        ->rules();
  const auto verdict = [&](std::string_view output) {
    return compare_with_shape(output_shape(*game), 1, output, {}).verdict;
  };
  EXPECT_EQ(verdict("Case 1 A b\ny -40\n"), Verdict::ac);
  for (const char* wrong : {"Case 1 A\ny 4", "Case 1 C\nz 4", "Case 1 C\nx 4.0", "Case 1 C\nx 4 4"})
    EXPECT_EQ(verdict(wrong), Verdict::wa) << wrong;
  EXPECT_THAT(output_shape(*problem_of("state n; move n - 1; output k for k in 1..2")->rules()),
              ::testing::IsEmpty());
}

TEST(SlowSuite, GoesOnlyAsFarAsExactAnswersAndSaysSo) {
  const auto problem = problem_of(
      "read a in 0..1e9, b in 0..1e9; state a, b; move (a - k * k, b) for k in 1..a; move (a / 2, "
      "b - 1)");
  const Suite suite = make_suite(*problem, 1, {});
  EXPECT_FALSE(suite.reaches_limits);
  EXPECT_THAT(suite.notes, Contains(::testing::ContainsRegex("a up to [0-9]{2,5} of 1e9")));
}

TEST(Suite, AFaultInTheRulesIsReported) {
  const auto problem = problem_of("read n in 0..9; state n; move n - 1 if 6 / (n - 7) != 9");
  EXPECT_THAT(make_suite(*problem, 1, {}).notes, Contains(HasSubstr("zero")));
  EXPECT_THROW(std::ignore = make_suite(*problem_of("read n in 1..9; state n; move n / 0"), 1, {}),
               text::InputError);
}

// Users keep seeds, and the two compilers that CI runs must agree.
TEST(Suite, ASeedGivesTheSameTestsEverywhere) {
  std::uint64_t hash = 0;
  for (const char* name : {"whos-winner", "alice-game", "board-folding-div2", "game-of-stones"}) {
    for (const judge::Test& test : make_suite(*problems::find_problem(name), 42, {}).tests) {
      for (const char character : test.input)
        hash = hash * 131 + static_cast<unsigned char>(character);
    }
  }
  EXPECT_EQ(hash, 5468811845062505009U);
}

TEST(Comparison, JudgesTokensAndThenWhiteSpace) {
  const auto verdict = [](std::string_view output, bool is_fixed) {
    return name_of(compare_outputs("a b\n\nc\n", output, {is_fixed}).verdict);
  };
  for (const char* same : {"a b\n\nc\n", "a b\r\n\r\nc\r\n"})
    EXPECT_STREQ(verdict(same, true), "AC");
  for (const char* spaced :
       {"a b\nc\n", "a b\n\nc", "a b\n\nc\n\n", " a\tb\n\nc\n", "a b\r\rc\r"}) {
    EXPECT_STREQ(verdict(spaced, true), "PE") << spaced;
    EXPECT_STREQ(verdict(spaced, false), "AC") << spaced;
  }
  for (const char* wrong : {"", "ab\n\nc\n", "a b\n\nC\n", "a b\n\nc\nc\n", "a b\n"})
    EXPECT_STREQ(verdict(wrong, false), "WA") << wrong;
  EXPECT_EQ(compare_outputs("a\n\nb\n", "a\nb\n", {true}).detail,
            "line 2 of the output: found 'b', expected an empty line");
}

}  // namespace
}  // namespace referee::judge
