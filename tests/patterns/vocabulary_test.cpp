// The evaluator is the slow, obvious twin of the primitives' kernels, and of tidying.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <numeric>

#include "format/generating/random.hpp"
#include "patterns/point.hpp"
#include "patterns/synthesis/bank.hpp"
#include "patterns/wording/wording.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"

namespace referee::patterns::synthesis {
namespace {

class Vocabulary : public ::testing::Test {
 protected:
  static constexpr std::size_t kRows = 60;

  Vocabulary() {
    std::array<Column, 6> columns;
    for (std::size_t list = 3; list < columns.size(); ++list) columns[list].end_list();
    for (std::size_t row = 0; row < kRows; ++row) {
      const auto length = random_.between(0, 6);
      rules::Case& made = cases_.emplace_back(
          rules::Case{{length, random_.between(-3, 9), random_.between(0, row < 50 ? 12 : 99'999),
                       rules::IntegerList(), rules::IntegerList(), std::string()}});
      for (std::size_t field = 0; field < columns.size(); ++field) {
        if (field < 3) columns[field].values.push_back(made.int64(field));
        for (int at = 0; field >= 3 && at < length; ++at) {
          const auto item =
              field == 5 ? random_.between('a', 'c') : random_.between(field == 3 ? 0 : -4, 6);
          append_item(made.values[field], item);
          columns[field].values.push_back(static_cast<Number>(item));
        }
        if (field >= 3) columns[field].end_list();
      }
      task_.rows.push_back(static_cast<std::uint32_t>(row));
    }
    task_.answers.resize(kRows);
    task_.has_long_lists = false;
    const std::array sorts{Sort::number, Sort::number, Sort::number,
                           Sort::list,   Sort::list,   Sort::text};
    for (std::size_t field = 0; field < columns.size(); ++field)
      task_.seeds.push_back(Term::leaf(game_.name_of(game_.inputs[field].slot), sorts[field],
                                       columns[field], field < 3 ? 2 : 1));
    task_.seeds.insert(task_.seeds.end(), {Term::constant(0), Term::constant(2),
                                           Term::constant('b', Sort::character)});
  }

  Term random_term(Sort sort, int depth) {
    std::vector<Term> leaves;
    std::ranges::copy_if(task_.seeds, std::back_inserter(leaves),
                         [&](const Term& seed) { return seed.sort() == sort; });
    if (!leaves.empty() && (depth <= 0 || random_.one_in(5))) return random_.pick(leaves);
    if (depth <= 0)
      return at_most(random_term(Sort::number, 0), static_cast<Number>(random_.between(-1, 2)));
    std::vector<const Primitive*> fitting;
    for (const Primitive& each : all_primitives()) {
      if (each.result == sort) fitting.push_back(&each);
    }
    return random_call(*random_.pick(fitting), depth);
  }

  Term random_call(const Primitive& primitive, int depth) {
    std::vector<Term> operands;
    operands.reserve(primitive.operands.size());
    for (const Sort operand : primitive.operands)
      operands.push_back(random_term(operand, depth - 1));
    return Term::call(primitive, operands);
  }

  /// On each row where the term has a value. Gives how many those were.
  int expect_values(const Term& term, const rules::Expr& expression, const rules::Game& game) {
    const Column column = term.on(task_.rows);
    rules::Evaluator evaluator(game, budget_);
    int compared = 0;
    for (std::size_t row = 0; row < kRows; ++row) {
      const Items wanted = column.is_list() ? column.list(row) : Items(&column.values[row], 1);
      if (std::ranges::count(wanted, kNone) > 0) continue;
      evaluator.bind(cases_[row]);
      const auto value = unless_faulty([&] { return std::optional(evaluator.value(expression)); });
      const rules::List given = !value             ? rules::List()
                                : column.is_list() ? rules::unpacked(*value)
                                                   : rules::List(&*value, 1);
      if (!value || !std::ranges::equal(given, wanted)) {
        ADD_FAILURE() << term.text() << "\nas " << to_text(expression, game) << "\ndiffers on row "
                      << row;
        break;
      }
      ++compared;
    }
    return compared;
  }

  static rules::Expr parsed(const std::string& text, rules::Game& game) {
    return parse_expression(game, {"<term>", text}, rules::Type::unknown,
                            rules::Vocabulary::opening);
  }

  const rules::Game game_ = rules::parse_game(
      "read n in 0..6, x in -3..9, y in 0..1e5; read a[n] in 0..6; read b[n] in -4..6; read w[n] "
      "in \"abc\"; state z; start 0");
  rules::Budget budget_{{.seconds = 1e6}};
  format::Random random_{7};
  std::vector<rules::Case> cases_;
  Task task_;
};

TEST_F(Vocabulary, EachPrimitiveMeansWhatItsSpellingDoes) {
  for (const Primitive& primitive : all_primitives()) {
    int compared = 0;
    for (int trial = 0; trial < 8; ++trial) {
      const Term term = random_call(primitive, 1);
      rules::Game game = game_;
      compared += expect_values(term, parsed(term.text(), game), game);
    }
    EXPECT_GT(compared, 20) << primitive.spelling;
  }
}

TEST_F(Vocabulary, TidyingAndNamingChangeNoValue) {
  for (int trial = 0; trial < 1500 && !HasFailure(); ++trial) {
    const Term term = random_term(trial % 2 == 0 ? Sort::condition : Sort::number, 2 + trial % 3);
    if (term.text().size() > 3000) continue;
    rules::Game game = game_;
    const rules::Expr tidy = tidied(parsed(term.text(), game), game);
    name_loops(tidy, game);
    const NamedFormula named = with_names(tidy, game);
    EXPECT_THAT(named.words, ::testing::Not(::testing::HasSubstr(std::string(kLoopMark))));
    for (const std::string& text : {to_text(tidy, game), named.in_one_line()}) {
      rules::Game fresh = game_;
      expect_values(term, parsed(text, fresh), fresh);
    }
  }
}

TEST_F(Vocabulary, TheBankHasEachCheapTermOrOneAsCheapWithItsValues) {
  const Bank bank(task_, 3000, budget_);
  std::map<std::vector<Number>, int> costs;
  for (const Bank::Entry* entry : bank.numbers()) {
    EXPECT_TRUE(costs.emplace(entry->column.values, entry->cost).second) << entry->term().text();
    EXPECT_EQ(entry->term().on(task_.rows).values, entry->column.values);
  }
  int tried = 0;
  for (const Primitive& primitive : all_primitives()) {
    for (int trial = 0; trial < 30 && primitive.result == Sort::number && !primitive.is(kUnlisted);
         ++trial) {
      const Term term = random_call(primitive, 1);
      const Column column = term.on(task_.rows);
      if (term.cost() >= bank.numbers().back()->cost || column.has_gaps ||
          std::ranges::min(column.values) == std::ranges::max(column.values))
        continue;
      ++tried;
      ASSERT_TRUE(costs.contains(column.values)) << term.text();
      EXPECT_LE(costs[column.values], term.cost()) << term.text();
    }
  }
  EXPECT_GT(tried, 300);
}

TEST_F(Vocabulary, FormulasReadAsAPersonWouldWriteThem) {
  for (const auto& [written, plain] : std::vector<std::pair<std::string, std::string>>{
           {"not count(v % 2 == 1 for v in sorted(a)) <= 0", "any(z % 2 == 1 for z in a)"},
           {"sorted(a)[0] - x + 1 <= 0", "min(a) < x"},
           {"(x % 2 == 0) != ((y + 1) % 2 == 0)", "(x + y) % 2 == 0"},
           {"x == 1 ? true : x == 3 ? true : n <= 2", "x in {1, 3} or n <= 2"},
           {"len([v + 1 for v in a if v > 2]) + len(sorted(b))", "count(z > 2 for z in a) + n"},
           {"min(sorted(a)[i + 1] - sorted(a)[i] for i in 0..n - 2)",
            "let ordered = sorted(a); min(ordered[i + 1] - ordered[i] for i in 0..n - 2)"}}) {
    rules::Game game = rules::parse_game(
        "read n in 0..6, x in -3..9, y in 0..1e5; read a[n] in 0..6; read b[n] in -4..6; state q; "
        "start 0");
    const rules::Expr tidy = tidied(parsed(written, game), game);
    name_loops(tidy, game);
    EXPECT_EQ(with_names(tidy, game).in_one_line(), plain);
  }
  rules::Game game = game_;
  EXPECT_EQ(in_words(parsed("sum(a) % 2 == 0 and 2 * x <= max(a)", game), game),
            "the sum of a is even, and 2 * x is at most the greatest of a");
}

}  // namespace
}  // namespace referee::patterns::synthesis
