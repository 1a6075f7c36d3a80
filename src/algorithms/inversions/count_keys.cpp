#include "algorithms/inversions/count_keys.hpp"

#include <stdexcept>
#include <string>

#include "algorithms/inversions/threaded.hpp"

namespace referee::inversions {

void require_countable(std::size_t size) {
  if (size <= kMaxKeys) return;
  throw std::length_error("the inversions of more than " + std::to_string(kMaxKeys) +
                          " keys may not fit in 64 bits");
}

KeyRange range_of(const Kernels& kernels, KeyView keys) {
  return keys.size < kMinKeysForBuckets ? kernels.find_range(keys)
                                        : find_range_threaded(kernels, keys);
}

std::size_t scratch_bytes_for(const Kernels& kernels, std::size_t size, KeyRange range) {
  const std::size_t lane_bytes = kernels.lane_bytes_for(range.span);
  return size < kMinKeysForBuckets ? WorkArea::bytes_for(size, lane_bytes) : 0;
}

std::uint64_t count_keys(const Kernels& kernels, KeyView keys, KeyRange range, std::byte* scratch) {
  if (range.span == 0) return 0;
  if (keys.size >= kMinKeysForBuckets) return count_threaded(kernels, keys, range);
  const auto area = WorkArea::in(scratch, keys.size, kernels.lane_bytes_for(range.span));
  kernels.to_lanes(keys, range.lowest, area.lanes, area.lane_bytes);
  return kernels.count(area, range.span);
}

}  // namespace referee::inversions
