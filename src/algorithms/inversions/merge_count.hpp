#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace referee::inversions {

/// Sorts `keys` and returns how many inversions they had. `spare` has room for `size` keys.
/// Slow but O(n log n) whatever the keys are, so it takes over where pivots keep failing.
template <class Key>
std::uint64_t merge_count(Key* keys, Key* spare, std::size_t size) {
  if (size < 2) return 0;
  const std::size_t half = size / 2;
  std::uint64_t count = merge_count(keys, spare, half);
  count += merge_count(keys + half, spare, size - half);

  std::copy_n(keys, half, spare);
  std::size_t left = 0;
  std::size_t right = half;
  Key* out = keys;
  while (left < half && right < size) {
    const bool inverted = keys[right] < spare[left];
    *out++ = inverted ? keys[right] : spare[left];
    count += inverted ? half - left : 0;
    right += inverted ? 1 : 0;
    left += inverted ? 0 : 1;
  }
  std::copy(spare + left, spare + half, out);
  return count;
}

}  // namespace referee::inversions
