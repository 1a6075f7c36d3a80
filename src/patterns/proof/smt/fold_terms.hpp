#pragma once

#include "patterns/proof/region.hpp"
#include "patterns/proof/smt/encoder.hpp"
#include "patterns/proof/summary.hpp"

namespace referee::patterns::smt {

/// The lists that a proof is about.
struct ListDomain {
  rules::Interval items;
  Int128 most_items = kInt128Max;
  Int128 most_in_all = kInt128Max;
  Region constants;
  bool is_never_empty = false;
};

/// A value for each of a summary's folds. The least or the greatest of no items is a value beyond
/// every item's.
using Totals = std::vector<z3::expr>;

/// An item and its place.
struct Cell {
  z3::expr item;
  z3::expr place;
};

/// A summary's folds, for the solver. It throws Inexpressible.
class FoldTerms {
 public:
  /// The summary and the domain must outlive it.
  FoldTerms(const Numbers& numbers, const Summary& summary, const ListDomain& domain);

  /// Holds all that a fold of some of the items can be, unless it is unbounded.
  [[nodiscard]] static std::vector<rules::Interval> ranges_of(const Summary& summary,
                                                              const ListDomain& domain);

  /// An expression of the summary, for a list with those totals.
  [[nodiscard]] Term encode(const rules::Expr& expression, const Totals& totals);
  [[nodiscard]] z3::expr variable(const rules::Expr& name) const {
    return encoder_.variable(name->slot);
  }
  [[nodiscard]] z3::expr new_number(const char* name);

  [[nodiscard]] Totals of_nothing() const;
  [[nodiscard]] Totals of_any(const char* name);
  [[nodiscard]] Totals joined(const Totals& one, const Totals& other) const;
  [[nodiscard]] Totals with(Totals totals, std::span<const Cell> cells) const;
  [[nodiscard]] z3::expr are_equal(const Totals& one, const Totals& other) const;

  /// True of any of a list's items, of the totals of any of them, and of the constants.
  [[nodiscard]] z3::expr is_item(const z3::expr& item) const;
  [[nodiscard]] z3::expr are_in_range(const Totals& totals) const;
  [[nodiscard]] z3::expr has_constants() const { return constants_.value; }
  /// Whether some fold fails at the cell, or gives a value beyond its range.
  [[nodiscard]] z3::expr fails_at(const Cell& cell) const;

  /// What an invariant of totals may be made of; and of a prefix's, its last cell and the whole's.
  [[nodiscard]] std::vector<z3::expr> atoms_of(const Totals& totals) const;
  [[nodiscard]] std::vector<z3::expr> atoms_of(const Totals& prefix, const Cell& last,
                                               const Totals& whole) const;

 private:
  [[nodiscard]] z3::expr is_within(const z3::expr& value, rules::Interval range) const;
  [[nodiscard]] z3::expr at(const z3::expr& term, const Cell& cell) const;
  [[nodiscard]] bool is_used(std::size_t fold) const;
  /// The sum may be there only as a bound, and is dear to reason about.
  [[nodiscard]] bool has_atoms(std::size_t fold) const;

  Numbers numbers_;
  const Summary& summary_;
  const ListDomain& domain_;
  std::vector<rules::Interval> ranges_;
  Encoder encoder_;
  Term constants_;
  std::vector<Term> terms_;  // what an item adds to each fold
  std::size_t new_numbers_ = 0;
};

}  // namespace referee::patterns::smt
