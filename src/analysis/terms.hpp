#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "rules/game.hpp"
#include "rules/linear.hpp"

// Makes and takes apart small expressions. Sums come out tidy: `(n - 1) + 1` is `n`.
namespace referee::analysis {

using rules::Clause;
using rules::Expr;
using rules::Game;
using rules::LinearSum;
using rules::make;
using rules::MoveRule;
using rules::number;
using rules::Op;

[[nodiscard]] LinearSum linear(const Expr& integer);
[[nodiscard]] Expr to_expression(const LinearSum& sum);

[[nodiscard]] Expr plus(const Expr& one, const Expr& other);
[[nodiscard]] Expr plus(const Expr& one, Int128 other);
[[nodiscard]] Expr minus(const Expr& one, const Expr& other);
[[nodiscard]] Expr times(const Expr& one, Int128 factor);
/// The difference, if it is the same whatever the variables hold.
[[nodiscard]] std::optional<Int128> constant_difference(const Expr& one, const Expr& other);

[[nodiscard]] Expr at_most(const Expr& lesser, const Expr& greater);
[[nodiscard]] Expr equal(const Expr& one, const Expr& other);
[[nodiscard]] Expr negation(const Expr& condition);
// In each of these a null operand is left out.
[[nodiscard]] Expr both(const Expr& one, const Expr& other);
[[nodiscard]] Expr least_of(const Expr& one, const Expr& other);
[[nodiscard]] Expr greatest_of(const Expr& one, const Expr& other);

[[nodiscard]] Expr range(const Expr& first, const Expr& last);
[[nodiscard]] Expr fold(Op op, const Expr& item, std::vector<Clause> clauses);
/// `1 << place`.
[[nodiscard]] Expr bit(const Expr& place);
[[nodiscard]] Expr has_bit(const Expr& mask, const Expr& place);

[[nodiscard]] inline Clause condition(Expr holds) {
  return {.expression = std::move(holds)};
}
/// `for NAME in {value}`, which only names the value.
[[nodiscard]] Clause binding(std::size_t slot, const Expr& value);
[[nodiscard]] bool is_binding(const Clause& clause);

/// The range of a comprehension's last loop, if that loop only repeats its element.
[[nodiscard]] Expr repeating_range(const Expr& comprehension);

/// The part with each `sorted` variable's value in order.
[[nodiscard]] Expr with_lists_sorted(const Expr& part, const Game& game);
[[nodiscard]] Expr replaced(const Expr& expression, std::size_t slot, const Expr& value);

/// What the expression, which is about the state, says of a part.
[[nodiscard]] Expr in_part(const Expr& expression, const Expr& part, const Game& game);

/// A new variable for a loop.
[[nodiscard]] Expr new_variable(Game& game, std::string name,
                                rules::Type type = rules::Type::integer);
/// The same with new variables for its loops, so that it can stand inside a copy of itself.
[[nodiscard]] Expr with_new_loops(const Expr& expression, Game& game);

/// One end of the values that a variable may take.
struct Limit {
  Expr bound;
  bool is_upper = false;
};

/// What the condition says of the variable, if that is all it says and the limits are linear.
[[nodiscard]] std::optional<std::vector<Limit>> limits_in(const Expr& holds, std::size_t slot);
/// The f of `f * variable + rest`, if the integer has that form.
[[nodiscard]] std::optional<Int128> factor_in(const Expr& integer, std::size_t slot);

/// Calls `visit` with each expression of a move.
void for_each_expression(MoveRule& move, const std::function<void(Expr&)>& visit);
/// The same for all that decides play: moves, endings and the objective.
void for_each_expression(Game& game, const std::function<void(Expr&)>& visit);

}  // namespace referee::analysis
