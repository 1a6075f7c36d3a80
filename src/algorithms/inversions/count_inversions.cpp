#include "referee/inversions.hpp"

#include <vector>

#include "algorithms/inversions/merge_count.hpp"

namespace referee {
namespace {

template <class Key>
std::uint64_t count(std::span<const Key> keys) {
  std::vector<Key> copy(keys.begin(), keys.end());
  std::vector<Key> spare(keys.size());
  return inversions::merge_count(copy.data(), spare.data(), copy.size());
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
