#pragma once

#include "patterns/proof/automata_proof.hpp"

// Findings whose formula runs an automaton. There is none if a name that it needs is hidden.
namespace referee::patterns {

[[nodiscard]] std::optional<Finding> finding_from(AutomatonAnswer answer, rules::Game game,
                                                  const Aim& aim);

[[nodiscard]] std::optional<Finding> find_lost_words(rules::Game game, const Aim& aim,
                                                     Persistence persistence,
                                                     rules::Budget& budget);

}  // namespace referee::patterns
