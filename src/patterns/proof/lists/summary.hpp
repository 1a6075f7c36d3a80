#pragma once

#include <optional>

#include "patterns/proof/region.hpp"

// A game of lists and numbers, said of some folds of each list and of the few items that a move
// touches. Its expressions hold no list, and their new variables are inputs of a game made for
// them.
namespace referee::patterns {

struct ListFold {
  rules::Op combines = rules::Op::add;  ///< or `bit_xor`, `min` or `max`
  /// Of SummarisedList::item. Only if no item ever moves, of its place and the length too.
  rules::Expr term;
  rules::Expr passes;      ///< likewise; other items are left out
  rules::Expr variable;    ///< stands for it
  rules::Expr is_empty;    ///< of `min` and `max`: stands for 1 if no item passes, or else for 0
  rules::Expr of_segment;  ///< stands for the same fold of the segment that a move removes
};

// The folds that every list has.
inline constexpr std::size_t kLength = 0;
inline constexpr std::size_t kSum = 1;

struct SummarisedList {
  rules::Expr state;
  rules::Expr named;  ///< what the formula calls it
  // In the positions that the formula is asked about.
  rules::Interval items{1, 0};
  Int128 most_items = 0;

  bool is_signed = false;
  /// No move adds an item or sorts them.
  bool keeps_order = false;
  /// Nor does one remove any.
  bool keeps_places = false;

  rules::Expr item;
  rules::Expr place;
  std::vector<ListFold> folds;
  bool uses_sum = false;
  rules::Expr first;
  rules::Expr last;
  bool uses_ends = false;

  [[nodiscard]] const rules::Expr& length() const { return folds[kLength].variable; }
};

struct SummarisedNumber {
  rules::Expr state;
  rules::Expr named;  ///< a variable or a number
  bool is_signed = false;
};

struct Touch {
  std::size_t list = 0;
  rules::Expr place;
  rules::Expr item;   ///< the variable for what is there
  rules::Expr after;  ///< null if the move removes it
};

/// The items from one place up to another, which a move removes. It may read others of that list.
struct Segment {
  std::size_t list = 0;
  rules::Expr from;
  rules::Expr to;
};

struct Addition {
  std::size_t list = 0;
  rules::Expr item;
};

struct Selection {
  rules::Expr variable;
  rules::Expr set;
};

struct ListMove {
  std::vector<Selection> choices;
  rules::Expr exists;  ///< fails where a clause does
  std::vector<Touch> touches;
  std::optional<Segment> segment;
  std::vector<Addition> added;
  std::vector<rules::Expr> numbers;  ///< after it
  rules::Expr score;
};

/// A condition that holds wherever the formula is asked.
struct Relation {
  rules::Expr written;  ///< in the formula's vocabulary
  rules::Expr summarised;
};

struct Summary {
  /// Both players have the same moves, as in a Theorem. Its endings and Objective::at_end are
  /// summarised too.
  rules::Game game;
  std::vector<SummarisedList> lists;
  std::vector<SummarisedNumber> numbers;
  /// The last number says who moves. The formula speaks only of the player that it names.
  bool has_turn = false;
  std::vector<ListMove> moves;
  /// What the formula says that the player to move gains; or -1, 0 or 1 for a loss, a draw or a
  /// win.
  rules::Expr worth;
  std::vector<Relation> relations;
  // The inputs that all these use: above their lower limits, and within all of them.
  Region wide;
  Region narrow;
};

/// Nothing unless all can be said by such folds. With no formula, it tells whether the rules can.
[[nodiscard]] std::optional<Summary> summary_of(const rules::Game& game, const Aim& aim,
                                                const rules::Expr& formula);

}  // namespace referee::patterns
