#pragma once

#include <cstdint>

#include "text/int128.hpp"

// The language's arithmetic on values that are known to be in each function's domain.
namespace referee::rules {

/// False if the product does not fit.
[[nodiscard]] inline bool try_multiply(Int128 left, Int128 right, Int128& product) {
  if (fits_int64(left) && fits_int64(right)) [[likely]] {
    product =
        static_cast<Int128>(static_cast<std::int64_t>(left)) * static_cast<std::int64_t>(right);
    return true;
  }
  return !__builtin_mul_overflow(left, right, &product);
}

struct Division {
  Int128 quotient;
  Int128 remainder;
};

/// Rounds down. The divisor is not 0, and the quotient fits.
[[nodiscard]] inline Division floor_divide(Int128 dividend, Int128 divisor) {
  if (static_cast<UInt128>(dividend | divisor) >> 64 == 0) [[likely]] {
    const auto left = static_cast<std::uint64_t>(dividend);
    const auto right = static_cast<std::uint64_t>(divisor);
    return {left / right, left % right};
  }
  Division result{dividend / divisor, dividend % divisor};
  if (result.remainder != 0 && (result.remainder < 0) != (divisor < 0)) {
    result = {result.quotient - 1, result.remainder + divisor};
  }
  return result;
}

[[nodiscard]] bool try_power(Int128 base, Int128 exponent, Int128& power);
[[nodiscard]] bool try_shift_left(Int128 value, Int128 places, Int128& shifted);
[[nodiscard]] inline Int128 shift_right(Int128 value, Int128 places) {
  return value >> (places > 127 ? 127 : static_cast<int>(places));
}

[[nodiscard]] inline UInt128 magnitude(Int128 value) {
  return value < 0 ? -static_cast<UInt128>(value) : static_cast<UInt128>(value);
}

[[nodiscard]] UInt128 gcd(UInt128 one, UInt128 other);
[[nodiscard]] Int128 isqrt(Int128 value);
[[nodiscard]] int ilog(Int128 base, Int128 value);
[[nodiscard]] int popcount(Int128 value);
[[nodiscard]] int bit_length(Int128 value);

}  // namespace referee::rules
