#include "patterns/guess/table.hpp"

#include <algorithm>
#include <utility>

namespace referee::patterns {

rules::Vocabulary vocabulary_of(Subject subject) {
  return subject == Subject::losing ? rules::Vocabulary::opening : rules::Vocabulary::part;
}

rules::Type type_of(Subject subject) {
  return subject == Subject::losing ? rules::Type::condition : rules::Type::integer;
}

Table::Column::Column(Table& table, rules::Expr expression)
    : table_(table),
      expression_(std::move(expression)),
      function_(table.game_, expression_, table.question_.budget()) {}

std::optional<Int128> Table::Column::operator[](std::size_t row) {
  table_.question_.budget().spend();
  if (row >= values_.size()) values_.resize(std::min(2 * row + 16, table_.size()));
  if (!values_[row]) values_[row] = function_.try_at(table_.samples_[row].point);
  return *values_[row];
}

Table::Table(const Question& question, const std::vector<Sample>& samples)
    : question_(question), samples_(samples), game_(question.game()) {
  for (const Question::Variable& variable : question.variables()) {
    // A constant that a state variable hides cannot be named.
    if (std::ranges::count(numbers_, variable.name) == 0)
      (variable.is_list ? lists_ : numbers_).push_back(variable.name);
  }
}

std::string Table::unused_name(std::string wanted) const {
  while (std::ranges::count(numbers_, wanted) + std::ranges::count(lists_, wanted) > 0)
    wanted += '_';
  return wanted;
}

Table::Column& Table::column(const std::string& text, rules::Type type) {
  if (const auto known = columns_.find(text); known != columns_.end()) return known->second;
  question_.budget().spend(100 * text.size());
  const rules::Expr parsed =
      parse_expression(game_, {"<guess>", text}, type, vocabulary_of(question_.subject()));
  return columns_.try_emplace(text, *this, parsed).first->second;
}

}  // namespace referee::patterns
