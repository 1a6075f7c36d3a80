// Automata against the evaluator, and against the functions that they are learned from.

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "patterns/point.hpp"
#include "patterns/proof/automata/learner.hpp"
#include "patterns/proof/automata/translator.hpp"
#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/arithmetic.hpp"
#include "rules/parser.hpp"
#include "support/random_expressions.hpp"

namespace referee::patterns::automata {
namespace {

const std::vector<Numeration> kNumerations{Numeration::base(2), Numeration::base(3),
                                           Numeration::ostrowski(1), Numeration::ostrowski(2)};

/// Evaluates conditions over `a` and `b` both ways.
class Twin {
 public:
  explicit Twin(Numeration numeration) : numeration_(std::move(numeration)) {}

  /// False if it has no automaton. It may fail where the evaluator does not only if
  /// `may_fail_more`.
  bool agrees_on(const std::string& text, bool may_fail_more = false) {
    SCOPED_TRACE(text + " in " + numeration_.name());
    rules::Game game = rules::parse_game("read a in 0..9, b in 0..9; state x; start 0; move 0");
    const rules::Expr condition =
        parse_expression(game, {"test", text}, rules::Type::condition, rules::Vocabulary::opening);
    rules::Budget budget({.seconds = 1e6});
    Logic logic;
    Decider decider(numeration_, budget);
    Translator translator(game, Slots{game.inputs[0].slot, game.inputs[1].slot},
                          {game.variables.size(), {0, kInt128Max}}, logic, decider);
    const auto machines = budget.attempt(100'000'000, [&]() -> std::vector<Automaton> {
      try {
        const Truth truth = translator.truth(condition);
        return {decider.automaton_of(truth.holds, {0, 1}),
                decider.automaton_of(truth.fails, {0, 1})};
      } catch (const Inexpressible&) {
        return {};
      }
    });
    if (machines.empty()) return false;
    PointFunction function(game, condition, budget);
    for (const auto& [a, b] : points()) {
      const Word word = word_of(std::array{a, b}, numeration_);
      const std::optional<Int128> exact =
          budget.attempt(100'000, [&] { return function.try_at({{a, b}}, {}); });
      if (machines[1].label_of(word) != 0 && (may_fail_more || !exact)) continue;
      if (!exact && std::max(a, b) > 999) continue;
      if (machines[1].label_of(word) == 0 && exact == machines[0].label_of(word)) continue;
      ADD_FAILURE() << "at " << static_cast<std::int64_t>(a) << ", "
                    << static_cast<std::int64_t>(b);
      break;
    }
    return true;
  }

  std::vector<std::pair<Int128, Int128>> more_points;

 private:
  [[nodiscard]] std::vector<std::pair<Int128, Int128>> points() const {
    std::vector<std::pair<Int128, Int128>> all = more_points;
    for (int a = 0; a < 24; ++a) {
      for (int b = 0; b < 24; ++b) all.emplace_back(a, b);
      for (const Int128 far : {Int128{997}, Int128{1'000'000'000'000 - 12}})
        all.insert(all.end(), {{far + a, a}, {a, far + a}, {far + a, far + 12}});
    }
    return all;
  }

  Numeration numeration_;
};

TEST(Automata, WordsAreNumbersInOrder) {
  for (const Numeration& numeration : kNumerations) {
    rules::Budget budget;
    const Automaton valid = Decider(numeration, budget).automaton_of(verum(), {0});
    Int128 next = 0;
    for (Letter code = 0; code < count_letters(numeration.radix(), 7); ++code) {
      std::vector<int> digits = digits_in(code, numeration.radix(), 7);
      std::ranges::reverse(digits);
      const std::optional<Int128> number = numeration.number_of(digits);
      ASSERT_EQ(number.has_value(), valid.label_of(Word(digits.begin(), digits.end())) != 0);
      if (!number) continue;
      ASSERT_TRUE(*number == next++ &&
                  numeration.number_of(numeration.digits_of(*number)) == number);
    }
    EXPECT_GT(next, 30);
  }
}

TEST(Automata, ArithmeticAgreesWithTheEvaluator) {
  for (const Numeration& numeration : kNumerations) {
    for (const char* text :
         {"a + 3 <= 2 * b", "5 * a - 3 * b == 7", "a != b + 1e12 - 12", "a < 1e12",
          "(a - b) % 3 == 1", "(a - b) / 4 < -1", "a / 3 == b - a / 3",
          "min(a, b) + 2 >= abs(a - b)", "max(a, 7) in {b, 9}",
          "a in {2, 3, 5, 7, 11, 13, 17, 19, 23, 997}", "a in b..2 * b", "a / (b % 3) == 2",
          "a * (b % 4) == 12", "[3, 1, 4][a % 4] < b", "(a << b % 3) > 40", "(a > 3 ? b : a) == 2",
          "(a < 4) == (b < 6)", "any(a - k == 2 * k + 1 for k in -2..b if k % 2 == 0)",
          "all(a != 3 * k for k in 1..b)"})
      EXPECT_TRUE(Twin(numeration).agrees_on(text)) << text;
  }
}

TEST(Automata, DigitsAgreeWithTheEvaluator) {
  for (const char* text : {"(a xor b) == 5", "a & b == 0", "a | b < 8", "a & -a == b",
                           "a + 1 in powers(2, b)", "2 ** ilog(2, a) == b"})
    EXPECT_TRUE(Twin(Numeration::base(2)).agrees_on(text)) << text;
  EXPECT_TRUE(Twin(Numeration::base(2)).agrees_on("((a - 3) xor b) == 1", true));
  EXPECT_TRUE(Twin(Numeration::base(3)).agrees_on("3 ** ilog(3, a - 2) <= b"));
  EXPECT_TRUE(Twin(Numeration::base(10)).agrees_on("b in digits(a - 1)"));
  EXPECT_FALSE(Twin(Numeration::base(3)).agrees_on("a & b == 0"));
  EXPECT_FALSE(Twin(Numeration::base(2)).agrees_on("a * b == 6"));
}

TEST(Automata, DeclineAConstantThatFails) {
  EXPECT_FALSE(Twin(Numeration::base(2)).agrees_on("a >> ilog(5, 0) % 5 == b"));
}

TEST(Automata, RootsOfScaledSquaresAgreeWithTheEvaluator) {
  for (const auto& [quotient, factor] :
       {std::pair{1, 5}, {1, 20}, {2, 2}, {2, 8}, {3, 13}, {4, 5}}) {
    Twin twin(Numeration::ostrowski(quotient));
    for (Int128 a = 1; a < Int128{1} << 55; a += 1 + a / 50) {
      const Int128 root = rules::isqrt(factor * a * a);
      twin.more_points.insert(twin.more_points.end(),
                              {{a + 2, root}, {a + 2, root + 1}, {a + 2, root - 1}});
    }
    EXPECT_TRUE(twin.agrees_on(fmt::format("isqrt({} * (a - 2) ** 2) == b", factor)));
  }
  EXPECT_FALSE(Twin(Numeration::ostrowski(1)).agrees_on("isqrt(2 * a * a) == b"));
}

TEST(SlowAutomata, RandomConditionsAgreeWithTheEvaluator) {
  testing::RandomExpressions random(12, {"a", "b"});
  int compared = 0;
  for (std::size_t round = 0; round < 4000; ++round)
    compared +=
        Twin(kNumerations[round % 2 == 0 ? 0 : round / 2 % 4]).agrees_on(random.condition(3), true)
            ? 1
            : 0;
  EXPECT_GT(compared, 150);
}

TEST(Automata, TheLearnerFindsTheLeastAutomaton) {
  const Numeration binary = Numeration::base(2);
  const auto label = [&](const Word& word) {
    const std::vector<Int128> numbers = numbers_in(word, 2, binary).value();
    return static_cast<int>((numbers[0] + 2 * numbers[1]) % 7 / 3);
  };
  Learner learner(2, 2, 100, label);
  for (Int128 code = 0; code < 1024; ++code)
    learner.mend(word_of(std::array{code / 32, code % 32}, binary));
  EXPECT_EQ(learner.guess().labels.size(), 7U);
  for (Int128 far = 1; far < Int128{1} << 80; far = 3 * far + 1)
    EXPECT_FALSE(learner.mend(word_of(std::array{far, far / 5}, binary)));
}

}  // namespace
}  // namespace referee::patterns::automata
