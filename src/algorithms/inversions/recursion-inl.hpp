// The recursion over splits. Included once for each instruction set.
//
// A split leaves the low side in place and the high side in the spare array. The high side goes
// first, and its own spare array is the room that it has just left. So nothing is copied back,
// and whatever follows either array is always free to serve as padding.

#if defined(REFEREE_INVERSIONS_RECURSION) == defined(HWY_TARGET_TOGGLE)
#ifdef REFEREE_INVERSIONS_RECURSION
#undef REFEREE_INVERSIONS_RECURSION
#else
#define REFEREE_INVERSIONS_RECURSION
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "algorithms/inversions/all_pairs-inl.hpp"
#include "algorithms/inversions/kernels.hpp"
#include "algorithms/inversions/lanes-inl.hpp"
#include "algorithms/inversions/scratch.hpp"
#include "algorithms/inversions/split-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace referee::inversions::HWY_NAMESPACE {

/// The middle of the range costs nothing to find and soon lets the lanes narrow; a sampled median
/// copes with skewed keys. A lopsided split changes the rule. Every second lopsided split on a
/// path therefore halves the range, which bounds the depth at O(log n) + 2 * 64 on any input.
enum class PivotRule { middle_of_range, sampled_median };

/// A split is lopsided if one side has less than this fraction of the lanes.
inline constexpr std::size_t kLopsidedDivisor = 8;

template <class Lane>
Lane median_of_three(Lane a, Lane b, Lane c) {
  return std::max(std::min(a, b), std::min(std::max(a, b), c));
}

/// A pivot below the highest bound, so that the range shrinks on both sides.
template <class Lane>
HWY_INLINE Lane choose_pivot(const Lane* lanes, std::size_t size, Bounds<Lane> bounds,
                             PivotRule rule) {
  if (rule == PivotRule::middle_of_range) return std::midpoint(bounds.lowest, bounds.highest);
  const std::size_t gap = size / 9;
  Lane medians[3];
  for (std::size_t third = 0; third < 3; ++third) {
    const Lane* first = lanes + gap / 2 + third * gap;
    medians[third] = median_of_three(read_at<Lane>(first, 0), read_at<Lane>(first, 3 * gap),
                                     read_at<Lane>(first, 6 * gap));
  }
  return std::min(median_of_three(medians[0], medians[1], medians[2]),
                  static_cast<Lane>(bounds.highest - 1));
}

/// If the lanes are few enough for the narrowest type that holds their range, adds their count.
template <class Narrow, class Lane>
HWY_INLINE bool finish_as_block(const Lane* lanes, std::size_t size, Bounds<Lane> bounds,
                                std::uint64_t& inversions) {
  if constexpr (sizeof(Narrow) < sizeof(Lane)) {
    if (!fits_in<Narrow>(bounds.span())) {
      return finish_as_block<hwy::MakeWide<Narrow>>(lanes, size, bounds, inversions);
    }
  }
  if (size > kBlockSize<Narrow>) return false;
  inversions += count_block<Narrow>(lanes, size, static_cast<std::uint64_t>(bounds.lowest));
  return true;
}

/// Counts the inversions of `lanes`, and overwrites both arrays, which must be padded.
template <class Lane>
HWY_NOINLINE std::uint64_t count_lanes(Lane* lanes, Lane* spare, std::size_t size,
                                       Bounds<Lane> bounds, PivotRule rule) {
  std::uint64_t inversions = 0;
  while (size > 1 && bounds.lowest != bounds.highest) {
    if (finish_as_block<std::int8_t>(lanes, size, bounds, inversions)) break;

    if constexpr (sizeof(Lane) > kNarrowestSplitBytes) {
      using Half = hwy::SignedFromSize<sizeof(Lane) / 2>;
      if (fits_in<Half>(bounds.span())) {
        auto* halves = reinterpret_cast<Half*>(spare);
        narrow_padded(lanes, size, static_cast<std::uint64_t>(bounds.lowest), halves);
        return inversions + count_lanes(halves, reinterpret_cast<Half*>(lanes), size,
                                        {lane_at<Half>(0), lane_at<Half>(bounds.span())}, rule);
      }
    }

    const Lane pivot = choose_pivot(lanes, size, bounds, rule);
    const auto [low_size, across] = split(lanes, size, pivot, spare);
    const std::size_t high_size = size - low_size;
    Bounds<Lane> high_bounds{static_cast<Lane>(pivot + 1), bounds.highest};
    bounds.highest = pivot;
    if (std::min(low_size, high_size) * kLopsidedDivisor < size) {
      // The bounds may be far too wide, or the larger side may be one value repeated.
      if (low_size > high_size) {
        bounds = find_bounds(lanes, low_size);
      } else {
        high_bounds = find_bounds(spare, high_size);
      }
      rule = rule == PivotRule::middle_of_range ? PivotRule::sampled_median
                                                : PivotRule::middle_of_range;
    }
    inversions += across + count_lanes(spare, lanes + low_size, high_size, high_bounds, rule);
    size = low_size;
  }
  return inversions;
}

/// Splits `lanes` among the buckets from `first` up to `last`, and writes them out from `start`.
template <class Lane>
HWY_NOINLINE std::uint64_t distribute_lanes(Lane* lanes, Lane* spare, std::size_t size,
                                            const Distribution& to, std::size_t first,
                                            std::size_t last, std::size_t start) {
  std::uint64_t inversions = 0;
  while (last - first > 1) {
    const std::size_t middle = std::midpoint(first, last);
    const auto [low_size, across] =
        split(lanes, size, lane_at<Lane>(to.buckets[middle].lowest - 1), spare);
    inversions += across + distribute_lanes(spare, lanes + low_size, size - low_size, to, middle,
                                            last, start + low_size);
    size = low_size;
    last = middle;
  }
  // A share with each bucket, so that waiting for memory overlaps the splits.
  const std::size_t share = to.upcoming.size() / to.buckets.size();
  prefetch(to.upcoming.subspan((to.buckets.size() - 1 - first) * share, share));
  to.starts[first] = static_cast<std::uint32_t>(start);
  narrow_to_width(lanes, size, static_cast<std::uint64_t>(lane_at<Lane>(to.buckets[first].lowest)),
                  to.out + start * to.out_lane_bytes, to.out_lane_bytes);
  return inversions;
}

}  // namespace referee::inversions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
