#include "problems/builtin/keys.hpp"

#include <algorithm>

namespace referee::problems {

std::span<const std::int64_t> ordered_keys(const format::IntegerList& list,
                                           std::vector<std::int64_t>& storage) {
  if (list.is_narrow()) return list.narrow();
  std::vector<Int128> sorted(list.size());
  for (std::size_t index = 0; index < list.size(); ++index) sorted[index] = list[index];
  std::sort(sorted.begin(), sorted.end());
  storage.resize(list.size());
  for (std::size_t index = 0; index < list.size(); ++index) {
    storage[index] = std::lower_bound(sorted.begin(), sorted.end(), list[index]) - sorted.begin();
  }
  return storage;
}

}  // namespace referee::problems
