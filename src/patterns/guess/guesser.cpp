#include "patterns/guess/guesser.hpp"

#include <algorithm>
#include <numeric>

#include "patterns/guess/families/families.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;
using rules::Type;

constexpr std::size_t kMostExceptions = 10;
constexpr std::size_t kMostJoined = 3;
// Fewer rows than this fit too many formulas by chance.
constexpr std::size_t kFewestRows = 8;

Expr negated(const Expr& condition) {
  constexpr std::array<std::pair<Op, Op>, 4> kOpposites{{{Op::equal, Op::not_equal},
                                                         {Op::less, Op::greater_equal},
                                                         {Op::greater, Op::less_equal},
                                                         {Op::logical_and, Op::logical_or}}};
  if (condition->op == Op::logical_not) return condition->operands[0];
  for (const auto& [one, other] : kOpposites) {
    if (condition->op != one && condition->op != other) continue;
    std::vector<Expr> operands = condition->operands;
    if (one == Op::logical_and) std::ranges::transform(operands, operands.begin(), negated);
    return make(condition->op == one ? other : one, operands);
  }
  return make(Op::logical_not, {condition});
}

Expr is_among(const Expr& variable, const std::vector<Int128>& values) {
  if (values.size() == 1) return make(Op::equal, {variable, rules::number(values[0])});
  std::vector<Expr> members(values.size());
  std::ranges::transform(values, members.begin(), rules::number);
  return make(Op::member, {variable, make(Op::members, members)});
}

/// `test ? if_so : if_not`, as a person would put it where a branch is true or false.
Expr by_cases(const Expr& test, const Expr& if_so, const Expr& if_not) {
  if (if_so->op == Op::truth && if_not->op == Op::truth)
    return if_so->value == if_not->value ? if_so : if_so->value != 0 ? test : negated(test);
  if (if_so->op == Op::truth)
    return if_so->value != 0 ? make(Op::logical_or, {test, if_not})
                             : make(Op::logical_and, {negated(test), if_not});
  if (if_not->op == Op::truth) return by_cases(negated(test), if_not, if_so);
  return make(Op::choose, {test, if_so, if_not});
}

class Guesser {
 public:
  explicit Guesser(Table& table) : table_(table), type_(type_of(table.question().subject())) {}

  Expr fit(const Rows& rows, int splits) {
    Expr best = fit_whole(rows);
    if (best || splits == 0) return best;
    for (const std::string& text : case_splits(rows)) {
      Table::Column& test = table_.column(text, Type::condition);
      std::array<Rows, 2> sides;
      for (const std::size_t row : rows) sides[test[row] == 1 ? 0 : 1].push_back(row);
      if (sides[0].empty() || sides[1].empty()) continue;
      const Expr if_not = fit(sides[1], splits - 1);
      const Expr if_so = if_not ? fit(sides[0], splits - 1) : nullptr;
      if (if_so) keep_shorter(by_cases(test.expression(), if_so, if_not), best);
      if (best) break;
    }
    return best;
  }

  [[nodiscard]] std::string invariant_of(const Expr& formula) {
    for (const auto& [condition, invariant] : invariants_) {
      const Expr& suggested = table_.column(condition, Type::condition).expression();
      if (are_same(formula, suggested)) return invariant;
      if (are_same(formula, negated(suggested)) && !invariant.empty()) return "not " + invariant;
    }
    return "";
  }

 private:
  /// A column, perhaps negated.
  struct Candidate {
    Table::Column* column;
    bool is_negated = false;

    [[nodiscard]] Expr expression() const {
      return is_negated ? negated(column->expression()) : column->expression();
    }
    [[nodiscard]] std::optional<Int128> operator[](std::size_t row) const {
      const std::optional<Int128> value = (*column)[row];
      return value && is_negated ? 1 - *value : value;
    }
  };

  [[nodiscard]] Expr constant(Int128 value) const {
    return type_ == Type::condition ? rules::truth(value != 0) : rules::number(value);
  }

  void keep_shorter(const Expr& formula, Expr& best) const {
    if (!formula) return;
    const std::size_t length = to_text(formula, table_.game()).size();
    if (length <= kLongestFormula && (!best || length < to_text(best, table_.game()).size()))
      best = formula;
  }

  Expr fit_whole(const Rows& rows) {
    const Int128 last = table_.target(rows.back());
    if (std::ranges::all_of(rows, [&](std::size_t row) { return table_.target(row) == last; }))
      return constant(last);
    if (rows.size() < kFewestRows) return nullptr;

    Ideas ideas;
    for (const auto suggest : kFamilies) suggest(table_, rows, ideas);
    invariants_.merge(ideas.invariants);
    std::vector<Candidate> candidates{
        {&table_.column(to_text(constant(last), table_.game()), type_)}};
    for (const std::string& text : type_ == Type::condition ? ideas.conditions : ideas.terms) {
      if (text.size() > 2 * kLongestFormula) continue;
      candidates.push_back({&table_.column(text, type_)});
      if (type_ == Type::condition) candidates.push_back({candidates.back().column, true});
    }

    Expr best;
    for (const std::string& name :
         table_.numbers().empty() ? std::vector<std::string>{"0"} : table_.numbers()) {
      const Slices slices = slices_by(table_.column(name), rows);
      for (const Candidate& candidate : candidates)
        keep_shorter(with_exceptions(candidate, slices), best);
    }
    return best || type_ != Type::condition ? best : fit_joined(candidates, rows);
  }

