#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/bounds.hpp"
#include "rules/evaluator.hpp"

namespace referee::analysis {

/// One part of a position, on its way from the rules as written to a representation.
struct Encoding {
  std::vector<rules::Word> state;
  rules::Player mover = rules::Player::first;
  /// What must be added to the value of a scoring game, for scores that have left the state.
  Int128 scored = 0;
};

/// False if the representation has no such position. The evaluator is of the rewritten game.
using Encoder = std::function<bool(Encoding&, rules::Evaluator&)>;
/// The same for a part whose one list falls apart into a sum. It appends the parts of that.
using Splitter = std::function<bool(const Encoding&, rules::Evaluator&, std::vector<Encoding>&)>;

/// A game with the same outcomes, Grundy values and scores as another, and a state that suits a
/// table better. Wherever play of the other fails, so does this one's.
struct Representation {
  Game game;
  /// What was done, as "a as a bit mask". Empty if the state is as written.
  std::vector<std::string> changes;
  /// Conditions that hold in every position.
  std::vector<Expr> invariants;

  std::vector<Splitter> splitters;  ///< they come before the encoders
  std::vector<Encoder> encoders;

  /// Play reaches few of the values that the state can hold.
  bool is_sparse = false;
  /// The slots of the bit masks that lose items.
  std::vector<std::size_t> masks;
  /// Integers of the state that every move changes by an odd amount.
  std::vector<Expr> clocks;
  /// If not null, play ends within this many moves.
  Expr most_moves;

  [[nodiscard]] Bounds bounds(rules::Budget& budget) const;
  /// The parts that stand for one part of the rules as written; none if there are no such parts.
  [[nodiscard]] std::optional<std::vector<Encoding>> encode(Encoding part,
                                                            rules::Evaluator& evaluator) const;
};

/// Applies every rewrite that fits, for cases within the `read` limits.
[[nodiscard]] Representation representation_of(const Game& game, rules::Budget& budget);

}  // namespace referee::analysis
