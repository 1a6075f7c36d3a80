#include <fmt/format.h>
#include <gmock/gmock.h>

#include <random>

#include "codegen/solution.hpp"
#include "rules/parser.hpp"
#include "search/engine.hpp"
#include "support/compiled_program.hpp"
#include "support/table_programs.hpp"

namespace referee::codegen {
namespace {

using patterns::Status;
using patterns::Subject;
using testing::by_table;
using testing::CompiledProgram;
using ::testing::HasSubstr;
using ::testing::Not;

Solution by_formula(const std::string& rules, Subject subject, const std::string& formula,
                    Status status = Status::proved, const Heading& heading = {"test"}) {
  const auto game = std::make_shared<rules::Game>(rules::parse_game(rules));
  const bool is_losing = subject == Subject::losing;
  const rules::Expr expression = rules::parse_expression(
      *game, {"formula", formula}, is_losing ? rules::Type::condition : rules::Type::integer,
      is_losing ? rules::Vocabulary::opening : rules::Vocabulary::part);
  rules::Budget budget;
  return formula_program(
      patterns::Findings{
          {game,
           {subject},
           status,
           expression,
           status == Status::proved ? std::optional(patterns::Proof()) : std::nullopt,
           "somehow"}},
      heading, budget);
}

TEST(FormulaProgram, ReadsRepeatedLinesAndCountsRepeatedPartsByParity) {
  const Solution solution = by_formula(
      "read n in 1..9; read n lines of size in 0..9, copies in 0..1e18; cases counted in 1..9\n"
      "state x; start [[size[i] for j in 1..copies[i]] for i in 0..n - 1]\n"
      "move x - k for k in 1..x; print \"#{case}: yes\", \"no\"",
      Subject::grundy, "x");
  EXPECT_THAT(solution.source, HasSubstr("// Status: proved (somehow)"));
  EXPECT_THAT(solution.source, Not(HasSubstr("Wide")));
  EXPECT_THAT(solution.notes, ::testing::IsEmpty());
  EXPECT_EQ(CompiledProgram(solution.source)
                .output_for("3\n1\n5 1000000000000000000\n2\n5 999999999999999999\n3 0\n"
                            "2\n4 1\n4 3\n1\n1 1\n"),
            "no\n#2: yes\nno\n");
}

TEST(FormulaProgram, SaysWhenItIsNotProved) {
  const Solution solution =
      by_formula("read n in 1..1e30, m in 0..9; cases until 0; state n; move n - 1",
                 Subject::losing, "any(n % 4 == r for r in {0, 2})", Status::checked);
  EXPECT_THAT(solution.source, HasSubstr("not proved"));
  EXPECT_THAT(solution.notes, ::testing::ElementsAre(HasSubstr("not proved")));
  EXPECT_EQ(CompiledProgram(solution.source)
                .output_for("100000000000000000000000000001 0\n0 1\n0 0\n1 1\n"),
            "First\nSecond\n");
}

TEST(FormulaProgram, KeepsNamesAndTextApartFromCode) {
  const auto game = std::make_shared<rules::Game>(rules::parse_game(
      "read int in 0..9, main in 0..9, EOF in 0..9, y1 in 0..9, unix in 0..9, errno in 0..9\n"
      "read read_case in 0..9, int_ in 0..9, loses in 0..9, total in 0..9, __LINE__ in 0..9\n"
      "read power in 0..9, std[1] in 0..9; cases one; state min; start 0"));
  const rules::Expr formula = rules::parse_expression(
      *game,
      {"formula",
       "int + main + EOF + y1 + unix + errno + read_case + int_ + loses + __LINE__ + 2 ** power +"
       "std[count(stdin > total for stdin in std)] + total == 14"},
      rules::Type::condition, rules::Vocabulary::opening);
  using namespace std::string_literals;
  const std::string awkward =
      "\"\\n%s%n ?\?/ ?\?! \xc3\xa9\x01"
      "7\0\t*/\\"s;
  game->answers = {awkward, "{case}" + awkward + "{case}"};
  rules::Budget budget;
  const patterns::Findings findings{{.game = game,
                                     .aim = {Subject::losing},
                                     .status = Status::proved,
                                     .formula = formula,
                                     .evidence = "one\n#error two\r#error \xff\xe2\x80\xae ?\?/"}};
  const Solution solution = formula_program(findings, {"a title that ends in \\ "}, budget);
  const CompiledProgram program(solution.source);
  EXPECT_EQ(program.output_for("1 1 1 1 1 1\n1 1 1 1 1\n1 1\n1"), "1" + awkward + "1\n");
  EXPECT_EQ(program.output_for("0 1 1 1 1 1\n1 1 1 1 1\n1 1\n1"), awkward + "\n");
}

struct TableGame {
  const char* rules;
  const char* shows;  // in the source, and so tells the storage
};

// Each reads a and b, which are at most 14.
constexpr TableGame kTableGames[] = {
    {"state x; start a; move x - k for k in b + 1..1e9 if k % 3 != 0; misere", "void fill"},
    {"state x; start a + 2; first move x - 2; second move x - k for k in {1, 3}\n"
     "draw if x == b; win if x == 1",
     "void fill"},
    {"state p, q; start (0, b); move (p + k, q) for k in 1..3; move (p + 1, q / 2); lose if p >= a",
     "void fill"},
    {"state x; start [a, [b for i in 1..a]]; move [k, x - 1 - k] for k in 0..x\n"
     "move [x - 5 for i in 0..x / 3]; win if x == 7; lose if x == 2",
     "join"},
    {"state x, y; start (a, b); move (x - 2, y + 1); move (x + 1, y - 3)", "search("},
    {"state x; start [a * 1e20, b]; move x > 9 ? [x / 1000, x / 1e5] : x - 2; lose if x == 5",
     "std::map"},
    {"state x; start a; move x / 2; move x - 3 - b", "search("},
    {"state x; start a; move x - 1; move x + 2 if x < b; lose if x == 9", "take_back"},
    // A table of every position would divide by zero at one that play never reaches.
    {"state x; start 2 * a; move x - 2; move x - 2 - 2 * abs(b / (x - 7))", "search("},
};

TEST(TableProgram, AgreesWithSearch) {
  for (const auto& [moves, shows] : kTableGames) {
    SCOPED_TRACE(moves);
    const std::string rules = std::string("read a in 0..14, b in 0..14\n") + moves;
    const rules::Game game = rules::parse_game(rules);
    rules::Budget budget;
    search::Engine engine(game, budget);
    std::mt19937 random(3);
    std::string input;
    std::string expected;
    for (int count = 0; count < 400; ++count) {
      const Int128 a = random() % 15;
      const Int128 b = random() % 15;
      const format::Case asked{.values = {a, b}};
      engine.bind(asked);
      input += fmt::format("{} {}\n", a, b);
      expected +=
          rules::with_case_number(game.answer_for(engine.outcome(engine.opening())), 1) + "\n";
    }
    const std::string source = testing::table_programs_of(game).front().source;
    EXPECT_THAT(source, HasSubstr(shows));
    EXPECT_EQ(CompiledProgram(source).output_for(input), expected);
  }
}

TEST(TableProgram, GoesDeeperThanTheCallStack) {
  const CompiledProgram program(by_table("read n in 1..3e5, steps[1] in 1..1; state x; start n\n"
                                         "move x - steps[0]")
                                    .source,
                                {"-O1"});
  EXPECT_EQ(program.output_for("300000 1\n299999 1\n"), "Second\nFirst\n");
}

TEST(TableProgram, RefusesWhatItCannotAnswer) {
  const std::pair<const char*, const char*> refusals[] = {
      {"state n; move [n / 2, n]", "cycle"},
      {"state n; move n * n + 2", "bound on how large n"},
      {"state n; move [k, n - 1 - k] for k in 0..n; misere", "misere"},
      {"state n; first move [n - 1, n - 2]", "partizan"},
      {"state n; move [n - 1, n - 2]; draw if n == 3", "draw"},
      {"state x; start n * 1e5; move x - k for k in 1..x if x * k % 7 > 0", "the judge allows 2 s"},
      {"state x; start n * 1e6; move x - 1 scoring x; move x / 2; limit 99 s, 64 MB", "64 MB"}};
  for (const auto& [moves, reason] : refusals) {
    const std::string rules = std::string("read n in 0..100\n") + moves;
    EXPECT_THAT([&] { (void)by_table(rules); },
                ::testing::ThrowsMessage<text::LimitError>(HasSubstr(reason)))
        << rules;
  }
}

}  // namespace
}  // namespace referee::codegen
