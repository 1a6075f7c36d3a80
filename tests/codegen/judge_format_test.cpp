// Programs in a judge's own format. Their twin is search.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "codegen/solution.hpp"
#include "format/case_writer.hpp"
#include "format/game_format.hpp"
#include "format/generating/cases.hpp"
#include "rules/parser.hpp"
#include "search/report.hpp"
#include "support/compiled_program.hpp"
#include "support/table_programs.hpp"

namespace referee::codegen {
namespace {

using testing::by_table;
using ::testing::HasSubstr;

Solution emitted(const std::string& rules) {
  rules::Budget budget;
  const rules::Game game = rules::parse_game(rules);
  return solution_for(game, {"test"}, budget, nullptr,
                      [&](patterns::Thoroughness thoroughness, double seconds) {
                        patterns::AnalysisOptions options;
                        options.thoroughness = thoroughness;
                        options.seconds = seconds;
                        return patterns::find_patterns(game, budget, options, {});
                      });
}

void expect_output_of_search(const std::string& rules, Solution (*write)(const std::string&)) {
  SCOPED_TRACE(rules);
  const auto game = std::make_shared<const rules::Game>(rules::parse_game(rules));
  const format::InputFormat format = format::input_format_of(game);
  rules::Budget budget;
  search::Engine engine(*game, budget);
  search::Report report(engine, budget);
  format::Random random(1);
  std::vector<format::Case> cases;
  std::string expected;
  for (int trial = 0; trial < 200; ++trial) {
    format::Case asked = format::random_case(format, {}, random).value();
    if (format.shares_first_line && trial > 0 && asked.values[0] != cases[0].values[0]) continue;
    asked.number = cases.size() + 1;
    engine.bind(cases.emplace_back(std::move(asked)));
    expected += report.lines(cases.back());
  }
  ASSERT_GT(cases.size(), 10);
  EXPECT_EQ(testing::CompiledProgram(write(rules).source).output_for(write_cases(format, cases)),
            expected);
}

TEST(JudgeFormat, ProgramsReadAndPrintEveryType) {
  expect_output_of_search(R"(cases counted in 1..200, k in {1, 3}
read s[0..2] in "ab"
read n in 0..3, t[n] in 'a'..'c', c in "LR", who in {"Ann", "Bob"}, big in -1e30..1e30
read n lines of m in 0..2, row[m] in 0..9, w[1..3] in "01", mark in "+-"
read n lines of free[0..2] in {"x", "yy"}
read rest[1..3] in -9..9
state x
output "Caso nº" + str(case) + ":", s, t, c, who, big * k, n > 1
output row, w, mark, [], "", free, [y > 0 for y in rest]
output i, row[i], sum(rest) for i in indices(row) if m[i] > 0)",
                          emitted);
  expect_output_of_search("read a[0..2] in 0..9; state x; output len(a), a", emitted);
  expect_output_of_search(
      "cases until 0; read n in 0..2, s[n] in \"0a\", m in 1..2; state x; output s, m", emitted);
}

TEST(JudgeFormat, TablesAnswerEveryQuestion) {
  for (const char* rules :
       {// Positions far from the opening, and a question inside a question.
        R"(read n in 0..20, k in 1..3; state n; move n - j for j in {k, 4}
print "W{case}", "L"
output answer, count(loses(n + j) for j in 1..9), answer(wins ? 2 * n : 0, second), draws)",
        R"(read n in 0..9, a[n] in 0..30; state x; start a; move [y, x - y - 2] for y in 0..x
output grundy * grundy(n), [grundy(x) for x in a], wins([40, [grundy([n, 5]) % 4, n]]))",
        R"(read s[1..9] in "ab."; state i = 0, j = len(s)
move i += 1 if i < j and (first_to_move or s[i] != 'a')
move j -= 1 again if i < j and s[j - 1] == 'b'
first wins if j - i == 3; second wins if j == 1; draw if i == 4
output answer, answer((0, len(s)), second), [draws((p, len(s))) for p in indices(s)])",
        R"(read h in 1..4, w in 1..4; read h lines of g[w] in ".#"; state r = 0, c = 0; misere
move r += 1 if r + 1 < h and g[r + 1][c] == '.'
move c += 1 again if c + 1 < w and g[r][c + 1] == '.')",
        // Its opening has no value where it is not asked about.
        R"(read n in 0..9, k in 0..3; state a = n / k, b = n; move a -= 1; move b -= k + 1
