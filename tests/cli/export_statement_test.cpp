// What the statement of a rules file says. export_test.cpp has the rest of a package.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "cli/program.hpp"
#include "judge/export/statement.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/registry.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::testing {
namespace {

using judge::exporting::Markup;

std::string statement_text(const problems::Problem& problem, Markup::Kind kind) {
  return statement_of(problem, {.draws = judge::exporting::Draws::possible}, Markup(kind));
}

void expect_stated(const std::string& rules, std::initializer_list<const char*> phrases,
                   Markup::Kind kind = Markup::Kind::plain) {
  const std::string statement =
      statement_text(*problems::game_problem(text::string_source("rules", rules)), kind);
  for (const char* phrase : phrases) EXPECT_THAT(statement, ::testing::HasSubstr(phrase));
}

TEST(ExportStatement, DescribesTheStateAndChangesToIt) {
  expect_stated(
      "read n in 1..3; read a[n] in 1..9; read n lines of g[2] in \".#\"\n"
      "state sorted a[], g[][], signed k = -1\n"
      "move a[i] -= 1, k *= 2, a += [k], g[0][1] = '#' for i in indices(a) if k not in a\n"
      "move k /= 2 again if first_to_move; second wins if k == 0",
      {"a list of integers a, a list of strings g and an integer k, written (a, g, k).",
       "a and g are as given in the input and k = -1.", "of a are always kept in ascending order",
       "would make an item of a negative. It may make k negative.",
       "use the values from before it. Its changes are made in order.",
       "Choose an index i of a such that k is not in a, and decrease a[i] by 1,",
       "multiply k by 2, append k to a and set g[0][1] to \"#\".",
       "If the first player is to move, divide k by 2 (rounding down). The same player moves again",
       "If k = 0, the second player wins."});
}

TEST(ExportStatement, SaysMovesAsAPersonWould) {
  expect_stated(
      "read a in 1..9, b in 1..9; state a, b; move (a - k, b - k) for k in 1..min(a, b)\n"
      "move (a / d, b) for d in divisors(a + 1) if b % 2 == 1 and a % d != 0 and d > 1",
      {"a pair of integers (a, b). At the start, a and b are as given in the input.",
       "decrease both a and b by k.",
       "Choose a positive divisor d of a + 1 such that b is odd and a is not a multiple of d and "
       "d > 1, and divide a by d (rounding down).\n\nA player who cannot"});
  expect_stated(
      "read s[1..9] in \"ab\"; state s[]; move s[1:] if len(s) > 0; move s[:-1]\n"
      "move without(s, i) for i in where(s, 'a'); output answer, s",
      {"At the start, s = s_0.", "remove the first character of s.\n",
       "Remove the last character of s (if it has any).",
       "Choose an index i with s[i] = \"a\", and remove the character at index i from s."});
}

TEST(ExportStatement, DescribesScores) {
  const std::string rules = "read n in 1..9; state n; move n - k scoring k for k in {1, 3}\n";
  expect_stated(rules, {"The player scores k.", "ends when the player to move cannot move.",
                        "is the first player's score minus the second player's. The first player "
                        "wants to maximize it",
                        "Print the value of the game."});
  expect_stated(
      rules + R"(end if n == 2; first minimizes n - second_score; print "A", "B")",
      {"If n = 2, play ends.", "taken in the last position", "first player wants to minimize it",
       "The first player wins if it is negative", "Print \"A\" if the first player"});
}

TEST(ExportStatement, DescribesTypedInputAndItsPromises) {
  expect_stated(
      "cases counted in 1..20, k in {1, 5}\n"
      "read who in {\"Ann\", \"Bob\"}, c in 'a'..'f', s[2..9] in \"01\"\n"
      "read k lines of m in 1..3, xs[m] in 0..m\n"
      "promise distinct(m) and s[0] == '1'; total len(s) <= 99; total m <= 50\n"
      "state n = k; move n - 1",
      {"from 1 to 20, and then an integer k from {1, 5}, which all cases share.",
       R"(a word who from {"Ann", "Bob"}, a character c from "a" to "f" and a string s of 2 to 9)",
       "k lines, each with an integer m (1 <= m <= 3)",
       "a list xs of m integers, each from 0 to m;",
       "guaranteed that:\n\n  * distinct(m)\n  * s[0] = \"1\"\n", "distinct says that no two",
       "the sum of the values in m is at most 50.", "the sum of len(s) is at most 99."});
}

TEST(ExportStatement, DescribesOutputAndItsQuestions) {
  expect_stated(
      "read n in 1..9; state x; move x - 1; print \"W\", \"L\"\n"
      "output case, [answer(s) for s in 1..n]; output s, wins([s, n], second) for s in 1..n if s > "
      "2",
      {"The output section says from which positions",
       "begins unless the output section says otherwise",
       "a line with the number of the case, then",
       "(the list of answer(a pile of size s, first) for each s",
       "for each s with 1 <= s <= n such that s > 2: a line with s,",
       "then whether wins((a pile of size s and a pile of size n), second)",
       "The word for a result is \"W\" if the first player wins", "Print \"true\" for a condition",
       "wins(P, X) says"});
}

TEST(ExportStatement, DefinesEachLetThatIsUsed) {
  const std::string rules =
      "read a[3] in 1..9; state n = 9; let top = max(a); let idle = n + 1; let far = n > top\n"
      "move n - 1 if far";
  expect_stated(rules, {"If far, decrease n by 1.", "max(a) is the greatest x over all x in a.",
                        ":\n\n  * top stands for max(a).\n  * far means that n > top.\n\n"});
}

TEST(ExportStatement, KeepsLoopsOfOneNameApart) {
  expect_stated(
      "read n in 1..9; state n; let has(p) = any(k * k == p for k in 1..n)\n"
      "move n - k for k in 1..n if has(k)",
      {"(k_1 * k_1 = k for some k_1 with 1 <= k_1 <= n)"});
}

TEST(ExportStatement, KeepsCharactersOutOfTexFormulas) {
  expect_stated(
      R"(read s[2] in "$%"; state s[]; move s[1:] if s == "$_" and 2 ** (s[0] - '%') > 1)",
      {R"($s = {}$``\texttt{\$\_}'' and $2^{s[0] - 37} > 1$)",
       R"($\{$``\texttt{\$}''$, {}$``\texttt{\%}''$\}$)", "its ASCII code"},
      Markup::Kind::tex);
}

TEST(ExportStatement, HasBalancedTexForTheWholeCatalogue) {
  for (const auto& problem : problems::all_problems()) {
    const std::string tex = statement_text(*problem, Markup::Kind::tex);
    int depth = 0;
    bool is_math = false;
    for (std::size_t at = 0; at < tex.size(); ++at) {
      const char sign = tex[at];
      if (sign == '\\') ++at;
      if (sign == '%') at = tex.find('\n', at);
      depth += sign == '{' ? 1 : sign == '}' ? -1 : 0;
      is_math = is_math != (sign == '$');
      const bool is_stray = (sign == '$' && depth != 0) || sign == '#' || sign == '\x01' ||
                            ((sign == '_' || sign == '^') && !is_math);
      ASSERT_FALSE(is_stray) << problem->info().name << ": " << tex.substr(at, 40);
    }
    EXPECT_TRUE(depth == 0 && !is_math) << problem->info().name;
  }
}

// tests/export/run --statements has LaTeX compile these games, so no notation escapes it.
TEST(ExportStatement, HasAGameForEveryFunction) {
  std::set<const rules::Builtin*> used;
  const auto look_in = [&](const rules::Expr& expression) {
    std::ignore = expression && any_node(expression, [&](const rules::Expr& node) {
                    used.insert(node->builtin);
                    return false;
                  });
  };
  for (const auto& entry :
       std::filesystem::directory_iterator(REFEREE_SOURCE_DIR "/tests/export")) {
    if (entry.path().extension() != ".game") continue;
    const auto game = problems::find_problem(entry.path().string())->rules();
    std::ranges::for_each(game->inputs, look_in, &rules::Input::low);
    std::ranges::for_each(game->inputs, look_in, &rules::Input::high);
    std::ranges::for_each(game->promises, look_in);
    look_in(game->start);
    for (const rules::MoveRule& move : game->moves) {
      look_in(move.position);
      std::ranges::for_each(move.clauses, look_in, &rules::Clause::expression);
    }
    for (const auto& [items, clauses] : game->outputs) {
      std::ranges::for_each(items, look_in);
      std::ranges::for_each(clauses, look_in, &rules::Clause::expression);
    }
  }
  for (const rules::Builtin* row : rules::all_builtins())
    EXPECT_TRUE(used.contains(row)) << row->name << ": " << row->signature.value;
}

}  // namespace
}  // namespace referee::testing
