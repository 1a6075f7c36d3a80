#pragma once

#include <optional>
#include <set>
#include <string>

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {

/// Which methods are tried. Each takes in those before it.
enum class Depth { glance, quick, full };

/// Finds formulas for one question, whose examples only grow from call to call.
class Synthesiser {
 public:
  explicit Synthesiser(rules::Budget& budget) : desk_{budget} {}

  /// A short term that fits every example, or null. Its work is counted in steps, so that it is the
  /// same on any machine. Throws OutOfBudget only at the budget's own limits.
  [[nodiscard]] Term guess(const Task& task, Depth depth);

  /// For a guess that is wrong or of no use, though no example shows it.
  void rule_out(const Term& term) { desk_.ruled_out.insert(term.text()); }
  /// For the rows of examples that refuted a guess.
  void attend_to(const Rows& rows) {
    desk_.hard_rows.insert(desk_.hard_rows.end(), rows.begin(), rows.end());
  }
  /// Lets methods that have failed try again, since there are now many more examples.
  void forget_failures() { failed_.clear(); }

  [[nodiscard]] const std::vector<Term>& deciders() const { return desk_.deciders; }
  /// The term that is right most often for its length, if any is right far more often than chance.
  [[nodiscard]] Term nearest_miss(const Task& task) const;

 private:
  Desk desk_;
  std::set<std::size_t> failed_;  // methods
};

}  // namespace referee::patterns::synthesis
