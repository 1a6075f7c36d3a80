#pragma once

#include <memory>
#include <string>

#include "patterns/synthesis/primitive.hpp"

namespace referee::patterns::synthesis {

/// A formula, or a part of one, in the making. A copy is cheap. It may be null.
class Term {
 public:
  Term() = default;

  /// `text` is in the rules language, and the column has a row for every example.
  [[nodiscard]] static Term leaf(std::string text, Sort sort, Column column, int cost);
  [[nodiscard]] static Term constant(Number value, Sort sort = Sort::number);
  [[nodiscard]] static Term truth(bool holds) { return constant(holds ? 1 : 0, Sort::condition); }
  /// The same list on every row. A set is written in braces.
  [[nodiscard]] static Term table(std::vector<Number> items, bool is_set = false);
  [[nodiscard]] static Term call(const Primitive& primitive, std::vector<Term> operands);
  [[nodiscard]] static Term call(std::string_view spelling, std::vector<Term> operands);

  /// The same term, which a search takes to cost that much. length() does not change.
  [[nodiscard]] Term costing(int cost) const;
  /// A table that is written in another way.
  [[nodiscard]] Term spelt(std::string text, int cost) const;
  /// The same, but marked as depending on the position that is asked about.
  [[nodiscard]] Term varying() const;

  explicit operator bool() const { return node_ != nullptr; }
  [[nodiscard]] Sort sort() const { return node_->sort; }
  [[nodiscard]] int cost() const { return node_->cost; }
  [[nodiscard]] bool varies() const { return node_->varies; }
  [[nodiscard]] bool is_constant() const { return !node_->primitive && !node_->column; }
  /// Of a constant that is no list.
  [[nodiscard]] Number value() const { return node_->items.front(); }
  /// Null for a leaf or a constant.
  [[nodiscard]] const Primitive* primitive() const { return node_->primitive; }
  [[nodiscard]] const std::vector<Term>& operands() const { return node_->operands; }

  /// In the rules language, with every bracket. Its own variables start with kLoopMark.
  [[nodiscard]] std::string text() const;
  /// About the bits that it takes to write it, if a part that repeats is named.
  [[nodiscard]] int length() const;
  /// How many examples there were when its leaves were made.
  [[nodiscard]] std::size_t rows_known() const;
  [[nodiscard]] Column on(const Rows& rows) const;
  /// For a function of numbers alone, whose leaves' values `leaf` gives by their texts.
  template <class Leaf>
  [[nodiscard]] Number at(const Leaf& leaf) const;

 private:
  struct Node {
    Sort sort = Sort::number;
    int cost = 0;
    int own_length = 0;
    bool varies = false;
    const Primitive* primitive = nullptr;
    std::vector<Term> operands;
    std::string text;
    std::shared_ptr<const Column> column;
    std::vector<Number> items;
  };

  explicit Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

  std::shared_ptr<const Node> node_;
};

/// No rules file is likely to have a name that starts so.
inline constexpr std::string_view kLoopMark = "loop__";
/// The text with kLoopMark for each `$`.
[[nodiscard]] std::string with_loop_marks(std::string_view pattern);

[[nodiscard]] int cost_of_constant(Number value);

[[nodiscard]] Term operator+(const Term& one, const Term& other);
[[nodiscard]] Term operator+(const Term& one, Number other);
[[nodiscard]] Term operator-(const Term& one, const Term& other);
[[nodiscard]] Term operator*(Number factor, const Term& term);
[[nodiscard]] Term operator/(const Term& term, Number divisor);
[[nodiscard]] Term operator%(const Term& term, Number modulus);
[[nodiscard]] Term opposite(const Term& condition);
[[nodiscard]] Term equals(const Term& term, Number value);
[[nodiscard]] Term at_most(const Term& term, Number value);
/// The values are ascending.
[[nodiscard]] Term is_among(const Term& term, const std::vector<Number>& values);
[[nodiscard]] Term by_cases(const Term& condition, const Term& if_so, const Term& if_not);
/// `(f1 * t1 + f2 * t2 + ... + constant) / divisor`.
[[nodiscard]] Term combination(const std::vector<std::pair<Number, Term>>& parts, Number constant,
                               Number divisor = 1);

/// Replaces `best` if the other is cheaper, or `best` is null.
void keep_cheaper(Term& best, const Term& other);

template <class Leaf>
Number Term::at(const Leaf& leaf) const {
  if (node_->primitive == nullptr) return node_->column ? leaf(node_->text) : value();
  const std::vector<Term>& given = node_->operands;
  const Number first = given[0].at(leaf);
  if (first == kNone) return kNone;
  if (given.size() == 3) return given[first != 0 ? 1 : 2].at(leaf);
  const Number second = given.size() == 2 ? given[1].at(leaf) : 0;
  return second == kNone ? kNone : node_->primitive->kernel.on_numbers(first, second);
}

}  // namespace referee::patterns::synthesis
