#pragma once

#include <array>
#include <string_view>

#include "rules/expression.hpp"

// How a statement writes each operator.
namespace referee::judge::exporting {

/// From loosest to tightest. Readers disagree on how `mod` and the bit operators bind, so those
/// take brackets beside any arithmetic.
enum class Binding { logic, comparison, bits, remainder, sum, product, power, atom };

/// In a pattern, #1 to #3 are the operands, and words stand between single quotes.
struct Notation {
  rules::Op op;
  std::string_view tex;
  std::string_view plain;  ///< empty if the same
  Binding binding = Binding::atom;
  /// The loosest that the first operand, and any other, can be without brackets.
  Binding first = Binding::logic;
  Binding others = Binding::logic;
};

inline constexpr auto kNotations = [] {
  using enum Binding;
  using rules::Op;
  return std::to_array<Notation>({
      {Op::negate, "-#1", "", sum, product},
      {Op::add, "#1 + #2", "", sum, sum, product},
      {Op::subtract, "#1 - #2", "", sum, sum, product},
      {Op::multiply, R"(#1 \cdot #2)", "#1 * #2", product, product, product},
      {Op::divide, R"(\lfloor #1 / #2 \rfloor)", "floor(#1 / #2)", atom, product, power},
      {Op::modulo, R"(#1 \bmod #2)", "#1 mod #2", remainder, power, power},
      {Op::power, "#1^{#2}", "#1^#2", power, atom, atom},
      {Op::shift_left, R"(#1 \cdot 2^{#2})", "#1 * 2^#2", product, product, atom},
      {Op::shift_right, R"(\lfloor #1 / 2^{#2} \rfloor)", "floor(#1 / 2^#2)", atom, product, atom},
      {Op::bit_and, "#1' AND '#2", "", bits, power, power},
      {Op::bit_or, "#1' OR '#2", "", bits, power, power},
      {Op::bit_xor, "#1' XOR '#2", "", bits, power, power},
      {Op::min, R"(\min(#1, #2))", "min(#1, #2)"},
      {Op::max, R"(\max(#1, #2))", "max(#1, #2)"},
      {Op::gcd, R"(\gcd(#1, #2))", "gcd(#1, #2)"},
      {Op::abs, "|#1|", "abs(#1)"},
      {Op::isqrt, R"(\lfloor \sqrt{#1} \rfloor)", "floor(sqrt(#1))"},
      {Op::ilog, R"(\lfloor \log_{#1}(#2) \rfloor)", "floor(log_#1(#2))", atom, atom},
      {Op::popcount, "'popcount'(#1)"},
      {Op::bit_length, "'bitlength'(#1)"},
      {Op::equal, "#1 = #2", "", comparison, remainder, remainder},
      {Op::not_equal, R"(#1 \ne #2)", "#1 != #2", comparison, remainder, remainder},
      {Op::less, "#1 < #2", "", comparison, remainder, remainder},
      {Op::less_equal, R"(#1 \le #2)", "#1 <= #2", comparison, remainder, remainder},
      {Op::greater, "#1 > #2", "", comparison, remainder, remainder},
      {Op::greater_equal, R"(#1 \ge #2)", "#1 >= #2", comparison, remainder, remainder},
      {Op::member, R"(#1 \in #2)", "#1 is in #2", comparison, remainder, remainder},
      {Op::is_prime, "#1' is prime'", "", comparison, remainder, remainder},
      {Op::logical_not, "'not '(#1)", "", comparison},
      {Op::logical_and, "#1' and '#2", "", logic, comparison, comparison},
      {Op::logical_or, "#1' or '#2", "", logic, comparison, comparison},
      {Op::choose, "(#2' if '#1', else '#3)"},
      {Op::range, R"(\{#1, \ldots, #2\})", "{#1, ..., #2}"},
      {Op::divisors, "'divisors'(#1)"},
      {Op::digits, "'digits'(#1)"},
      {Op::primes, "'primes'(#1)"},
      {Op::prime_factors, "'factors'(#1)"},
      {Op::powers, "'powers'(#1, #2)"},
  });
}();

struct Explanation {
  rules::Op op;
  std::string_view sentence;
};

inline constexpr auto kExplanations = [] {
  using rules::Op;
  return std::to_array<Explanation>({
      {Op::element, "The values of a list are numbered from 0."},
      {Op::modulo, "mod is the remainder of a division that rounds down."},
      {Op::bit_and, "AND, in capitals, works bit by bit."},
      {Op::bit_or, "OR, in capitals, works bit by bit."},
      {Op::bit_xor, "XOR is the exclusive or, bit by bit."},
      {Op::popcount, "popcount counts the ones of a number in binary."},
      {Op::bit_length, "bitlength counts the binary digits of a number; 0 has none."},
      {Op::range, "A set written with dots is empty if its last number is less than its first."},
      {Op::divisors, "divisors gives the positive divisors of a number, 1 and itself included."},
      {Op::digits, "digits gives the different decimal digits of a number, 0 included."},
      {Op::primes, "primes gives the primes that are at most a number."},
      {Op::prime_factors, "factors gives the prime factors of a number, with repeats."},
      {Op::powers,
       "powers gives the powers of its first number, from 1 on, that are at most its second."},
  });
}();

}  // namespace referee::judge::exporting
