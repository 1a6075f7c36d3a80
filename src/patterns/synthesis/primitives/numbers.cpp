// Primitives from numbers to numbers.

#include <bit>
#include <cmath>
#include <numeric>

#include "patterns/synthesis/primitives/kernels.hpp"

namespace referee::patterns::synthesis {
namespace kernels {

Number least_factor(Number value) {
  constexpr std::size_t kSieved = 1 << 16;
  static const std::vector<std::uint16_t> kLeast = [] {
    std::vector<std::uint16_t> least(kSieved);
    for (std::size_t factor = kSieved - 1; factor > 1; --factor) {
      for (std::size_t multiple = factor; multiple < kSieved; multiple += factor)
        least[multiple] = static_cast<std::uint16_t>(factor);
    }
    return least;
  }();
  if (value < Number{kSieved}) return kLeast[static_cast<std::size_t>(value)];
  for (Number factor = 2; factor * factor <= value; factor += 1 + factor % 2) {
    if (remainder(value, factor) == 0) return factor;
  }
  return value;
}

namespace {

Number bits_in(Number x) {
  return x < 0 ? kNone : static_cast<Number>(std::bit_width(static_cast<std::uint64_t>(x)));
}

Number root_of(Number x) {
  if (x < 0) return kNone;
  auto root = static_cast<Number>(std::sqrt(static_cast<double>(x)));
  while (root * root > x) --root;
  while ((root + 1) * (root + 1) <= x) ++root;
  return root;
}

Number product_of(Number x, Number y) {
  return __builtin_mul_overflow(x, y, &x) ? kNone : held(x);
}

Number triangular_root(Number x) {
  return x < 0 || x > kTooLarge / 16 ? kNone : (root_of(8 * x + 1) - 1) / 2;
}

/// Combines the exponents of the prime factors.
template <Number kStart, Number (*kCombine)(Number, Number)>
Number by_exponents(Number x) {
  if (x < 1 || x > kLargestFactored) return kNone;
  Number result = kStart;
  while (x > 1) {
    const Number prime = least_factor(x);
    Number exponent = 0;
    for (; remainder(x, prime) == 0; x = quotient(x, prime)) ++exponent;
    result = kCombine(result, exponent);
  }
  return result;
}

Number logarithm(Number x, Number base) {
  if (x < 1 || base < 2) return kNone;
  Number exponent = 0;
  for (; x >= base; x = quotient(x, base)) ++exponent;
  return exponent;
}

Number leading_digit(Number x, Number base) {
  if (x < 1 || base < 2) return kNone;
  while (x >= base) x = quotient(x, base);
  return x;
}

Number power_below(Number x, Number base) {
  if (x < 1 || base < 2) return kNone;
  Number power = 1;
  for (; x >= base; x /= base) power *= base;
  return power;
}

// clang-format off
constexpr auto kNumberPrimitives = std::to_array<PrimitiveRow>({
    {"#1 + 1", "n>n", 2, kOfOne<[](Number x) { return held(x + 1); }>, kAlsoMaps},
    {"#1 - 1", "n>n", 2, kOfOne<[](Number x) { return held(x - 1); }>, kAlsoMaps},
    {"#1 / 2", "n>n", 3, kOfOne<[](Number x) { return (x >> 1); }>, kAlsoMaps},
    {"#1 % 2", "n>n", 3, kOfOne<[](Number x) { return x & 1; }>, kAlsoMaps},
    {"2 * #1", "n>n", 3, kOfOne<[](Number x) { return held(2 * x); }>},
    {"abs(#1)", "n>n", 4, kOfOne<[](Number x) { return std::abs(x); }>, kAlsoMaps},
    {"#1 ** 2", "n>n", 5, kOfOne<[](Number x) { return product_of(x, x); }>, kAlsoMaps},
    {"#1 * (#1 - 1) / 2", "n>n", 5, kOfOne<[](Number x) { return narrowed(Int128{x} * (x - 1) / 2); }>, kAlsoMaps},
    {"isqrt(#1)", "n>n", 5, kOfOne<root_of>, kAlsoMaps},
    {"(isqrt(8 * #1 + 1) - 1) / 2", "n>n", 6, kOfOne<triangular_root>, kAlsoMaps},
    {"bit_length(#1)", "n>n", 5, kOfOne<bits_in>, kAlsoMaps},
    {"popcount(#1)", "n>n", 5, kOfOne<[](Number x) -> Number { return x < 0 ? kNone : std::popcount(static_cast<std::uint64_t>(x)); }>, kAlsoMaps},
    {"#1 & -#1", "n>n", 5, kOfOne<[](Number x) { return x & -x; }>, kAlsoMaps},
    {"bit_length(#1 & -#1) - 1", "n>n", 6, kOfOne<[](Number x) { return bits_in(x & -x) - 1; }>, kAlsoMaps},
    {"#1 / (#1 & -#1)", "n>n", 6, kOfOne<[](Number x) { return quotient(x, x & -x); }>, kAlsoMaps},
    {"2 ** ilog(2, #1)", "n>n", 6, kOfOne<[](Number x) { return x < 1 ? kNone : Number{1} << (bits_in(x) - 1); }>},
    {"len(prime_factors(#1))", "n>n", 6, kOfOne<by_exponents<0, [](Number all, Number e) { return all + e; }>>, kAlsoMaps | kFactorises},
    {"len(unique(prime_factors(#1)))", "n>n", 7, kOfOne<by_exponents<0, [](Number all, Number) { return all + 1; }>>, kAlsoMaps | kFactorises},
    {"len(divisors(#1))", "n>n", 7, kOfOne<by_exponents<1, [](Number all, Number e) { return all * (e + 1); }>>, kAlsoMaps | kFactorises},
    {"prime_factors(#1)[0]", "n>n", 7, kOfOne<[](Number x) { return x < 2 || kLargestFactored < x ? kNone : least_factor(x); }>, kFactorises},

    {"#1 + #2", "nn>n", 2, kOfTwo<[](Number x, Number y) { return held(x + y); }>, kCommutes | kAlsoMaps},
    {"#1 - #2", "ii>n", 2, kOfTwo<[](Number x, Number y) { return held(x - y); }>, kAlsoMaps},
    {"min(#1, #2)", "nn>n", 3, kOfTwo<[](Number x, Number y) { return std::min(x, y); }>, kCommutes | kAlsoMaps},
    {"max(#1, #2)", "nn>n", 3, kOfTwo<[](Number x, Number y) { return std::max(x, y); }>, kCommutes | kAlsoMaps},
    {"abs(#1 - #2)", "nn>n", 3, kOfTwo<[](Number x, Number y) { return held(std::abs(x - y)); }>, kCommutes | kAlsoMaps},
    {"#1 / #2", "nn>n", 3, kOfTwo<quotient>, kAlsoMaps},
    {"#1 % #2", "nn>n", 3, kOfTwo<remainder>, kAlsoMaps},
    {"#1 * #2", "nn>n", 4, kOfTwo<product_of>, kCommutes | kAlsoMaps},
    {"#1 xor #2", "nn>n", 4, kOfTwo<[](Number x, Number y) { return held(x ^ y); }>, kCommutes | kAlsoMaps},
    {"#1 & #2", "nn>n", 5, kOfTwo<[](Number x, Number y) { return held(x & y); }>, kCommutes | kAlsoMaps},
    {"gcd(#1, #2)", "nn>n", 5, kOfTwo<[](Number x, Number y) { return std::gcd(x, y); }>, kCommutes},
    {"#1 | #2", "nn>n", 6, kOfTwo<[](Number x, Number y) { return held(x | y); }>, kCommutes},
    {"#1 / #2 ** ilog(#2, #1)", "nn>n", 6, kOfTwo<leading_digit>},
    {"ilog(#2, #1)", "nn>n", 7, kOfTwo<logarithm>},
    {"#2 ** ilog(#2, #1)", "nn>n", 4, kOfTwo<power_below>, kUnlisted},
});
// clang-format on

}  // namespace
}  // namespace kernels

std::span<const PrimitiveRow> number_primitives() {
  return kernels::kNumberPrimitives;
}

}  // namespace referee::patterns::synthesis
