#pragma once

#include <optional>

#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/interval.hpp"

// A game of one list, said of some folds of that list and of the few items that a move touches.
// Its expressions hold no list, and each of their variables is an input of a game made for them.
namespace referee::patterns {

struct ListFold {
  rules::Op combines = rules::Op::add;  ///< or `bit_xor`, `min` or `max`
  rules::Expr term;                     ///< of Summary::item and Summary::place
  rules::Expr passes;                   ///< likewise; other items are left out
  rules::Expr variable;                 ///< stands for it
  rules::Expr is_empty;                 ///< of `min` and `max`: a condition that stands for that
};

struct Touch {
  rules::Expr place;  ///< null for a part of a sum
  rules::Expr item;   ///< the variable for what is there
  rules::Expr after;  ///< null if the move removes it
};

struct Selection {
  rules::Expr variable;
  rules::Expr set;
};

struct ListMove {
  std::vector<Selection> choices;
  rules::Expr exists;  ///< fails where a clause does
  std::vector<Touch> touches;
  std::vector<rules::Expr> added;
};

struct Summary {
  rules::Game game;  ///< its endings are summarised too
  rules::Expr read;  ///< the list that play opens with
  bool is_signed = false;
  Slots constants;
  rules::Expr item;
  rules::Expr place;
  /// The length comes first, and then the sum of the items. They speak of places only if no item
  /// ever moves.
  std::vector<ListFold> folds;
  bool uses_sum = false;
  std::vector<ListMove> moves;
  /// No move adds an item, removes one or sorts them.
  bool keeps_places = false;
  rules::Expr loses;  ///< the formula
};

/// For a condition that the player to move loses, in an impartial game that opens with a list that
/// is read, as its state or as a sum of its items. Nothing unless all can be said by such folds.
[[nodiscard]] std::optional<Summary> summary_of(const rules::Game& game,
                                                const rules::Expr& formula);

}  // namespace referee::patterns
