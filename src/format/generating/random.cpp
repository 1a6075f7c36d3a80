#include "format/generating/random.hpp"

#include <algorithm>
#include <bit>

namespace referee::format {

std::uint64_t Random::bits() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

Int128 Random::between(Int128 low, Int128 high) {
  const UInt128 most = static_cast<UInt128>(high) - static_cast<UInt128>(low);
  const auto upper_half = static_cast<std::uint64_t>(most >> 64);
  const int spare_bits = upper_half != 0
                             ? std::countl_zero(upper_half)
                             : 64 + std::countl_zero(static_cast<std::uint64_t>(most) | 1);
  const UInt128 mask = ~UInt128{0} >> spare_bits;
  while (true) {
    UInt128 drawn = bits();
    if (most > UINT64_MAX) drawn = drawn << 64 | bits();
    if ((drawn & mask) <= most)
      return static_cast<Int128>(static_cast<UInt128>(low) + (drawn & mask));
  }
}

Int128 Random::of_any_size(Int128 most) {
  std::size_t length = 0;
  while (most >> length != 0) ++length;
  const std::size_t chosen = below(length + 1);
  if (chosen == 0) return 0;
  const Int128 least = Int128{1} << (chosen - 1);
  return between(least, std::min(most, least - 1 + least));
}

}  // namespace referee::format
