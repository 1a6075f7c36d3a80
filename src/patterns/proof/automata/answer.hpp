#pragma once

#include "patterns/proof/automata_proof.hpp"

namespace referee::patterns::automata {

/// The drawing and the formula of an automaton that reads those variables, which lie in the region.
/// Nothing if it is too large.
[[nodiscard]] std::optional<AutomatonAnswer> written_down(const Automaton& machine,
                                                          const Numeration& numeration,
                                                          const Slots& variables,
                                                          const Region& region,
                                                          const Theorem& theorem);

}  // namespace referee::patterns::automata
