#include <algorithm>
#include <functional>

#include "algorithms/inversions/count_keys.hpp"
#include "algorithms/inversions/scratch.hpp"
#include "referee/inversions.hpp"

namespace referee {
namespace {

/// Up to this size, plain loops finish before the kernels have found the range.
constexpr std::size_t kMaxKeysForPlainLoops = 12;

template <class Key>
std::uint64_t count(std::span<const Key> keys) {
  using namespace inversions;
  if (keys.size() <= kMaxKeysForPlainLoops) {
    std::uint64_t total = 0;
    for (std::size_t later = 1; later < keys.size(); ++later) {
      for (std::size_t i = 0; i < later; ++i) total += keys[i] > keys[later] ? 1 : 0;
    }
    return total;
  }
  require_countable(keys.size());
  // On most inputs both scans stop within a few keys.
  if (std::ranges::is_sorted(keys)) return 0;
  if (std::ranges::adjacent_find(keys, std::less_equal()) == keys.end())
    return pairs_among(keys.size());

  const Kernels& kernels = best_kernels();
  const KeyView view = KeyView::of(keys);
  const KeyRange range = range_of(kernels, view);
  Scratch scratch(scratch_bytes_for(kernels, keys.size(), range));
  return count_keys(kernels, view, range, scratch.data());
}

}  // namespace

std::uint64_t count_inversions(std::span<const int> keys) {
  return count(keys);
}

std::uint64_t count_inversions(std::span<const unsigned> keys) {
  return count(keys);
}

std::uint64_t count_inversions(std::span<const long> keys) {
  return count(keys);
}

std::uint64_t count_inversions(std::span<const unsigned long> keys) {
  return count(keys);
}

std::uint64_t count_inversions(std::span<const long long> keys) {
  return count(keys);
}

std::uint64_t count_inversions(std::span<const unsigned long long> keys) {
  return count(keys);
}

}  // namespace referee
