#include "rules/evaluation/arithmetic.hpp"

#include <bit>
#include <numeric>
#include <utility>

namespace referee::rules {

bool try_power(Int128 base, Int128 exponent, Int128& power) {
  power = 1;
  for (; exponent > 0; exponent >>= 1) {
    if ((exponent & 1) != 0 && !try_multiply(power, base, power)) return false;
    if (exponent > 1 && !try_multiply(base, base, base)) return false;
  }
  return true;
}

bool try_shift_left(Int128 value, Int128 places, Int128& shifted) {
  shifted = 0;
  if (places > 127) return value == 0;
  shifted = static_cast<Int128>(static_cast<UInt128>(value) << static_cast<int>(places));
  return shift_right(shifted, places) == value;
}

UInt128 gcd(UInt128 one, UInt128 other) {
  while ((one | other) >> 64 != 0) {
    if (other == 0) return one;
    one = std::exchange(other, one % other);
  }
  return std::gcd(static_cast<std::uint64_t>(one), static_cast<std::uint64_t>(other));
}

Int128 isqrt(Int128 value) {
  if (value < 2) return value;
  // Newton's method falls toward the root from any start above it.
  Int128 root = Int128{1} << ((bit_length(value) + 1) / 2);
  while (true) {
    const Int128 next = (root + floor_divide(value, root).quotient) / 2;
    if (next >= root) return root;
    root = next;
  }
}

int ilog(Int128 base, Int128 value) {
  int exponent = 0;
  for (Int128 power = base; power <= value;) {
    ++exponent;
    if (!try_multiply(power, base, power)) break;
  }
  return exponent;
}

int popcount(Int128 value) {
  return std::popcount(static_cast<std::uint64_t>(value)) +
         std::popcount(static_cast<std::uint64_t>(value >> 64));
}

int bit_length(Int128 value) {
  const auto high = static_cast<std::uint64_t>(value >> 64);
  return high != 0 ? 128 - std::countl_zero(high)
                   : 64 - std::countl_zero(static_cast<std::uint64_t>(value));
}

}  // namespace referee::rules
