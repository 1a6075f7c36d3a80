#pragma once

#include "patterns/proof/smt/lists/list_play.hpp"

namespace referee::patterns::smt {

/// The moves that are worth trying as the best: at a list's ends, and at items that its folds show
/// to be there.
class LikelyMoves {
 public:
  using Test = std::function<z3::expr(const Step&)>;

  /// The play must outlive it.
  explicit LikelyMoves(ListPlay& play) : play_(play), traits_(play.summary().lists.size()) {}

  /// Keeps each of FoldTerms::traits_of that the solver shows to single out an item.
  void prove_traits(Prover& prover);

  /// Follows from every move's passing the test.
  [[nodiscard]] z3::expr all_pass(const Situation& situation, const Test& test);

  /// What all_pass has said of each move since the last call, but for moves inside a test.
  [[nodiscard]] std::vector<z3::expr> take_conjuncts() { return std::exchange(conjuncts_, {}); }

 private:
  /// A place to try.
  struct Spot {
    std::size_t list;
    z3::expr is_there;
    z3::expr place;
    std::vector<Cell> cells;  // known, if it is there
  };
  /// The moves of one position.
  struct Round {
    const Situation& situation;
    const Test& test;
    std::vector<Spot> spots;
    std::vector<z3::expr> passes;  // for each move that is tried
  };
  /// Some of a move's choices.
  struct Trial {
    const ListMove* move;
    Round* round;
    z3::expr is_there;
    Binding binding;
    Slots open;
    std::vector<KnownCell> known;
    std::vector<const Spot*> used;

    [[nodiscard]] Trial at(const Spot& spot) const;
  };

  /// Adds them, and gives what is true of their cells.
  [[nodiscard]] z3::expr add_spots(std::size_t list, const Situation& situation,
                                   std::vector<Spot>& spots) const;
  /// Chooses what gives the expression that value. False unless one open choice does.
  bool solve(const rules::Expr& expression, const z3::expr& value, Trial& trial);
  void try_segments(const Trial& trial);
  void try_places(Trial trial);
  void try_values(const Trial& trial, const Taking& taking);
  [[nodiscard]] std::vector<z3::expr> likely_values(const Selection& choice, const Trial& trial);

  ListPlay& play_;
  std::vector<std::vector<std::size_t>> traits_;  // for each list
  std::vector<z3::expr> conjuncts_;
  std::size_t tried_ = 0;
};

}  // namespace referee::patterns::smt
