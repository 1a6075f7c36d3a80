#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "patterns/evidence.hpp"
#include "rules/parser.hpp"

namespace referee::patterns {

/// The samples that a formula is fitted to, with the values of any expression at them.
class Table {
 public:
  /// An expression's values, each computed when first asked for.
  class Column {
   public:
    Column(Table& table, rules::Expr expression);

    [[nodiscard]] const rules::Expr& expression() const { return expression_; }
    [[nodiscard]] std::optional<Int128> operator[](std::size_t row);

   private:
    Table& table_;
    rules::Expr expression_;
    PointFunction function_;
    std::vector<std::optional<std::optional<Int128>>> values_;
  };

  /// Both must outlive it.
  Table(const Question& question, const std::vector<Sample>& samples);

  [[nodiscard]] const Question& question() const { return question_; }
  [[nodiscard]] const rules::Game& game() const { return game_; }
  [[nodiscard]] bool wants_condition() const { return question_.subject() == Subject::losing; }
  [[nodiscard]] std::size_t size() const { return samples_.size(); }
  [[nodiscard]] Int128 target(std::size_t row) const { return samples_[row].value; }

  /// The names of the variables that are numbers, and of those that are lists.
  [[nodiscard]] const std::vector<std::string>& numbers() const { return numbers_; }
  [[nodiscard]] const std::vector<std::string>& lists() const { return lists_; }
  /// A name for a loop that hides nothing.
  [[nodiscard]] std::string unused_name(std::string wanted) const;

  /// For an expression in the rules language.
  [[nodiscard]] Column& column(const std::string& text, rules::Type type = rules::Type::integer);

 private:
  const Question& question_;
  const std::vector<Sample>& samples_;
  rules::Game game_;
  std::vector<std::string> numbers_;
  std::vector<std::string> lists_;
  std::map<std::string, Column> columns_;
};

/// Some of a table's rows.
using Rows = std::vector<std::size_t>;

[[nodiscard]] rules::Vocabulary vocabulary_of(Subject subject);
[[nodiscard]] rules::Type type_of(Subject subject);

}  // namespace referee::patterns
