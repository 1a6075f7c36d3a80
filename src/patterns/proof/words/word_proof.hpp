#pragma once

#include "patterns/proof/automata_proof.hpp"

namespace referee::patterns {

/// An automaton that has been proved to tell who loses a game of one word, whatever its length.
/// The proof's domain is in the formula's vocabulary, as text.
struct WordAnswer {
  AutomatonAnswer answer;
  std::string domain;
};

[[nodiscard]] std::optional<WordAnswer> learn_lost_words(const rules::Game& game, const Aim& aim,
                                                         Persistence persistence,
                                                         rules::Budget& budget);

}  // namespace referee::patterns
