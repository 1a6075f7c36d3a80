#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "rules/builtins/cpp/spelling.hpp"
#include "rules/evaluation/interval.hpp"
#include "rules/expression.hpp"

// Each built-in function is one row of a table in this folder, and the row holds all that any room
// knows of it. A function that can be written in the language is a line of prelude.cpp instead.
namespace referee::rules {

class Evaluator;
struct Code;

/// From loosest to tightest.
enum class Precedence {
  choice,
  disjunction,
  conjunction,
  negation,
  comparison,
  range,
  bit_or,
  bit_xor,
  bit_and,
  shift,
  sum,
  product,
  minus,
  power,
  atom,
};

[[nodiscard]] constexpr Precedence tighter_than(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

enum class Style {
  call,
  chained,  ///< a call of two arguments, of which more nest
  fold,     ///< a call of one list; its operand and signature are those of an item
  infix,
  prefix,
  question,
  pattern,  ///< the parser makes it of other syntax; its name shows how, with #1 to #3 for operands
};

struct Syntax {
  Style style = Style::call;
  Precedence precedence = Precedence::atom;
};

/// What a function needs of one of its numbers. The evaluator and generated code test it.
struct Need {
  enum class Kind { nothing, at_least, not_zero } kind = Kind::nothing;
  int least = 0;
  std::string_view subject;  ///< "an exponent"
};

/// How large the operands can be, for an estimate of work.
struct Scale {
  double largest = 1;       ///< of the last operand's values
  double length = 1;        ///< of the longest list
  bool is_literal = false;  ///< the last operand is
};

/// How a statement binds it, from loosest to tightest. Readers disagree on how `mod` and the bit
/// operators bind, so those take brackets beside any arithmetic.
enum class Binding { logic, comparison, bits, remainder, sum, product, power, atom };

/// How a statement writes it. In a pattern, #1 to #3 are the operands, and words stand between
/// single quotes. With no pattern it is written as a call of its name. A question's pattern is for
/// the opening alone, and its legend for the call `name(P, X)`.
struct Notation {
  std::string_view tex;
  std::string_view plain;  ///< empty if the same
  Binding binding = Binding::atom;
  /// The loosest that the first operand, and any other, can be without brackets.
  Binding first = Binding::logic;
  Binding others = Binding::logic;
  std::string_view legend;  ///< a sentence for readers who do not know the function
};

inline constexpr std::string_view kDictionaryOrder =
    "Lists and strings are compared in dictionary order, and characters by their ASCII codes.";

/// No memory holds a longer list, and no time limit lets a loop make one.
inline constexpr Int128 kMostItemsMade = Int128{1} << 44;

/// A column that no row can leave out.
template <class Column>
struct Required {
  template <class From>
  constexpr Required(From from) : value(from) {}
  constexpr operator const Column&() const { return value; }
  constexpr const Column* operator->() const { return &value; }

  Column value;
};

/// Evaluates a node to an integer, to 0 or 1, or to a packed list.
using Operation = Int128 (*)(const Code&, Evaluator&);
using Visit = absl::FunctionRef<bool(Int128)>;
/// Gives a list's items one at a time until `visit` gives false, and then gives false too.
using Walk = bool (*)(const Code&, Evaluator&, bool in_order, const Visit& visit);
/// Bounds the result from bounds on the operands. For a list they bound its innermost items. A
/// fold is given those of its operand, and then of the number of its items.
using Range = Interval (*)(std::span<const Interval>);
/// In nanoseconds of generated code.
using Cost = double (*)(const Scale&);

struct Builtin {
  std::string_view name;
  Op op = Op::other;
  Syntax syntax;
  /// As "[T], n -> T". `n` is a number, `c` a character, `b` a condition and `p` a position.
  /// `S` is a number, and a character if all of them are; `s` may be a condition instead. `T` is
  /// any one type, and `t` one that compares with it.
  /// Brackets make lists, and `...` repeats the last parameter.
  Required<std::string_view> signature;
  std::array<Need, 2> domain;  ///< for the first two operands
  Required<Operation> run;
  Walk walk = nullptr;  ///< for a list that a loop may use only the start of
  Required<Range> range;
  /// The most items in a list whose values have those bounds. Null if that is not known.
  Int128 (*most_items)(Interval) = nullptr;
  bool keeps_order = false;  ///< it gives some items of its first operand, in their order
  /// It gives no more items than its first operand has, and no list among them is longer.
  bool never_lengthens = false;
  Required<Cost> cost;
  Required<Cpp> cpp;
  Required<Notation> notation;
};

/// Those that rules can use.
[[nodiscard]] std::span<const Builtin* const> all_builtins();
/// Those that only rewritten rules hold.
[[nodiscard]] std::span<const Builtin> rewriting_builtins();
/// The first row with that operator, which must have one.
[[nodiscard]] const Builtin& builtin_for(Op op);
/// The rows of that name and style, in the order in which they are tried.
[[nodiscard]] std::vector<const Builtin*> builtins_named(std::string_view name, Style style);

/// One parameter of a signature, or its result.
struct Parameter {
  char letter = 'n';
  int depth = 0;
};

/// One for each of that many operands, and then the result.
[[nodiscard]] std::vector<Parameter> parameters_of(std::string_view signature, std::size_t count);

/// How some operands fit a signature.
struct Match {
  Type result;
  std::size_t least_operands = 0;
  bool takes_more = false;
  bool has_right_count = true;
  std::optional<std::size_t> misfit;  ///< the first operand of a wrong type
  Type expected;                      ///< in its place

  [[nodiscard]] bool fits() const { return has_right_count && !misfit; }
};

[[nodiscard]] Match match(std::string_view signature, std::span<const Expr> operands);

/// A function that is written in the rules language.
struct PreludeFunction {
  std::string_view name;
  std::string_view signature;
  std::string_view definition;  ///< what follows the name in a `let`
  std::string_view legend;
};

[[nodiscard]] std::span<const PreludeFunction> prelude();

}  // namespace referee::rules
