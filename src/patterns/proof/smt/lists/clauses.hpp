#pragma once

#include "patterns/proof/smt/prover.hpp"

namespace referee::patterns::smt {

/// Finds an invariant as Houdini does: it starts from every clause of one or two atoms, and drops
/// those that the solver refutes.
class Clauses {
 public:
  using Atoms = std::vector<z3::expr>;

  explicit Clauses(std::size_t atoms);

  /// That they all hold of those atoms.
  [[nodiscard]] z3::expr hold_of(const Atoms& atoms) const;

  /// Drops clauses until the rest hold of `after` wherever the premise holds, and they hold of
  /// `before`, if that is not empty. Records that as an obligation. False if the solver cannot
  /// tell.
  [[nodiscard]] bool keep_implied(Prover& prover, const std::string& statement,
                                  const z3::expr& premise, const Atoms& before, const Atoms& after);

 private:
  /// Each literal is twice an atom's place, plus 1 if it is negated.
  using Clause = std::pair<std::size_t, std::size_t>;

  /// Without those that a clause of one literal implies.
  [[nodiscard]] std::vector<Clause> strongest() const;

  std::vector<Clause> literals_;
};

}  // namespace referee::patterns::smt
