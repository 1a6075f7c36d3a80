#include <fmt/format.h>
#include <gmock/gmock.h>

#include "format/game_format.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"
#include "support/sources.hpp"

namespace referee::rules {
namespace {

using ::testing::HasSubstr;

template <class Failure = text::InputError>
std::string error_in(const std::string& rules) {
  try {
    std::ignore = parse_game(rules, "g");
  } catch (const Failure& error) {
    return error.what();
  }
  return "no error";
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(Parser, ShowsAMistakeWithItsLineAndACaret) {
  EXPECT_EQ(error_in("state heap\n\tmove haep - 1\n"),
            "g:2:7: 'haep' is not defined; did you mean 'heap'?\n   move haep - 1\n        ^");
}

TEST(Parser, NamesThePlaceAndCauseOfEachMistake) {
  for (const auto& [rules, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "g:1:1: the rules need a 'state' line"},
           {"stat n", "g:1:1: found 'stat', expected a statement; did you mean 'state'?"},
           {"state n; move n ^ 1",
            "g:1:17: '^' is not in the language; write 'xor' for exclusive "
            "or, or '**' for a power"},
           {"state n; move n - k for k in divisor(n)", "did you mean 'divisors'?"},
           {"state n; move n - 1 if n", "g:1:24: found a number, expected a condition"},
           {"state n; move n - (n > 1)", "g:1:19: found a condition, expected a number"},
           {"state n; lose if n = 1", "a comparison is written '=='"},
           {"state n; move n - k for k in 3", "expected a list"},
           {"state n; move n - k for j in 1..k for k in 1..2", "g:1:33: 'k' is not defined"},
           {"state n; move n - 1 2 for k in 1..2", "g:1:21: found '2'"},
           {"state a, b; move a - 1", "found 1 value, expected 2"},
           {"state n; move (n, 1)", "write a sum of parts, or a list, as [a, b]"},
           {"state n; move (n - 1\nlose if n == 0", "g:1:15: this '(' is never closed"},
           {"state n; move min(n)", "min takes at least 2 arguments, or one list"},
           {"state n; move n[0]", "found a number, expected a list"},
           {"state n; move n - 0.5", "not a whole number"},
           {"state n, n", "g:1:10: 'n' is defined already"},
           {"state n; state m", "there is a 'state' statement already"},
           {"state in", "expected a name"},
           {"move 1", "needs a 'state' line"},
           {"read m in 1..5; state n", "the rules need a 'start' line"},
           {"state n; start n", "depends on the state"},
           {"state n; let h = n / 2; read m in 1..h", "'h' depends on the state"},
           {"read n in 2", "as a range"},
           {"read n in 1..5; total m <= 3", "'m' has not been read"},
           {"state n; print \"a\"", "expected ','"},
           {"state n; print \"a, b", "no closing quote"},
           {"state n; limit 2 kg", "a unit"},
           {"state n; cases until 1", "'eof' or 0"}}) {
    EXPECT_THAT(error_in(rules), HasSubstr(message)) << rules;
  }
}

TEST(Parser, RefusesOversizedRulesQuickly) {
  std::string doubling = "state n; let a0 = n\n";
  for (int level = 1; level < 80; ++level) {
    doubling += fmt::format("let a{0} = a{1} + a{1}\n", level, level - 1);
  }
  std::string calling = "state n; let f0(x) = x + 1\n";
  for (int level = 1; level < 80; ++level)
    calling += fmt::format("let f{0}(x) = min(f{1}(x), f{1}(x))\n", level, level - 1);
  std::string naming = "state n\n";
  for (std::size_t name = 0; name < kMaxNames; ++name) naming += fmt::format("let a{} = 1\n", name);
  for (const std::string& rules :
       {"state n; move " + repeated("(", 100'000) + "n" + repeated(")", 100'000),
        "state n; move " + repeated("[", 100'000) + "n" + repeated("]", 100'000),
        "state n; move " + repeated("-", 100'000) + "n",
        "state n; move n" + repeated(" + 1", 100'000),
        "state n; move n" + repeated(" if n > 0", 10'000), "state n\n" + repeated("#", 2'000'000),
        std::string("state n; move 1e39"), doubling, calling, naming,
        "state n; output " + repeated("[", 9) + repeated("]", 9)}) {
    EXPECT_THAT(error_in<text::LimitError>(rules), HasSubstr("limit")) << rules.substr(0, 30);
  }
}

TEST(Parser, ReservesWordsOnlyWhereTheyCouldBeMisread) {
  const Game game = parse_game(
      "read count in 1..9, lines in 1..9; read lines lines of of in 1..9\n"
      "state sum, total, move, start; start (count, lines, 0, 0)\n"
      "move (sum - min, total, move, start) for min in 1..count(1 for k in of)");
  EXPECT_EQ(to_text(game.moves[0].position, game), "(sum - min, total, move, start)");
}

TEST(Parser, AStatementGoesOnInBracketsAndAtClauses) {
  const Game game = parse_game(
      "state a, b # two heaps\nmove (a - k,\n b)\n  # how many\n\n  for k in 1..3\n if k != 2;;\n");
  ASSERT_EQ(game.moves.size(), 1U);
  EXPECT_EQ(game.moves[0].clauses.size(), 2U);
}

TEST(Parser, ReadsAFileAsPeopleSaveIt) {
  const std::string clean = "state n\nmove n - 1\nprint \"a # ; \\\"b\\\"\", \"{case}: c\"\n";
  using referee::testing::replaced;
  for (const std::string& saved :
       {clean, replaced(clean, "\n", "\r"), replaced(clean, "move ", "move\u00A0"),
        "\xFF\xFE" + referee::testing::utf16(replaced(clean, "\n", "\r\n")),
        "\xEF\xBB\xBF" + clean + "\x1A",
        replaced(clean, "\"{case}: c\"", "\u201C{case}: c\u201D")}) {
    const Game game = parse_game(saved);
    EXPECT_EQ(game.answer_for(Outcome::win), "a # ; \"b\"");
    EXPECT_EQ(with_case_number(game.answer_for(Outcome::loss), 7), "7: c");
    EXPECT_EQ(game.answer_for(Outcome::draw), "Draw");
  }
}

TEST(Parser, ReadLinesBecomeAnInputFormat) {
  const auto game = std::make_shared<const Game>(parse_game(
      "read n in 1..2e5, k in -1..2 ** 4; read n lines of l in 1..1_000, r in l..1e9\n"
      "read xs[n * 2] in 0..k; cases counted in 1..10; total n <= 2e5; limit 500 ms, 1 GB\n"
      "state x; start xs; move x - k"));
  EXPECT_EQ(describe(format::input_format_of(game)),
            "n in 1..2e5, k in -1..16; n lines of l in 1..1000, r in l..1e9; xs[n * 2] in 0..k; "
            "cases counted in 1..10; total n <= 2e5");
  EXPECT_EQ(game->seconds, 0.5);
  EXPECT_EQ(game->megabytes, 1024U);
  EXPECT_EQ(game->constants(), std::vector{game->inputs[1].slot});
}

}  // namespace
}  // namespace referee::rules
