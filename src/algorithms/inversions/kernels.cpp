// Compiles the kernels for each instruction set, and picks one set at run time.

#include "algorithms/inversions/kernels.hpp"

// The kernels keep vectors in arrays, which needs a size known at compile time.
#ifndef HWY_DISABLED_TARGETS
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "algorithms/inversions/kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

#include "algorithms/inversions/recursion-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace referee::inversions::HWY_NAMESPACE {
namespace {

static_assert(HWY_MAX_BYTES <= kPaddingBytes);

/// The lane of `kBytes`, or the narrowest that splits, so that no other kernel is compiled.
template <std::size_t kBytes>
using SplitLane = hwy::SignedFromSize<std::max(kBytes, kNarrowestSplitBytes)>;

std::size_t lane_bytes_for(std::uint64_t span) {
  if (fits_in<std::int16_t>(span)) return sizeof(SplitLane<2>);
  return fits_in<std::int32_t>(span) ? 4 : 8;
}

KeyRange find_range(KeyView keys) {
  return with_lane_type(keys.key_bytes, [&]<class Lane>(Lane) {
    const Lane flip = keys.is_signed ? Lane{0} : std::numeric_limits<Lane>::min();
    const auto bounds = find_bounds(reinterpret_cast<const Lane*>(keys.data), keys.size, flip);
    return KeyRange{static_cast<std::uint64_t>(bounds.lowest) - static_cast<std::uint64_t>(flip),
                    bounds.span()};
  });
}

void to_lanes(KeyView keys, std::uint64_t lowest, std::byte* lanes, std::size_t lane_bytes) {
  with_lane_type(keys.key_bytes, [&]<class Lane>(Lane) {
    narrow_to_width(reinterpret_cast<const Lane*>(keys.data), keys.size, lowest, lanes, lane_bytes);
  });
}

std::uint64_t count(WorkArea area, std::uint64_t span) {
  return with_lane_type(area.lane_bytes, [&]<class Width>(Width) {
    using Lane = SplitLane<sizeof(Width)>;
    return count_lanes(reinterpret_cast<Lane*>(area.lanes), reinterpret_cast<Lane*>(area.spare),
                       area.size, {lane_at<Lane>(0), lane_at<Lane>(span)},
                       PivotRule::middle_of_range);
  });
}

std::uint64_t distribute(WorkArea area, const Distribution& distribution) {
  return with_lane_type(area.lane_bytes, [&]<class Width>(Width) {
    using Lane = SplitLane<sizeof(Width)>;
    return distribute_lanes(reinterpret_cast<Lane*>(area.lanes),
                            reinterpret_cast<Lane*>(area.spare), area.size, distribution, 0,
                            distribution.buckets.size(), 0);
  });
}

const Kernels* target_kernels() {
  static constexpr Kernels kKernels{lane_bytes_for, find_range, to_lanes, count, distribute};
  return &kKernels;
}

}  // namespace
}  // namespace referee::inversions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace referee::inversions {

HWY_EXPORT(target_kernels);

const Kernels& best_kernels() {
  return *HWY_DYNAMIC_DISPATCH(target_kernels)();
}

}  // namespace referee::inversions
#endif
