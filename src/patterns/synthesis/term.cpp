#include "patterns/synthesis/term.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <set>

#include "patterns/synthesis/primitives/kernels.hpp"
#include "rules/printer.hpp"

namespace referee::patterns::synthesis {

std::string with_loop_marks(std::string_view pattern) {
  std::string text;
  for (const char character : pattern)
    character == '$' ? text.append(kLoopMark) : text += character;
  return text;
}

int cost_of_constant(Number value) {
  const auto size = static_cast<std::uint64_t>(std::abs(value));
  return (size <= 2 ? 2 : 1 + static_cast<int>(std::bit_width(size))) + (value < 0 ? 1 : 0);
}

Term Term::leaf(std::string text, Sort sort, Column column, int cost) {
  kernels::note_gaps(column);
  return Term({.sort = sort,
               .cost = cost,
               .own_length = cost,
               .text = std::move(text),
               .column = std::make_shared<const Column>(std::move(column))});
}

Term Term::constant(Number value, Sort sort) {
  const int cost = sort == Sort::condition   ? 0
                   : sort == Sort::character ? 2
                                             : cost_of_constant(value);
  const rules::Type type = sort == Sort::condition   ? rules::Type::condition
                           : sort == Sort::character ? rules::Type::character
                                                     : rules::Type::integer;
  return Term({.sort = sort,
               .cost = cost,
               .own_length = cost,
               .text = rules::literal_text(Int128{value}, type),
               .items = {value}});
}

Term Term::table(std::vector<Number> items, bool is_set) {
  int cost = 0;
  for (const Number item : items) cost += cost_of_constant(item);
  std::string text =
      fmt::format("{}{}{}", is_set ? '{' : '[', fmt::join(items, ", "), is_set ? '}' : ']');
  return Term({.sort = Sort::list,
               .cost = cost,
               .own_length = cost,
               .text = std::move(text),
               .items = std::move(items)});
}

Term Term::call(const Primitive& primitive, std::vector<Term> operands) {
  Node node{primitive.result, primitive.cost,     primitive.cost, false,
            &primitive,       std::move(operands)};
  for (const Term& operand : node.operands) {
    node.cost += operand.cost();
    node.varies = node.varies || operand.varies();
  }
  return Term(std::move(node));
}

Term Term::call(std::string_view spelling, std::vector<Term> operands) {
  std::vector<Sort> sorts(operands.size());
  std::ranges::transform(operands, sorts.begin(), &Term::sort);
  return call(primitive_for(spelling, sorts), std::move(operands));
}

Term Term::costing(int cost) const {
  Node copy = *node_;
  copy.cost = cost;
  if (is_constant()) copy.own_length = cost;
  return Term(std::move(copy));
}

Term Term::spelt(std::string text, int cost) const {
  Node copy = *node_;
  copy.text = std::move(text);
  copy.cost = copy.own_length = cost;
  return Term(std::move(copy));
}

std::size_t Term::rows_known() const {
  std::size_t rows = node_->column ? node_->column->rows() : SIZE_MAX;
  for (const Term& operand : operands()) rows = std::min(rows, operand.rows_known());
  return rows;
}

Term Term::varying() const {
  Node copy = *node_;
  copy.varies = true;
  return Term(std::move(copy));
}

std::string Term::text() const {
  if (primitive() == nullptr) return node_->text;
  std::vector<std::string> texts(operands().size());
  std::ranges::transform(operands(), texts.begin(), &Term::text);
  return filled(with_loop_marks(primitive()->spelling), texts);
}

int Term::length() const {
  constexpr int kLengthOfName = 3;
  std::set<std::string> written;
  const std::function<int(const Term&)> length_of = [&](const Term& term) {
    if (term.primitive() != nullptr && !written.insert(term.text()).second) return kLengthOfName;
    int total = term.node_->own_length;
    for (const Term& operand : term.operands()) total += length_of(operand);
    return total;
  };
  return length_of(*this);
}

Column Term::on(const Rows& rows) const {
  Column result;
  if (primitive() != nullptr) {
    std::array<Column, 3> columns;
    std::array<const Column*, 3> given{};
    for (std::size_t index = 0; index < operands().size(); ++index)
      given[index] = &(columns[index] = operands()[index].on(rows));
    primitive()->kernel.on_columns(std::span(given).first(operands().size()), result);
    return result;
  }
  const Column* const whole = node_->column.get();
  if (is_list(sort())) result.end_list();
  for (const std::uint32_t row : rows) {
    if (!is_list(sort())) {
      result.values.push_back(whole != nullptr ? whole->values[row] : value());
      continue;
    }
    const Items items = whole != nullptr ? whole->list(row) : node_->items;
    result.values.insert(result.values.end(), items.begin(), items.end());
    result.end_list();
  }
  kernels::note_gaps(result);
  return result;
}

Term operator+(const Term& one, const Term& other) {
  return Term::call("#1 + #2", {one, other});
}

Term operator+(const Term& one, Number other) {
  if (other == 1 || other == -1) return Term::call(other == 1 ? "#1 + 1" : "#1 - 1", {one});
  return other == 0 ? one : other > 0 ? one + Term::constant(other) : one - Term::constant(-other);
}

Term operator-(const Term& one, const Term& other) {
  return Term::call("#1 - #2", {one, other});
}

Term operator*(Number factor, const Term& term) {
  if (factor == 1) return term;
  return factor == 2 ? Term::call("2 * #1", {term})
                     : Term::call("#1 * #2", {Term::constant(factor), term});
}

Term operator/(const Term& term, Number divisor) {
  if (divisor == 1) return term;
  return divisor == 2 ? Term::call("#1 / 2", {term})
                      : Term::call("#1 / #2", {term, Term::constant(divisor)});
}

Term operator%(const Term& term, Number modulus) {
  return modulus == 2 ? Term::call("#1 % 2", {term})
                      : Term::call("#1 % #2", {term, Term::constant(modulus)});
}

Term opposite(const Term& condition) {
  return condition.is_constant() ? Term::truth(condition.value() == 0)
                                 : Term::call("not #1", {condition});
}

namespace {

// Zero is what a term is most often compared with.
Term beside(const Term& term, Number value) {
  const Term constant = Term::constant(value, term.sort());
  return value == 0 ? constant.costing(0) : constant;
}

}  // namespace

Term equals(const Term& term, Number value) {
  return Term::call("#1 == #2", {term, beside(term, value)});
}

Term at_most(const Term& term, Number value) {
  return Term::call("#1 <= #2", {term, beside(term, value)});
}

Term is_among(const Term& term, const std::vector<Number>& values) {
  if (values.empty()) return Term::truth(false);
  return values.size() == 1 ? equals(term, values[0])
                            : Term::call("#2 in #1", {Term::table(values, true), term});
}

Term by_cases(const Term& condition, const Term& if_so, const Term& if_not) {
  if (condition.is_constant()) return condition.value() != 0 ? if_so : if_not;
  if (if_so.sort() == Sort::condition && if_so.is_constant() && if_not.is_constant())
    return if_so.value() == if_not.value() ? if_so
           : if_so.value() != 0            ? condition
                                           : opposite(condition);
  return Term::call("#1 ? #2 : #3", {condition, if_so, if_not});
}

Term combination(const std::vector<std::pair<Number, Term>>& parts, Number constant,
                 Number divisor) {
  Term total;
  for (const auto& [factor, term] : parts) {
    if (factor > 0) total = total ? total + factor * term : factor * term;
  }
  if (!total) total = Term::constant(std::exchange(constant, 0));
  for (const auto& [factor, term] : parts) {
    if (factor < 0) total = total - -factor * term;
  }
  return (total + constant) / divisor;
}

void keep_cheaper(Term& best, const Term& other) {
  if (other && (!best || other.cost() < best.cost())) best = other;
}

}  // namespace referee::patterns::synthesis
