#include <gmock/gmock.h>

#include "format/generating/random.hpp"
#include "patterns/answers/move_finder.hpp"
#include "rules/printer.hpp"
#include "support/random_formula_games.hpp"

namespace referee::patterns {
namespace {

Findings taken_as_checked(rules::Game game, const Aim& aim, const std::string& text) {
  const rules::Expr formula =
      parse_expression(game, {"<formula>", text}, aim.type(), aim.vocabulary());
  return {{.game = std::make_shared<const rules::Game>(std::move(game)),
           .aim = aim,
           .status = Status::checked,
           .formula = formula,
           .parts_meant = rules::truth(true)}};
}

TEST(RunningFolds, HaveTheValuesOfThePlainOnesInFewSteps) {
  rules::Budget budget({.seconds = 1e6});
  format::Random random(1);
  for (const char* fold :
       {"sum(x * x for x in a[:k])", "count(x % 2 == 0 for x in a[k / 2:k])", "xor(a[k:])",
        "min(a[:k])", "max(x + 1 for x in a[k - 1:])", "gcd(x for x in a[:k] if x > 2)",
        "any(x == 7 for x in a[:k]) ? 1 : 0", "all(x > 0 for x in a[k:k + 3]) ? 1 : 0",
        "len(a[k:2 * k]) + a[:k][-1] + a[k - 1:][0]", "xor(a[0] + j for j in -k..2 * k - 9)",
        "all(j + a[0] > -k / 2 for j in 3 - k..k - 4) ? 1 : 0"}) {
    rules::Game game = rules::parse_game(std::string("read a[1..9999] in 0..9; state z; output [") +
                                         fold + " for k in 1..len(a)]");
    const rules::Expr plain = game.outputs[0].items[0];
    const rules::Expr running = with_running_folds(plain, game);
    rules::Evaluator evaluator(game, budget);
    for (const int length : {1, 2, 9, 1000}) {
      rules::IntegerList items;
      for (int count = 0; count < length; ++count) items.push_back(random.between(0, 9));
      const rules::Case asked{{items}};
      evaluator.bind(asked);
      const rules::Value wanted = evaluator.lasting_value(plain);
      const std::uint64_t before = budget.steps_spent();
      EXPECT_TRUE(evaluator.lasting_value(running) == wanted) << to_text(running, game);
      EXPECT_LT(budget.steps_spent() - before, 100 + 20 * length) << to_text(running, game);
    }
  }
}

TEST(FormulaSolver, PrintsWhatSearchDoesForEachKindOfQuestion) {
  const std::string list = "read n in 1..99; read a[n] in 1..99; ";
  for (const auto& [rules, aim, formula] : std::vector<std::tuple<std::string, Aim, std::string>>{
           {list + "state x; start a; move x - k for k in 1..3; print \"#{case} A\", \"B "
                   "{case}{case}\"",
            {Subject::grundy},
            "x % 4"},
           {list + "state x; start a; move x - k for k in 1..x; output grundy([a[0] for i in 1..n] "
                   "+ [1..a[-1]][0]), wins([x + 1 for x in a], second)",
            {Subject::grundy},
            "x"},
           {list + "state sorted a[]; move without(a, i) scoring a[i] for i in indices(a) if "
                   "len(a) == n; output answer, wins, loses, draws, value",
            {Subject::value},
            "max(a)"},
           {list + "state sorted a[]; move a[1:] if len(a) > 1; first minimizes a[0] - 3; output "
                   "value(a[:k]), answer(a[:k]) for k in 1..n",
            {Subject::value, true},
            "a[-1] - 3"},
           {list + "state x; start a[0]; draw if x == 2; move x - 1; output answer(second), wins, "
                   "loses, draws",
            {Subject::outcome},
            "a[0] == 1 ? 5 : 0"}}) {
    const auto game = std::make_shared<const rules::Game>(rules::parse_game(rules));
    const testing::Comparison result =
        testing::compare_with_search(game, taken_as_checked(*game, aim, formula), 20'000);
    EXPECT_EQ(result.wrong_at, std::nullopt) << rules;
    EXPECT_GT(result.compared, 50) << rules;
  }
}

TEST(MoveByFormula, FindsAWinningMoveAtAnySize) {
  const std::string heaps = "read n in 1..9; read a[n] in 1..1e18; state x; start a; ";
  const std::string pair = "read a in 0..1e18, b in 0..1e18; state a, b; ";
  for (const auto& [rules, subject, formula] :
       std::vector<std::tuple<std::string, Subject, std::string>>{
           {heaps + "move x - k for k in 1..x", Subject::grundy, "x"},
           {heaps + "move x - k for k in 1..x / 2", Subject::grundy,
            "x / (2 * (x + 1 & -(x + 1)))"},
           {heaps + "move x - k for k in 1e5..1e9", Subject::grundy, "x % (1e5 + 1e9) / 1e5"},
           {heaps + "move x - k for k in 1..x; misere", Subject::losing,
            "xor(a) == (max(a) == 1 ? 1 : 0)"},
           {pair + "move a -= k for k in 1..b", Subject::losing, "a % (b + 1) == 0"},
           {pair + "move a -= k for k in 1..a; move b -= k for k in 1..b; move a -= k, b -= k for "
                   "k in 1..min(a, b)",
            Subject::losing, "min(a, b) == (abs(a - b) + isqrt(5 * (a - b) ** 2)) / 2"}}) {
    const auto game = std::make_shared<const rules::Game>(rules::parse_game(rules));
    rules::Budget budget({.seconds = 1e6});
    search::Engine engine(*game, budget);
    FormulaSolver solver(taken_as_checked(*game, {subject}, formula), engine, budget);
    format::Random random(2);
    for (int trial = 0; trial < 12; ++trial) {
      const format::Case asked = random_case(format::input_format_of(game), {}, random).value();
      engine.bind(asked);
      const search::Position opening = engine.opening();
      if (solver.at_opening(asked, Trust::checked).value().outcome == rules::Outcome::loss)
        continue;
      const auto move = budget.attempt(100'000'000, [&] {
        return move_by_formula(solver, engine, asked, opening, Trust::checked, budget);
      });
      ASSERT_TRUE(move) << rules << " at " << engine.text_of(opening.parts);
      const search::Position next = after(opening, *move);
      const auto then = solver.at(asked, parts_of(next.parts, engine), next.mover, Trust::checked);
      EXPECT_EQ(then ? then->outcome : engine.outcome(next), rules::Outcome::loss)
          << rules << " at " << engine.text_of(opening.parts);
      EXPECT_TRUE(move_to_values(engine, asked, opening, move->part, move->result.values, budget) ==
                  move);
    }
  }
}

}  // namespace
}  // namespace referee::patterns
