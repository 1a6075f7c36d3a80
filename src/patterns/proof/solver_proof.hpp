#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "patterns/proof/lists/summary.hpp"

// Proofs by an SMT solver. No function throws for what it cannot express or decide in time.
// The solver may overrun its time, use any memory or crash, so an analysis calls these through
// isolated_solver.hpp.
namespace referee::patterns {

struct SolverResult {
  std::optional<Proof> proof;
  /// Each obligation as a query that is unsatisfiable if it holds. Empty if none could be stated.
  std::string smt2;
  /// Of a comparison with no proof, perhaps: the least values within the `read` limits at which the
  /// two formulas differ, by slot.
  std::vector<std::pair<std::size_t, Int128>> difference;
};

/// Proves the formula by induction over play, from one of the invariants: on a domain that holds
/// every opening and is closed under moves, with a ranking function, and with no division by zero
/// or wrap-around.
[[nodiscard]] SolverResult prove_by_induction(const Theorem& theorem,
                                              const std::vector<rules::Expr>& invariants,
                                              double seconds);

/// The same for a game of lists. `item` is a variable for the loops of the proof's domain.
[[nodiscard]] SolverResult prove_summary(const Summary& summary, const rules::Expr& item,
                                         double seconds);

/// Proves that the theorem's formula can be evaluated, and equals one that has that proof.
[[nodiscard]] SolverResult compare_with_proved(const Theorem& theorem, const rules::Expr& proved,
                                               const Proof& proof, double seconds);

}  // namespace referee::patterns
