#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "patterns/proof/automata/automaton.hpp"

// First-order sentences about natural numbers, whose atoms are linear or are automata.
namespace referee::patterns::automata {

struct Linear {
  std::map<Track, Int128> factors;  ///< none is 0
  Int128 constant = 0;

  [[nodiscard]] static Linear of(Track track) { return {{{track, 1}}}; }
  [[nodiscard]] static Linear number(Int128 value) { return {{}, value}; }
  [[nodiscard]] bool is_constant() const { return factors.empty(); }
  [[nodiscard]] bool is_one_track() const {
    return factors.size() == 1 && factors.begin()->second == 1 && constant == 0;
  }
};

// These throw Inexpressible where a factor grows too large for an automaton.
[[nodiscard]] Linear operator+(Linear one, const Linear& other);
[[nodiscard]] Linear operator*(Int128 factor, const Linear& sum);
[[nodiscard]] Linear operator-(const Linear& one, const Linear& other);
[[nodiscard]] Linear operator+(const Linear& one, Int128 other);

struct Node;
using Sentence = std::shared_ptr<const Node>;

struct Predicate {
  std::string name;  ///< a word that MONA can take as a name
  Tracks parameters;
  Sentence body;                     ///< or else
  std::optional<Automaton> machine;  ///< on the parameters
  /// If the machine accepts one number alone, that number.
  std::optional<Int128> literal;
};
using PredicateRef = std::shared_ptr<const Predicate>;

enum class Connective { at_most_zero, zero, call, negation, conjunction, disjunction, existence };

/// A conjunction of nothing is true, and such a disjunction is false.
struct Node {
  Connective connective = Connective::conjunction;
  std::vector<Sentence> operands;
  Linear sum;
  PredicateRef predicate;
  Tracks tracks;  ///< a call's arguments, or the one that is said to exist

  Tracks free;  ///< ascending
  /// Those that are an argument or are bound, anywhere inside; ascending. No sum can replace them.
  Tracks pinned;
};

[[nodiscard]] Sentence verum(bool holds = true);
[[nodiscard]] bool is_verum(const Sentence& sentence, bool holds = true);
[[nodiscard]] Sentence operator!(const Sentence& sentence);
[[nodiscard]] Sentence operator&&(const Sentence& one, const Sentence& other);
[[nodiscard]] Sentence operator||(const Sentence& one, const Sentence& other);
[[nodiscard]] Sentence differ(const Sentence& one, const Sentence& other);
[[nodiscard]] Sentence call(PredicateRef predicate, Tracks arguments);
[[nodiscard]] PredicateRef predicate(std::string name, Automaton machine);
[[nodiscard]] PredicateRef predicate(std::string name, Tracks parameters, Sentence body);

/// Makes the sentences that need new tracks.
class Logic {
 public:
  [[nodiscard]] Track new_track() { return tracks_++; }

  [[nodiscard]] Sentence at_most(const Linear& lesser, const Linear& greater);
  [[nodiscard]] Sentence equal(const Linear& one, const Linear& other);
  /// Spares the automata what tracks it can: one that an equation gives is replaced, and each other
  /// is bound as far inside as it goes.
  [[nodiscard]] Sentence exists(Tracks tracks, const Sentence& body);

 private:
  [[nodiscard]] Sentence atom(Connective connective, Linear sum);
  [[nodiscard]] Sentence replaced(const Sentence& sentence, Track track, const Linear& value);
  bool eliminate_one(Tracks& tracks, std::vector<Sentence>& conjuncts);

  Track tracks_ = 0;
};

}  // namespace referee::patterns::automata
