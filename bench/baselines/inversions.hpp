#pragma once

// Inversion counts as a good contestant writes them.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace referee::bench {

template <class T>
std::uint64_t merge_sort(T* a, T* tmp, std::size_t n) {
  if (n < 2) return 0;
  const std::size_t m = n / 2;
  std::uint64_t inv = merge_sort(a, tmp, m) + merge_sort(a + m, tmp, n - m);
  std::size_t i = 0, j = m, k = 0;
  while (i < m && j < n) {
    if (a[i] <= a[j]) {
      tmp[k++] = a[i++];
    } else {
      tmp[k++] = a[j++];
      inv += m - i;
    }
  }
  while (i < m) tmp[k++] = a[i++];
  std::copy(tmp, tmp + k, a);
  return inv;
}

/// The textbook merge sort. Its arrays last from call to call, like a contestant's globals.
template <class T>
std::uint64_t merge_sort_inversions(const T* keys, std::size_t n) {
  static std::vector<T> a, tmp;
  a.assign(keys, keys + n);
  tmp.resize(n);
  return merge_sort(a.data(), tmp.data(), n);
}

/// A bit for each value seen, and a Fenwick tree over the counts of the 64-bit words.
/// Only for a permutation of 0..n-1.
#ifdef __x86_64__
__attribute__((target("popcnt")))
#endif
inline std::uint64_t
fenwick_inversions(const std::uint32_t* p, std::size_t n) {
  const int words = static_cast<int>(n / 64 + 1);
  std::vector<std::uint64_t> seen(words);
  std::vector<std::uint32_t> tree(words + 1);
  std::uint64_t inv = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const int w = static_cast<int>(p[i] / 64);
    const std::uint64_t bit = 1ULL << p[i] % 64;
    std::uint32_t less = __builtin_popcountll(seen[w] & (bit - 1));
    for (int j = w; j > 0; j &= j - 1) less += tree[j];
    inv += i - less;
    seen[w] |= bit;
    for (int j = w + 1; j <= words; j += j & -j) ++tree[j];
  }
  return inv;
}

}  // namespace referee::bench