output k > 0 ? answer : "none")",
        "read n in 0..40; state n; move n - k for k in {1, 3, 4}; output length",
        "read n in 0..40; state n; move n - k for k in 1..2; lose if n == 3; output grundy"})
    expect_output_of_search(rules, by_table);
}

TEST(JudgeFormat, PeriodsAndFormulasFollowTheOutput) {
  const std::string period = R"(read s[1..30] in "01"; state x; move x - k for k in {1, 3, 4}
output wins([len(r) for r in runs(s)]), grundy(1e4 * len(s)))";
  EXPECT_THAT(emitted(period).source, HasSubstr("period 7"));
  expect_output_of_search(period, emitted);

  const std::string formula = R"(cases counted in 1..200, k in 1..3; read n in 1..50
state n; move n - j for j in 1..k; output "Case " + str(case), loses ? n : -1, answer(n, second))";
  EXPECT_THAT(emitted(formula).source, HasSubstr("Status: proved"));
  expect_output_of_search(formula, emitted);
}

std::string output_of_class(const Solution& solution, const std::string& statements) {
  return testing::CompiledProgram(fmt::format("#include <iostream>\nusing namespace std;\n{}"
                                              "int main() {{\n{}\n}}\n",
                                              solution.source, statements))
      .output_for("");
}

TEST(JudgeFormat, AMethodIsAClassThatCanBeCalledAgain) {
  const Solution nim = by_table(R"(read n in 1..7; read piles[n] in 1..7; read most in 1..7
method Solution.nimGame(most, piles); print "true", "false"
state x; start piles; move x - k for k in 1..most)");
  EXPECT_THAT(nim.source, HasSubstr("bool nimGame(int most, const std::vector<int>& piles)"));
  EXPECT_EQ(output_of_class(nim, R"(Solution each;
cout << each.nimGame(7, {1, 2, 3}) << each.nimGame(2, {1, 2, 3}) << each.nimGame(7, {4, 4});)"),
            "010");

  const Solution lengths = emitted(R"(read n in 2..9, m in 0..9, k in 0..3, e in 0..3
read n - 1 lines of g[2 * m + k] in ".#"; read e lines of size in 0..3, row[size] in 1..1e10
method Board.sizes(g, row, k); state x; output [n, m, e] + size + flatten(row))");
  EXPECT_EQ(output_of_class(lengths, R"(Board each;
for (long long x : each.sizes({".#.#.", "#####"}, {{5000000000, 1}, {}}, 1)) cout << x << ' ';
for (long long x : each.sizes({""}, {{7}}, 0)) cout << x << ' ';)"),
            "3 2 2 2 0 5000000000 1 2 0 1 1 7 ");
}

TEST(JudgeFormat, SaysWhyThereIsNoProgram) {
  const auto without_formulas = [](const std::string& rules) {
    const auto game = std::make_shared<const rules::Game>(rules::parse_game(rules));
    rules::Budget budget;
    return solution_for(*game, {"test"}, budget, nullptr, [&](patterns::Thoroughness, double) {
      return patterns::Findings{{.game = game}};
    });
  };
  const std::pair<const char*, const char*> refusals[] = {
      {"state n; move [n - 1, n - 2]; lose if n == 3; output grundy", "'grundy'"},
      {"read m in 1..1e12; state x; move x - 1; output count(wins(k) for k in 1..m)",
       "the judge allows 2 s"},
      {"state x; start n; move x - k for k in 1..x; output wins(n * 1e9)", "the judge allows 2 s"},
      {"state x; start [n, 2]; move x - 1 again", "extra turns"},
      {"state x; output sorted(\"\u00e9a\" * n)", "not ASCII"},

      {"read m in 1..2; read n + 1 lines of k in 0..2, a[k + m] in 0..1; method A.f(k, a)\n"
       "state x; output m",
       "needs 'm'"},
      {"read k in 1..9; method A.f(k); state x; output n", "needs 'n'"},
      {"method A.delete(n); state x; output n", "cannot have a method"},
      {"method A.f(n); state x; output n * 1e19", "64 bits"},
      {"method A.f(n); state n; move n - 1; draw if n == 3; print \"true\", \"false\"", "draw"}};
  for (const auto& [rules, reason] : refusals) {
    const std::string whole = std::string("read n in 0..9\n") + rules;
    EXPECT_THAT([&] { std::ignore = without_formulas(whole); },
                ::testing::ThrowsMessage<text::LimitError>(HasSubstr(reason)))
        << whole;
  }
}

}  // namespace
}  // namespace referee::codegen
