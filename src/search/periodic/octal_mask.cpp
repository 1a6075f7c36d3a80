#include "search/periodic/octal_mask.hpp"

#include <algorithm>
#include <cstddef>
#include <vector>

namespace referee::search {
namespace {

/// Looking at one rare heap costs about as much as a vector search past this many heaps.
constexpr std::int64_t kHeapsPerRareHeap = 16;

/// Turns counts by value into, for each mask, the count with even parity less that with odd.
void walsh_hadamard_transform(std::vector<std::int64_t>& counts) {
  for (std::size_t half = 1; half < counts.size(); half *= 2) {
    for (std::size_t block = 0; block < counts.size(); block += 2 * half) {
      for (std::size_t low = block; low < block + half; ++low) {
        const std::int64_t high = counts[low + half];
        counts[low + half] = counts[low] - high;
        counts[low] += high;
      }
    }
  }
}

}  // namespace

std::optional<RarityMask> choose_mask(std::span<const HeapsByParity> census,
                                      std::optional<std::uint64_t> splitting_parity,
                                      rules::Budget& budget) {
  std::int64_t heaps = 0;
  for (const auto& [even, odd] : census) heaps += static_cast<std::int64_t>(even + odd);
  std::int64_t fewest_rare = heaps / kHeapsPerRareHeap;
  std::optional<RarityMask> best;
  std::vector<std::int64_t> rare_less_common;
  budget.make_room(rare_less_common, census.size());

  const auto try_masks = [&](std::array<bool, 2> swapped) {
    rare_less_common.clear();
    for (const auto& [even, odd] : census) {
      rare_less_common.push_back(static_cast<std::int64_t>(even) * (swapped[0] ? -1 : 1) +
                                 static_cast<std::int64_t>(odd) * (swapped[1] ? -1 : 1));
    }
    walsh_hadamard_transform(rare_less_common);
    const auto least = std::ranges::min_element(rare_less_common);
    if (const std::int64_t rare = (heaps + *least) / 2; rare < fewest_rare) {
      fewest_rare = rare;
      best = RarityMask{static_cast<std::uint32_t>(least - rare_less_common.begin()), swapped};
    }
  };
  try_masks({false, false});
  // Swap where the two parts have an odd sum, as just one of them is then swapped itself.
  if (splitting_parity) try_masks({*splitting_parity == 1, *splitting_parity == 0});
  return best;
}

}  // namespace referee::search
