#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <algorithm>
#include "rules/type.hpp"
#include "text/error.hpp"
#include "text/int128.hpp"

namespace referee::rules {

/// What a node is. Code that must give every node a meaning switches on this, with no default, and
/// takes the rest from the node's Builtin.
enum class Form {
  literal,
  variable,
  call,
  choice,       ///< a condition and its two branches
  fold,         ///< its operand on each way through its clauses, combined by its Builtin
  constructor,  ///< a list or a position, from its operands
};

/// The nodes that some analysis knows by name. To any other, a function is just its Builtin.
enum class Op {
  // Literals
  number,    ///< or a character
  truth,     ///< `value` is 0 or 1
  from_end,  ///< a negative index that is written as such

  variable,  ///< the one in `slot`
  choose,

  // Constructors
  members,        ///< a list of its operands; `value` is 1 if it was written in square brackets
  part,           ///< a value for each state variable
  side_by_side,   ///< a sum of its operands
  comprehension,  ///< a sum of its operand under `clauses`

  // Functions of numbers
  negate,
  add,
  subtract,
  multiply,
  divide,  ///< rounds down, and `modulo` matches it
  modulo,
  power,
  shift_left,
  shift_right,
  bit_and,
  bit_or,
  bit_xor,
  min,  ///< of two; more arguments nest
  max,
  abs,
  gcd,
  isqrt,
  ilog,
  popcount,
  bit_length,

  // Conditions on numbers or conditions
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  member,
  is_prime,
  logical_not,
  logical_and,
  logical_or,

  // Lists
  range,
  divisors,
  digits,
  primes,
  prime_factors,
  powers,
  element,
  current,  ///< in a limit of `read N lines of`: an earlier list's item on the same line
  length,
  slice,
  tail,  ///< a slice to the end
  without,
  where,
  sorted,
  join,
  repeat,
  with_item,  ///< a list, an index, and the item to put there
  zip,
  children,
  has_length,  ///< true, or a failure: guards `for x, y in`

  // Made only by rewrites
  provided,  ///< a condition and a number; a failure unless the condition holds
  set_bits,  ///< a mask, and how many bits it has
  prefix_sums,
  groups,  ///< some places, and for each place those that it is linked with
  /// Wraps the first loop's list in a scan or a climb, whose variable takes values that the fold
  /// itself makes. It hides the list from analyses.
  carried,

  // Folds
  count,  ///< its operand is a condition
  sum,
  xor_all,
  any,
  all,
  collect,  ///< the list of the values
  bind,     ///< its one clause names an argument of a function
  scan,     ///< its first clause names the last value, and holds the first
  climb,    ///< its one clause names the values at the earlier places that a row lists

  // Questions. The operand, if any, is a position, and `value` is 1 if the second player moves.
  wins,
  loses,
  draws,
  answer,
  value,
  grundy,
  moves_left,

  other,
};

struct Builtin;
struct Expression;
/// Trees never change, so a `let` is shared by all its uses.
using Expr = std::shared_ptr<const Expression>;

/// `for NAME in LIST` if it has a slot, and otherwise `if CONDITION`.
struct Clause {
  std::optional<std::size_t> slot;
  Expr expression;
};

/// A call of a function of the prelude, as it was written.
struct PreludeCall {
  std::string_view name;
  std::vector<Expr> arguments;
};

struct Expression {
  Op op = Op::number;
  /// Given for literals, variables and empty lists. make() infers any other.
  Type type = Type::integer;
  std::vector<Expr> operands;
  std::vector<Clause> clauses;
  Int128 value = 0;
  std::size_t slot = 0;
  text::Position where;
  /// Of a call or a fold. make() finds it from `op` if it is not given.
  const Builtin* builtin = nullptr;
  /// If the node is such a call written out. A rewrite that changes the node drops it.
  std::shared_ptr<const PreludeCall> written_as;

  // make() fills these in. Shared parts count each time they are used.
  Form form = Form::literal;
  std::size_t depth = 1;
  std::size_t size = 1;
  std::vector<std::size_t> free_slots;  ///< of variables that no clause inside binds; ascending
  bool asks = false;                    ///< it holds a question
};

/// The name of the loop that `sum(a)` and the like stand for.
inline constexpr std::string_view kUnnamedItem = "item_";

/// It does not check the operands' types.
[[nodiscard]] Expr make(Expression expression);
[[nodiscard]] Expr make(Op op, std::vector<Expr> operands, text::Position where = {});
[[nodiscard]] Expr number(Int128 value);
[[nodiscard]] Expr truth(bool value);
/// An integer.
[[nodiscard]] Expr variable(std::size_t slot);

[[nodiscard]] bool is_comparison(Op op);
[[nodiscard]] bool is_question(Op op);
/// Whether it is just the name of a list.
[[nodiscard]] bool is_list_variable(const Expr& expression);

/// The characters, if it is a text that is written out.
[[nodiscard]] std::optional<std::string> written_text(const Expression& expression);

[[nodiscard]] inline bool is_number(const Expr& expression, Int128 value) {
  return expression->op == Op::number && expression->value == value;
}
[[nodiscard]] inline bool is_variable(const Expr& expression, std::size_t slot) {
  return expression->op == Op::variable && expression->slot == slot;
}
/// Whether the variable is free in it.
[[nodiscard]] inline bool depends_on(const Expr& expression, std::size_t slot) {
  return std::ranges::binary_search(expression->free_slots, slot);
}

/// Whether the two are written alike, wherever they stand.
[[nodiscard]] bool are_same(const Expr& one, const Expr& other);

/// Whether any node of the expression passes the test.
[[nodiscard]] bool any_node(const Expr& expression, const std::function<bool(const Expr&)>& test);
/// Whether the expression uses a variable whose slot passes the test, its own loops' included.
[[nodiscard]] bool uses(const Expr& expression, const std::function<bool(std::size_t)>& test);
[[nodiscard]] bool uses(const Expr& expression, std::size_t slot);
/// Whether the expression holds a node with that operator.
[[nodiscard]] bool contains(const Expr& expression, Op op);

/// Whether the integer is `a + b * variable`, with a and b free of that variable.
[[nodiscard]] bool is_affine(const Expr& expression, std::size_t slot);

/// The expression rebuilt from its leaves up, each node replaced by what `rewrite` gives for it.
[[nodiscard]] Expr rewritten(const Expr& expression,
                             const std::function<Expr(const Expr&)>& rewrite);
/// The expression with each variable replaced by what `replacement` gives for its slot, if not
/// null.
[[nodiscard]] Expr substitute(const Expr& expression,
                              const std::function<Expr(std::size_t)>& replacement);

/// The list, if the expression is `0..len(list) - 1`. Otherwise null.
[[nodiscard]] Expr list_indexed_by(const Expression& range);

/// The first of a scan's values.
[[nodiscard]] inline const Expr& start_of_scan(const Expression& scan) {
  return scan.clauses.front().expression->operands[0]->operands[0];
}

/// The conditions that `and` joins, in order.
[[nodiscard]] std::vector<Expr> conjuncts_of(const Expr& condition);

}  // namespace referee::rules
