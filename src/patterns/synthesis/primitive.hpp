#pragma once

#include <array>
#include <string>
#include <string_view>

#include "patterns/synthesis/column.hpp"

// The vocabulary of formulas. Each primitive is one row of a table in primitives/.
namespace referee::patterns::synthesis {

using Operands = std::span<const Column* const>;

struct Kernel {
  void (*on_columns)(Operands, Column& result) = nullptr;
  /// For a function of one or two numbers, which have values.
  Number (*on_numbers)(Number, Number) = nullptr;
};

enum Trait : std::uint16_t {
  kCommutes = 1 << 0,
  /// It also applies to each item of a list, or to the items of two lists in step.
  kAlsoMaps = 1 << 1,
  /// Its list is a function of each item alone, or its number can be kept running over prefixes.
  kItemwise = 1 << 2,
  /// It picks from a list by place.
  kLooksUp = 1 << 3,
  /// It is a sum over the items, so several such may well obey a linear law.
  kAdds = 1 << 4,
  kFactorises = 1 << 5,
  kQuadratic = 1 << 6,
  /// Enumeration leaves it to the solvers.
  kUnlisted = 1 << 7,
};

struct PrimitiveRow {
  /// In the rules language, with #1 to #3 for operands. Its own variables start with `$`.
  std::string_view spelling;
  /// As "Li>n". `n` is a number, `c` a character, `b` a condition, `N` a list of numbers and `T` a
  /// text. `L` is either kind of list, and `i` its item.
  std::string_view signature;
  /// About the bits that it takes to name it, so that likelier primitives come sooner.
  int cost = 0;
  Kernel kernel;
  std::uint16_t traits = 0;
};

/// A row at one choice of sorts.
struct Primitive {
  std::string spelling;
  std::vector<Sort> operands;
  Sort result = Sort::number;
  int cost = 0;
  Kernel kernel;
  std::uint16_t traits = 0;

  /// Whether it is among those that a person tries first.
  [[nodiscard]] bool is_plain() const {
    return is(kUnlisted) || cost <= (is_list(operands.front()) || is_list(result) ? 3 : 4);
  }
  [[nodiscard]] bool is(Trait trait) const { return (traits & trait) != 0; }
};

[[nodiscard]] std::span<const PrimitiveRow> fold_primitives();
[[nodiscard]] std::span<const PrimitiveRow> number_primitives();
[[nodiscard]] std::span<const PrimitiveRow> list_primitives();
[[nodiscard]] std::span<const PrimitiveRow> logic_primitives();

[[nodiscard]] const std::vector<Primitive>& all_primitives();
/// The one that is spelt so and takes those sorts, which must exist.
[[nodiscard]] const Primitive& primitive_for(std::string_view spelling,
                                             std::span<const Sort> operands);

/// The pattern with each operand in its place, in brackets.
[[nodiscard]] std::string filled(std::string_view pattern, std::span<const std::string> operands);

}  // namespace referee::patterns::synthesis
