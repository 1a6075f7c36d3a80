#pragma once

#include <optional>

#include "analysis/context.hpp"
#include "analysis/representation.hpp"

// Each rewrite gives nothing unless the rules show that it applies. `index` is in Game::state.
namespace referee::analysis {

using Rewritten = std::optional<Representation>;

/// Every move changes one item and reads no other: the items are the parts of a sum.
[[nodiscard]] Rewritten with_independent_items(const Representation& from, rules::Budget& budget);
/// Moves fill blank cells of a row and read only their neighbours: each stretch of blanks is a
/// part.
[[nodiscard]] Rewritten with_stretches_apart(const Representation& from, rules::Budget& budget);
/// A move picks an item of a long list and removes those that clash with it: each group that
/// clashes connect is a part.
[[nodiscard]] Rewritten with_groups_apart(const Representation& from, rules::Budget& budget);
/// Variables that only add up towards the objective become scores.
[[nodiscard]] Rewritten with_scores_outside(const Representation& from, rules::Budget& budget);
/// One variable follows from the others, by a sum that no move changes or by parity.
[[nodiscard]] Rewritten without_determined_variable(const Representation& from,
                                                    rules::Budget& budget);

/// Every move leaves a slice: the list becomes where it starts, and its length.
[[nodiscard]] Rewritten with_slice_as_indices(const Representation& from, std::size_t index,
                                              rules::Budget& budget);
/// A sorted list stays within a few values: it becomes their counts.
[[nodiscard]] Rewritten with_list_as_counts(const Representation& from, std::size_t index,
                                            rules::Budget& budget);
/// Moves only remove items of a short list: it becomes a mask of those that are left.
[[nodiscard]] Rewritten with_list_as_mask(const Representation& from, std::size_t index,
                                          rules::Budget& budget);
/// Moves only write a few literals into a short list or a small grid: a mask for each literal.
[[nodiscard]] Rewritten with_marks_as_masks(const Representation& from, std::size_t index,
                                            rules::Budget& budget);

// What the rewrites share.

/// Equal items get bits of their own, so a longer list could have far more masks than sublists.
inline constexpr Int128 kMostItemsInMask = 26;

/// Whether the state is one list, and pieces of it that are played apart would add up as a sum.
[[nodiscard]] bool may_fall_apart(const Game& game);

/// `list[place] = mark`, or `list[place[0]][place[1]] = mark`.
struct Write {
  std::vector<Expr> place;
  Expr mark;
};

/// The writes, in order, that make the value of the list; nothing if it is made otherwise.
[[nodiscard]] std::optional<std::vector<Write>> writes_in(const Expr& value, const Expr& list);

/// Gives the values that take the place of a state variable's in a part, or nothing.
using Conversion =
    std::function<std::optional<std::vector<Expr>>(const Expr& value, const Bounds&)>;

/// An integer that is not negative, and is not yet in Game::state.
[[nodiscard]] Expr new_state_variable(Game& game, std::string name);

/// Puts `variables` in the place of one state variable, in the state and in every part. False if a
/// conversion fails.
[[nodiscard]] bool convert_variable(Representation& changed, std::size_t index,
                                    std::span<const Expr> variables, const Conversion& of_asked,
                                    const Conversion& of_move, rules::Budget& budget);

/// Writes the meaning of a variable that has left the state wherever it is still used, and
/// simplifies the result.
void write_out(Representation& changed, std::size_t slot, const Expr& meaning,
               rules::Budget& budget);

/// The value of a state variable in the parts that are asked about, if it is one and the same and
/// depends only on the input. Otherwise null.
[[nodiscard]] Expr only_asked_value(const Representation& from, std::size_t index,
                                    rules::Budget& budget);

/// Replaces one word of the state by others.
void splice(Encoding& part, std::size_t index, std::span<const rules::Word> words);

/// The sum of a list's items, in terms of `total` where the list is made from the variable whose
/// sum that is. Null if it is not known.
[[nodiscard]] Expr sum_of_items(const Expr& list, const Expr& total);
/// `sum(list)`.
[[nodiscard]] Expr total_of(const Expr& list, Game& game);

/// Makes the state's slots neighbours, as an Evaluator needs them.
void gather_state(Representation& changed);

}  // namespace referee::analysis
