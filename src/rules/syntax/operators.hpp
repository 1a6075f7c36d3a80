#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "rules/expression.hpp"

namespace referee::rules {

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

struct InfixOperator {
  std::string_view spelling;
  Op op;
  Precedence precedence;
};

inline constexpr auto kInfixOperators = std::to_array<InfixOperator>({
    {"or", Op::logical_or, Precedence::disjunction},
    {"and", Op::logical_and, Precedence::conjunction},
    {"==", Op::equal, Precedence::comparison},
    {"!=", Op::not_equal, Precedence::comparison},
    {"<", Op::less, Precedence::comparison},
    {"<=", Op::less_equal, Precedence::comparison},
    {">", Op::greater, Precedence::comparison},
    {">=", Op::greater_equal, Precedence::comparison},
    {"in", Op::member, Precedence::comparison},
    {"..", Op::range, Precedence::range},
    {"|", Op::bit_or, Precedence::bit_or},
    {"xor", Op::bit_xor, Precedence::bit_xor},
    {"&", Op::bit_and, Precedence::bit_and},
    {"<<", Op::shift_left, Precedence::shift},
    {">>", Op::shift_right, Precedence::shift},
    {"+", Op::add, Precedence::sum},
    {"-", Op::subtract, Precedence::sum},
    {"*", Op::multiply, Precedence::product},
    {"/", Op::divide, Precedence::product},
    {"%", Op::modulo, Precedence::product},
    {"**", Op::power, Precedence::power},
});

struct Function {
  std::string_view name;
  Op op;
  std::size_t arguments;  ///< 0 for a fold
  bool takes_more = false;
};

inline constexpr auto kFunctions = std::to_array<Function>({
    {"min", Op::min, 2, true},
    {"max", Op::max, 2, true},
    {"gcd", Op::gcd, 2, true},
    {"abs", Op::abs, 1},
    {"isqrt", Op::isqrt, 1},
    {"ilog", Op::ilog, 2},
    {"popcount", Op::popcount, 1},
    {"bit_length", Op::bit_length, 1},
    {"is_prime", Op::is_prime, 1},
    {"divisors", Op::divisors, 1},
    {"digits", Op::digits, 1},
    {"primes", Op::primes, 1},
    {"prime_factors", Op::prime_factors, 1},
    {"powers", Op::powers, 2},
    {"any", Op::any, 0},
    {"all", Op::all, 0},
    {"count", Op::count, 0},
    {"sum", Op::sum, 0},
    {"xor", Op::xor_all, 0},
});

}  // namespace referee::rules
