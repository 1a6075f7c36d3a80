// Each method on examples that a hidden function labels, with no game behind them.

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "format/generating/random.hpp"
#include "patterns/point.hpp"
#include "patterns/synthesis/synthesiser.hpp"
#include "rules/parser.hpp"

namespace referee::patterns::synthesis {
namespace {

enum class Over { one_number, two_numbers, list };

/// Examples over `x`, over `x` and `y`, or over `a`. The later ones are larger.
class Riddle {
 public:
  Riddle(Over over, const std::string& hidden) : over_(over), hidden_(parsed(hidden)) {
    task_.sort = hidden_->type == rules::Type::condition ? Sort::condition : Sort::number;
    std::array<Column, 3> columns;
    columns[2].end_list();
    PointFunction function(game_, hidden_, budget_);
    for (int row = 0; row < kRows; ++row) {
      const rules::Case made =
          over == Over::list ? random_case(1 + row / 250, 9)
                             : rules::Case{{Int128{1 + (over == Over::one_number ? row : row / 60)},
                                            Int128{1 + row % 60}, rules::IntegerList()}};
      for (const std::size_t field : {0, 1}) columns[field].values.push_back(made.int64(field));
      for (const std::int64_t item : made.list(2).narrow()) columns[2].values.push_back(item);
      columns[2].end_list();
      task_.rows.push_back(static_cast<std::uint32_t>(row));
      task_.answers.push_back(static_cast<Number>(function.at(made, {})));
    }
    task_.seeds = {Term::constant(0), Term::constant(1), Term::constant(2), Term::constant(3)};
    if (over != Over::list)
      task_.seeds.push_back(Term::leaf("x", Sort::number, columns[0], kCostOfVariable));
    if (over == Over::two_numbers)
      task_.seeds.push_back(Term::leaf("y", Sort::number, columns[1], kCostOfVariable));
    if (over == Over::list) task_.seeds.push_back(Term::leaf("a", Sort::list, columns[2], 1));
  }

  /// Whether the method finds a formula that is also right on far larger cases.
  ::testing::AssertionResult is_solved_by(Method method) {
    Desk desk{budget_, 80};
    const Term found = method(task_, desk);
    if (!found) return ::testing::AssertionFailure() << "nothing was found";
    const rules::Expr formula = parsed(found.text());
    PointFunction guessed(game_, formula, budget_);
    PointFunction wanted(game_, hidden_, budget_);
    for (int trial = 0; trial < 2000; ++trial) {
      const rules::Case far = random_case(over_ == Over::list ? 1 + trial % 30 : 0,
                                          1 + trial * (over_ == Over::list ? 1 : trial));
      if (guessed.try_at(far, {}) != wanted.at(far, {}))
        return ::testing::AssertionFailure() << found.text() << " is wrong";
    }
    return ::testing::AssertionSuccess();
  }

  [[nodiscard]] Task& task() { return task_; }
  [[nodiscard]] rules::Budget& budget() { return budget_; }

 private:
  static constexpr int kRows = 2400;

  rules::Expr parsed(const std::string& text) {
    return parse_expression(game_, {"<riddle>", text}, rules::Type::unknown,
                            rules::Vocabulary::opening);
  }

  rules::Case random_case(int length, int largest) {
    rules::IntegerList items;
    for (int count = 0; count < length; ++count) items.push_back(random_.between(1, largest));
    const Int128 first = random_.between(1, largest);
    return {{first, random_.between(1, largest), items}};
  }

