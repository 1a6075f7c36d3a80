#pragma once

#include <algorithm>
#include <functional>

#include "patterns/synthesis/term.hpp"

namespace referee::patterns::synthesis {

/// Some examples to fit, and what a formula for them can be made of.
struct Task {
  /// Smaller examples come first.
  Rows rows;
  std::vector<Number> answers;  ///< for each of the rows
  Sort sort = Sort::condition;  ///< or a number
  std::vector<Term> seeds;      ///< leaves, constants, and terms that have been made cheap
  bool has_long_lists = true;   ///< within the judge's limits
  /// A formula will be held to its own values one move ahead, far beyond the examples.
  bool is_tested_far = false;
  /// The output asks about so many positions that each must be answered at once.
  bool is_asked_often = false;
  /// Only folds that take each item alone are wanted, since a prover knows no others.
  bool wants_itemwise = false;
  /// How long a formula may be with no information in the answers to justify it.
  int free_length = 5;

  [[nodiscard]] std::size_t size() const { return rows.size(); }
  /// The examples whose places pass the test.
  [[nodiscard]] Task where(const std::function<bool(std::size_t)>& keeps) const;
  /// That many of them, spread evenly.
  [[nodiscard]] Task thinned(std::size_t count) const;
  /// The places of the examples that the term gets wrong.
  [[nodiscard]] std::vector<std::size_t> misses_of(const Term& term) const;
  [[nodiscard]] bool is_fitted_by(const Term& term) const {
    return term && misses_of(term).empty();
  }
  [[nodiscard]] bool has_lists() const { return std::ranges::any_of(seeds, is_list, &Term::sort); }
  /// The cheap seeds that are numbers and vary.
  [[nodiscard]] std::vector<Term> variables() const;
  /// How many bits the answers hold, if only their frequencies are known.
  [[nodiscard]] double information() const;
  /// A formula that no primitives make, and that a method has found to fit.
  [[nodiscard]] Term taken_on_trust(std::string text, int cost) const;
};

/// What a seed costs that is a variable, or is made as cheap as one.
inline constexpr int kCostOfVariable = 2;

}  // namespace referee::patterns::synthesis
