#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "patterns/finding.hpp"

// Proofs by an SMT solver. Neither function throws for what it cannot express or decide in time.
namespace referee::patterns {

/// A condition for losing at the opening, or a part's Grundy value.
struct Formula {
  Subject subject = Subject::losing;
  rules::Expr expression;
};

struct InductionResult {
  std::optional<Proof> proof;
  /// Each obligation as a query that is unsatisfiable if it holds. Empty if none could be stated.
  std::string smt2;
};

/// Proves the formula by induction over play: on a domain that holds every opening and is closed
/// under moves, with a ranking function, and with no division by zero or wrap-around.
///
/// `invariant`, if not null, is a guess at when the player to move loses in any position where no
/// ending holds, over the state and the constants. Otherwise it comes from the formula, which needs
/// a game whose opening is what is read.
[[nodiscard]] InductionResult prove_by_induction(const rules::Game& game, const Formula& formula,
                                                 const rules::Expr& invariant, double seconds);

struct Comparison {
  /// Set if the two formulas are equal, and can be evaluated, wherever this proof's domain holds.
  std::optional<Proof> equal;
  /// Or else, perhaps, the least values within the `read` limits at which they differ, by slot.
  std::vector<std::pair<std::size_t, Int128>> difference;
  std::string smt2;
};

/// Compares a claim with a formula of the same subject that has been proved.
[[nodiscard]] Comparison compare_with_proved(const rules::Game& game, const Formula& claim,
                                             const Formula& proved, const Proof& proof,
                                             double seconds);

}  // namespace referee::patterns
