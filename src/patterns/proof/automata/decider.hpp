#pragma once

#include <map>
#include <tuple>

#include "patterns/proof/automata/logic.hpp"
#include "patterns/proof/automata/relations.hpp"

namespace referee::patterns::automata {

/// Turns sentences into automata, each only once.
class Decider {
 public:
  Decider(const Numeration& numeration, rules::Budget& budget)
      : numeration_(numeration), relations_(numeration, budget), budget_(budget) {}

  [[nodiscard]] const Numeration& numeration() const { return numeration_; }
  [[nodiscard]] const Relations& relations() const { return relations_; }
  [[nodiscard]] rules::Budget& budget() const { return budget_; }

  /// Accepts the values at which it holds. It may not read a track that does not matter.
  [[nodiscard]] const Automaton& automaton_of(const Sentence& sentence);
  /// The same, reading all those tracks, which include the free ones.
  [[nodiscard]] Automaton automaton_of(const Sentence& sentence, const Tracks& tracks);
  /// Small values of those ascending tracks at which it holds, if there are any.
  [[nodiscard]] std::optional<std::vector<Int128>> example_of(const Sentence& sentence,
                                                              const Tracks& tracks);

 private:
  [[nodiscard]] Automaton build(const Node& node);
  [[nodiscard]] Automaton build_call(const Node& node);
  [[nodiscard]] Automaton build_junction(const Node& node);

  Numeration numeration_;
  Relations relations_;
  rules::Budget& budget_;
  std::map<Sentence, Automaton> built_;
  std::map<std::tuple<std::vector<Int128>, Int128, bool>, Automaton> linear_;
};

}  // namespace referee::patterns::automata