  Over over_;
  rules::Game game_ =
      rules::parse_game("read x in 1..9, y in 1..9; read a[0..99] in 1..9; state z; start 0");
  rules::Budget budget_{{.seconds = 1e6}};
  format::Random random_{3};
  rules::Expr hidden_;
  Task task_;
};

TEST(Synthesis, SolversFindConstantsComparisonsAndExtremes) {
  for (const auto& [over, hidden] : std::vector<std::pair<Over, std::string>>{
           {Over::list, "5 * max(a) - 3 * sum(a) + 17"},
           {Over::list, "max(a[0], a[-1], len(a))"},
           {Over::list, "(a[0] == max(a)) == (sum(a) % 2 == 0)"},
           {Over::two_numbers, "x % (y + 1) / 2 > y / 3"},
           {Over::two_numbers, "x % 2 == 0 ? x + y : x * y"}}) {
    EXPECT_TRUE(Riddle(over, hidden).is_solved_by(by_enumeration<kModest>)) << hidden;
  }
}

TEST(Synthesis, OneTermHasEachShape) {
  for (const char* hidden :
       {"x in {3, 10} or x % 23 in {4, 9}", "x / 7 * 3 + [0, 2, 1, 1, 0, 5, 2][x % 7]",
        "x < 5 ? 2 : x < 40 ? 0 : 1", "x > 1 and x > 4 * 10 ** ilog(10, x - 1)",
        "x in scan(5 * s + 2 for i in 1..30 from s = 3)",
        "x in scan((3 * s + 1) / 2 for i in 1..80 from s = 2)",
        "isqrt(8 * x + 1) ** 2 == 8 * x + 1", "(x + isqrt(13 * x * x)) / 2",
        "isqrt(2 * (x + 1) ** 2) - isqrt(2 * x * x) == 2"}) {
    EXPECT_TRUE(Riddle(Over::one_number, hidden).is_solved_by(by_one_term)) << hidden;
  }
}

TEST(SlowSynthesis, EachMethodFindsItsKind) {
  for (const auto& [method, over, hidden] : std::vector<std::tuple<Method, Over, std::string>>{
           {by_late_examples, Over::one_number, "x in {8, 21} or is_prime(x + 1) and x != 4"},
           {by_slopes, Over::two_numbers, "y * y < 3 * x * x + x * y"},
           {by_linear_laws, Over::list,
            "7 * sum(a) - 3 * len(a) + 11 * count(v % 2 == 1 for v in a) - 2 * a[0]"},
           {by_recurrence, Over::one_number,
            "scan(d % 2 == 0 ? s + d : s xor 3 for d in reversed([x >> k for k in 0..bit_length(x) "
            "- 1]) from s = 0)[-1]"},
           {by_scan, Over::list, "scan(max(s, v - s) for v in reversed(a) from s = 0)[-1]"},
           {by_deciders, Over::list,
            "count(v % 2 == 1 for v in a) % 3 == 0 ? len(unique(a)) % 2 == 0 : len(unique(a)) % 4 "
            "== 1"},
           {by_residual, Over::list, "sum(v * v for v in a) + len(a) % 3 * (len(a) % 2)"},
           {by_classes, Over::two_numbers, "y % 2 == 0 ? x % 7 in {1, 4} : x % 9 in {0, 2, 5}"}}) {
    EXPECT_TRUE(Riddle(over, hidden).is_solved_by(method)) << hidden;
  }
}

TEST(Synthesis, AShapeMayHaveKeysThatAreNotPositive) {
  Riddle riddle(Over::one_number, "x in {2, 5, 9, 14, 20, 27}");
  riddle.task().seeds.back() = (riddle.task().seeds.back() + -20).costing(kCostOfVariable);
  Desk desk{riddle.budget(), 80};
  const Term found = by_one_term(riddle.task(), desk);
  EXPECT_TRUE(!found || riddle.task().is_fitted_by(found));
}

TEST(SlowSynthesis, ASparseSetIsNeverJustListed) {
  Riddle riddle(Over::one_number, "x in {1, 6, 21, 90, 341, 1400}");
  EXPECT_FALSE(Synthesiser(riddle.budget()).guess(riddle.task(), Depth::quick));
}

TEST(Synthesis, NoiseGetsNoFormula) {
  Riddle riddle(Over::list, "true");
  format::Random random(5);
  for (Number& answer : riddle.task().answers) answer = random.one_in(2) ? 1 : 0;
  EXPECT_FALSE(Synthesiser(riddle.budget()).guess(riddle.task().thinned(40), Depth::quick));
}

}  // namespace
}  // namespace referee::patterns::synthesis
