#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "text/error.hpp"
#include "text/int128.hpp"

namespace referee::rules {

enum class Type { integer, condition, set, position };

enum class Op {
  // Integers
  number,
  variable,  ///< the one in `slot`
  element,   ///< of the list in `slot`, at the operand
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
  count,  ///< the folds take their operand under `clauses`; count's is a condition
  sum,
  xor_all,
  // Conditions
  truth,  ///< `value` is 0 or 1
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  member,  ///< an integer and a set
  is_prime,
  logical_not,
  logical_and,
  logical_or,
  any,
  all,
  // Any type
  choose,  ///< a condition and its two branches
  // Sets
  range,
  members,
  list,  ///< the one read into `slot`
  divisors,
  digits,
  primes,
  prime_factors,
  powers,
  // Positions
  part,           ///< an integer for each state variable
  side_by_side,   ///< a sum of its operands
  comprehension,  ///< a sum of its operand under `clauses`
};

struct Expression;
/// Trees never change, so a `let` is shared by all its uses.
using Expr = std::shared_ptr<const Expression>;

/// `for NAME in SET` if it has a slot, and otherwise `if CONDITION`.
struct Clause {
  std::optional<std::size_t> slot;
  Expr expression;
};

struct Expression {
  Op op = Op::number;
  Type type = Type::integer;
  std::vector<Expr> operands;
  std::vector<Clause> clauses;
  Int128 value = 0;
  std::size_t slot = 0;
  text::Position where;
  // With shared parts counted each time they are used. make() fills both in.
  std::size_t depth = 1;
  std::size_t size = 1;
};

/// The type that an operator gives; for `choose`, its branches decide instead.
[[nodiscard]] Type result_type(Op op);

/// Fills in the type, the depth and the size. It does not check the operands' types.
[[nodiscard]] Expr make(Expression expression);
[[nodiscard]] Expr make(Op op, std::vector<Expr> operands, text::Position where = {});
[[nodiscard]] Expr number(Int128 value);
[[nodiscard]] Expr truth(bool value);
[[nodiscard]] Expr variable(std::size_t slot);

[[nodiscard]] bool is_comparison(Op op);

/// Whether the two are written alike, wherever they stand.
[[nodiscard]] bool are_same(const Expr& one, const Expr& other);

/// Whether the expression uses a variable or list whose slot passes the test.
[[nodiscard]] bool uses(const Expr& expression, const std::function<bool(std::size_t)>& test);
[[nodiscard]] bool uses(const Expr& expression, std::size_t slot);

/// Whether the expression holds a node with that operator.
[[nodiscard]] bool contains(const Expr& expression, Op op);

/// Whether the integer is `a + b * variable`, with a and b free of that variable.
[[nodiscard]] bool is_affine(const Expr& expression, std::size_t slot);

/// The expression with each variable replaced by what `replacement` gives for its slot, if not
/// null.
[[nodiscard]] Expr substitute(const Expr& expression,
                              const std::function<Expr(std::size_t)>& replacement);

}  // namespace referee::rules
