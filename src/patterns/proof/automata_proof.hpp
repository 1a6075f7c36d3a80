#pragma once

#include "patterns/proof/automata/automaton.hpp"
#include "patterns/proof/automata/numeration.hpp"
#include "patterns/proof/region.hpp"

// Proofs by automata, for outcomes and for small Grundy values. Their work is rationed in steps,
// and none throws for what it cannot express or decide within those.
namespace referee::patterns {

/// A thorough attempt at learning leaves out what a brief one has tried.
enum class Persistence { brief, thorough };

struct AutomataResult {
  std::optional<Proof> proof;
  std::string mona;  ///< the proof, for MONA to check
  /// Or else, perhaps, values within the limits at which the formula is wrong, by slot.
  std::vector<std::pair<std::size_t, Int128>> difference;
  Int128 answer = 0;  ///< there
};

/// Decides the induction for one of the invariants.
[[nodiscard]] AutomataResult prove_by_automata(const Theorem& theorem,
                                               const std::vector<rules::Expr>& invariants,
                                               Persistence persistence, rules::Budget& budget);

/// An automaton that has been proved to tell the value of each position in a domain.
struct LearnedValues {
  automata::Numeration numeration;
  Region domain;
  automata::Automaton machine;
};

struct Learning {
  std::optional<LearnedValues> values;
  bool is_hopeless = false;  ///< in any numeration
};

/// Whether the formula, which may be null, can be written in only one numeration.
[[nodiscard]] bool suggests_numeration(const rules::Expr& formula);

/// Search answers its questions, in the game that the theorem was made from. The theorem's formula,
/// if it has one, only suggests a numeration.
[[nodiscard]] Learning learn_values(const Theorem& theorem, const rules::Game& written,
                                    Persistence persistence, rules::Budget& budget);

[[nodiscard]] AutomataResult compare_with_learned(const Theorem& theorem,
                                                  const LearnedValues& learned,
                                                  rules::Budget& budget);

/// The automaton as the answer, for a theorem with no formula.
struct AutomatonAnswer {
  AutomatonDrawing drawing;
  std::string formula;  ///< runs it, in the rules language
  Proof proof;
  std::string mona;
};

/// Nothing if it is too large to write down.
[[nodiscard]] std::optional<AutomatonAnswer> answer_from(const Theorem& theorem,
                                                         const LearnedValues& learned,
                                                         rules::Budget& budget);

}  // namespace referee::patterns
