#pragma once

#include <cstdint>

namespace referee {

using Int128 = __int128;
using UInt128 = unsigned __int128;

inline constexpr Int128 kInt128Max = static_cast<Int128>(~UInt128{0} >> 1);
inline constexpr Int128 kInt128Min = -kInt128Max - 1;

[[nodiscard]] constexpr bool fits_int64(Int128 value) {
  return value == static_cast<std::int64_t>(value);
}

[[nodiscard]] constexpr std::int64_t nearest_int64(Int128 value) {
  if (fits_int64(value)) return static_cast<std::int64_t>(value);
  return value < 0 ? INT64_MIN : INT64_MAX;
}

[[nodiscard]] constexpr Int128 absolute(Int128 value) {
  return value < 0 ? -value : value;
}

}  // namespace referee
