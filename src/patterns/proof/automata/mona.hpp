#pragma once

#include "patterns/proof/automata/induction.hpp"

namespace referee::patterns::automata {

/// A program in WS1S, which MONA calls valid exactly if all the obligations hold.
[[nodiscard]] std::string mona_program(std::span<const Obligation> obligations, Decider& decider);

}  // namespace referee::patterns::automata
