#pragma once

#include "patterns/proof/smt/prover.hpp"

namespace referee::patterns::smt {

/// A condition that has been proved never to hold: that the premise does, and the two sides of some
/// comparison of products in the invariant are equal. A border with an irrational slope has no
/// integer on it, which no solver sees unaided. The proof is by descent: at such a point some prime
/// divides each variable, and the quotients are a smaller one.
[[nodiscard]] z3::expr impossible_ties(Prover& prover, const z3::expr& invariant,
                                       const z3::expr& premise,
                                       const std::vector<z3::expr>& variables);

}  // namespace referee::patterns::smt
