#pragma once

#include <functional>
#include <map>

#include "patterns/proof/automata/automaton.hpp"

namespace referee::patterns::automata {

/// Learns an automaton from the labels of words, by a tree of suffixes that tell its states apart
/// (Kearns and Vazirani), with counterexamples cut down as by Rivest and Schapire.
class Learner {
 public:
  /// It must give the same for a word with leading zeros.
  using Teacher = std::function<int(const Word&)>;

  /// Past that many states, it throws OutOfBudget.
  Learner(int radix, std::size_t tracks, std::size_t most_states, Teacher teacher);

  /// On the tracks 0, 1, and so on. It changes with each mending.
  [[nodiscard]] const Automaton& guess() const { return guess_; }
  /// Adds states until the guess has the right label for the word. False if it had already.
  bool mend(const Word& word);

 private:
  struct Fork {
    std::optional<Word> suffix;  // none in a leaf
    std::map<int, std::size_t> by_label;
    StateId state = 0;  // of a leaf
  };

  [[nodiscard]] int label_after(Word start, std::span<const Letter> rest) const;
  /// The leaf of the word, below that fork. It is a new state if no other behaves so.
  [[nodiscard]] std::size_t sifted(const Word& word, std::size_t fork);
  [[nodiscard]] std::size_t new_leaf(Word access);
  void complete();

  std::size_t letters_;
  std::size_t most_states_;
  Teacher teacher_;
  std::vector<Fork> forks_;
  std::vector<Word> access_;          // a word that reaches each state
  std::vector<std::size_t> targets_;  // for each arrow, the last fork that it was sifted to
  Automaton guess_;
};

}  // namespace referee::patterns::automata
