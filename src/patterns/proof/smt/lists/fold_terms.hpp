#pragma once

#include "patterns/proof/lists/summary.hpp"
#include "patterns/proof/smt/encoder.hpp"

namespace referee::patterns::smt {

struct ListLimits {
  rules::Interval items;
  Int128 most_items = kInt128Max;
  Int128 most_in_all = kInt128Max;
};

/// A value for each of a list's folds. The least or the greatest of no items is a value beyond
/// every item's.
using Totals = std::vector<z3::expr>;

/// An item and its place.
struct Cell {
  z3::expr item;
  z3::expr place;
};

/// What is left of some totals. A least or a greatest value is a new variable, which must fit.
struct Rest {
  Totals totals;
  z3::expr fits;
};

/// The folds of one list, for the solver. It throws Inexpressible.
class FoldTerms {
 public:
  /// The list must outlive it. The encoder's box holds the limits of its variables.
  FoldTerms(const Numbers& numbers, Encoder& encoder, const SummarisedList& list,
            ListLimits limits);

  /// Holds all that a fold of some of the items can be, unless it is unbounded.
  [[nodiscard]] static std::vector<rules::Interval> ranges_of(const SummarisedList& list,
                                                              const ListLimits& limits,
                                                              std::vector<rules::Interval> box);

  [[nodiscard]] Totals of_nothing() const;
  [[nodiscard]] Totals of_any(const char* name) const;
  [[nodiscard]] Totals of(const Cell& cell) const;
  [[nodiscard]] Totals joined(const Totals& one, const Totals& other) const;
  [[nodiscard]] Rest without(const Totals& whole, const Totals& taken) const;
  [[nodiscard]] z3::expr are_equal(const Totals& one, const Totals& other) const;

  /// True of any of a list's items, and of the totals of any of them.
  [[nodiscard]] z3::expr is_item(const z3::expr& item) const;
  [[nodiscard]] z3::expr are_in_range(const Totals& totals) const;
  [[nodiscard]] z3::expr is_in_range(std::size_t fold, const z3::expr& total) const;
  /// Whether some fold fails at the cell, or gives a value beyond its range.
  [[nodiscard]] z3::expr fails_at(const Cell& cell) const;

  /// What an invariant of totals may be made of.
  [[nodiscard]] std::vector<z3::expr> atoms_of(const Totals& totals) const;
  /// What may be true of the totals of some items only if it is true of one of them. They may speak
  /// of the totals of the whole list.
  [[nodiscard]] std::vector<z3::expr> traits_of(const Totals& part, const Totals& whole) const;
  [[nodiscard]] bool is_count(std::size_t fold) const;

 private:
  [[nodiscard]] z3::expr is_within(const z3::expr& value, rules::Interval range) const;
  [[nodiscard]] z3::expr is_odd(const z3::expr& value) const;
  [[nodiscard]] z3::expr at(const z3::expr& term, const Cell& cell) const;
  [[nodiscard]] bool is_used(std::size_t fold) const;
  /// The sum may be there only as a bound, and is dear to reason about.
  [[nodiscard]] bool has_atoms(std::size_t fold) const;

  Numbers numbers_;
  const SummarisedList& list_;
  ListLimits limits_;
  std::vector<rules::Interval> ranges_;
  Cell open_cell_;
  std::vector<Term> terms_;  // what that cell adds to each fold
};

}  // namespace referee::patterns::smt
