#pragma once

#include <string>
#include <vector>

#include "patterns/proof/smt/encoder.hpp"
#include "patterns/proof/smt/prover.hpp"

namespace referee::patterns::smt {

/// Something wanted of a move, for some values of its choices.
struct Goal {
  std::vector<Choice> choices;
  z3::expr is_met;
};

/// Proves that some goal can be met wherever the premise holds.
///
/// Solvers are weak at "there is a move", so it guesses the choices, as `(a - b + c) / d` with a
/// and b among the `ingredients`, and has the solver check that those moves are enough. Each
/// position that they miss improves the guess. A quantifier is the last resort.
[[nodiscard]] bool prove_some_goal(Prover& prover, const Numbers& numbers,
                                   const std::string& statement, const z3::expr& premise,
                                   const std::vector<Goal>& goals,
                                   const std::vector<z3::expr>& ingredients);

}  // namespace referee::patterns::smt