  /// Conditions joined on all the rows, or else on the later ones and then given exceptions.
  Expr fit_joined(const std::vector<Candidate>& candidates, const Rows& rows) {
    Expr best;
    for (const int deciding : {0, 1}) keep_shorter(joined(candidates, rows, deciding), best);
    if (best || table_.numbers().size() != 1) return best;

    constexpr std::size_t kFirstValuesLeftOut = 16;
    const Slices slices = slices_by(table_.column(table_.numbers().front()), rows);
    Rows later;
    for (std::size_t index = 0; index + kFirstValuesLeftOut < slices.rows.size(); ++index) {
      later.insert(later.end(), slices.rows[index].second.begin(), slices.rows[index].second.end());
    }
    for (const int deciding : {0, 1}) {
      const Expr core = joined(candidates, later, deciding);
      if (core)
        keep_shorter(with_exceptions({&table_.column(to_text(core, table_.game()), type_)}, slices),
                     best);
    }
    return best;
  }

  /// The rows by the value of one variable, largest first.
  struct Slices {
    Expr variable;
    std::vector<std::pair<Int128, Rows>> rows;
  };

  static Slices slices_by(Table::Column& variable, const Rows& rows) {
    std::map<Int128, Rows> by_value;
    for (const std::size_t row : rows) by_value[variable[row].value()].push_back(row);
    return {variable.expression(), {by_value.rbegin(), by_value.rend()}};
  }

  /// The candidate, mended at the few small values of the variable at which it is wrong, if any.
  Expr with_exceptions(const Candidate& candidate, const Slices& slices) const {
    std::map<Int128, std::vector<Int128>> exceptions;  // by the right answer
    for (std::size_t index = 0, count = 0; index < slices.rows.size(); ++index) {
      const auto& [value, rows] = slices.rows[index];
      if (std::ranges::all_of(
              rows, [&](std::size_t row) { return candidate[row] == table_.target(row); }))
        continue;
      const Int128 right = table_.target(rows.front());
      const bool is_early = 4 * (slices.rows.size() - index) <= slices.rows.size();
      if (!is_early || ++count > kMostExceptions ||
          std::ranges::any_of(rows, [&](std::size_t row) { return table_.target(row) != right; })) {
        return nullptr;
      }
      exceptions[right].insert(exceptions[right].begin(), value);
    }
    Expr formula = candidate.expression();
    for (const auto& [right, values] : exceptions)
      formula = by_cases(is_among(slices.variable, values), constant(right), formula);
    return formula;
  }

  /// An `and` of conditions if `deciding` is 0, and an `or` if it is 1. Each must give that value
  /// only where it is right, and together they must give it wherever it is.
  Expr joined(std::vector<Candidate> candidates, const Rows& rows, int deciding) const {
    std::erase_if(candidates, [&](const Candidate& each) {
      return std::ranges::any_of(rows, [&](std::size_t row) {
        return !each[row] || (each[row] == deciding && table_.target(row) != deciding);
      });
    });
    Rows open = rows;
    std::erase_if(open, [&](std::size_t row) { return table_.target(row) != deciding; });
    Expr formula;
    for (std::size_t parts = 0; parts < kMostJoined && !candidates.empty(); ++parts) {
      const Candidate widest = std::ranges::max(candidates, {}, [&](const Candidate& each) {
        return std::pair(
            std::ranges::count_if(open, [&](std::size_t row) { return each[row] == deciding; }),
            -std::ssize(to_text(each.expression(), table_.game())));
      });
      std::erase_if(open, [&](std::size_t row) { return widest[row] == deciding; });
      const Expr part = widest.expression();
      formula =
          formula ? make(deciding == 0 ? Op::logical_and : Op::logical_or, {formula, part}) : part;
      if (open.empty()) return formula;
    }
    return nullptr;
  }

  /// The likeliest come first: a variable with few values usually chooses between games.
  std::vector<std::string> case_splits(const Rows& rows) {
    constexpr std::size_t kMostValuesOfFlag = 3;
    std::vector<std::string> splits;
    for (const std::string& name : table_.numbers()) {
      const Slices slices = slices_by(table_.column(name), rows);
      const bool is_flag = slices.rows.size() <= kMostValuesOfFlag;
      splits.insert(is_flag ? splits.begin() : splits.end(),
                    fmt::format("{} == {}", name, slices.rows.back().first));
      if (is_flag) continue;
      splits.push_back(name + " % 2 == 0");
      splits.push_back(name + " % 3 == 0");
    }
    for_each_pair(table_, [&](const std::string& a, const std::string& b) {
      splits.push_back(fmt::format("{} < {}", a, b));
      splits.push_back(fmt::format("{} == {}", a, b));
      splits.push_back(fmt::format("min({}, {}) <= 1", a, b));
    });
    return splits;
  }

  Table& table_;
  Type type_;
  std::map<std::string, std::string> invariants_;
};

}  // namespace

std::optional<Guess> guess_formula(Table& table, int splits) {
  if (table.size() == 0) return std::nullopt;
  Rows rows(table.size());
  std::iota(rows.begin(), rows.end(), 0);
  Guesser guesser(table);
  const Expr formula = guesser.fit(rows, splits);
  if (!formula) return std::nullopt;
  Guess guess{to_text(formula, table.game()), guesser.invariant_of(formula)};
  if (guess.formula.size() > kLongestFormula) return std::nullopt;
  return guess;
}

}  // namespace referee::patterns
