// Finding the range of keys, and narrowing them. Included once for each instruction set.

#if defined(REFEREE_INVERSIONS_LANES) == defined(HWY_TARGET_TOGGLE)
#ifdef REFEREE_INVERSIONS_LANES
#undef REFEREE_INVERSIONS_LANES
#else
#define REFEREE_INVERSIONS_LANES
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "algorithms/inversions/keys.hpp"

HWY_BEFORE_NAMESPACE();
namespace referee::inversions::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The lowest and highest values that some lanes may hold.
template <class Lane>
struct Bounds {
  Lane lowest;
  Lane highest;

  [[nodiscard]] std::uint64_t span() const {
    return static_cast<std::uint64_t>(highest) - static_cast<std::uint64_t>(lowest);
  }
};

/// The exact bounds of `lanes[i] ^ flip`. Flipping the sign bit orders unsigned keys.
template <class Lane>
HWY_NOINLINE Bounds<Lane> find_bounds(const Lane* lanes, std::size_t size, Lane flip = 0) {
  const hn::ScalableTag<Lane> d;
  constexpr std::size_t kStep = hn::MaxLanes(d);
  Bounds<Lane> bounds{std::numeric_limits<Lane>::max(), std::numeric_limits<Lane>::min()};
  std::size_t i = 0;
  if (size >= 2 * kStep) {
    const auto flips = hn::Set(d, flip);
    auto lowest = hn::Set(d, bounds.lowest);
    auto highest = hn::Set(d, bounds.highest);
    for (; i + 2 * kStep <= size; i += 2 * kStep) {
      const auto first = hn::Xor(hn::LoadU(d, lanes + i), flips);
      const auto second = hn::Xor(hn::LoadU(d, lanes + i + kStep), flips);
      lowest = hn::Min(lowest, hn::Min(first, second));
      highest = hn::Max(highest, hn::Max(first, second));
    }
    // Highway 1.0.3 has no MinOfLanes for wide vectors of bytes.
    Lane each[kStep];
    hn::StoreU(lowest, d, each);
    for (const Lane lane : each) bounds.lowest = std::min(bounds.lowest, lane);
    hn::StoreU(highest, d, each);
    for (const Lane lane : each) bounds.highest = std::max(bounds.highest, lane);
  }
  for (; i < size; ++i) {
    const auto lane = static_cast<Lane>(read_at<Lane>(lanes, i) ^ flip);
    bounds = {std::min(bounds.lowest, lane), std::max(bounds.highest, lane)};
  }
  return bounds;
}

/// Rewrites one vector of `From` as lanes of `To` that count from `lowest`.
template <class From, class To>
HWY_INLINE void narrow_vector(const From* from, std::uint64_t lowest, To* to) {
  const hn::ScalableTag<From> d_from;
  const hn::RebindToUnsigned<decltype(d_from)> d_unsigned;
  const hn::Rebind<To, decltype(d_from)> d_to;
  const auto shift =
      hn::Set(d_unsigned, static_cast<hwy::MakeUnsigned<From>>(lane_at<To>(-lowest)));
  const auto moved = hn::Add(hn::BitCast(d_unsigned, hn::LoadU(d_from, from)), shift);
  if constexpr (sizeof(To) == sizeof(From)) {
    hn::StoreU(hn::BitCast(d_to, moved), d_to, to);
#if HWY_TARGET == HWY_AVX3_DL
  } else if constexpr (sizeof(From) == 4 && sizeof(To) == 1) {
    // On this target, Highway 1.0.3's TruncateTo picks the wrong bytes.
    hn::StoreU(hn::Vec128<To>{_mm512_maskz_cvtepi32_epi8(0xFFFF, moved.raw)}, d_to, to);
#endif
  } else {
    const hn::RebindToUnsigned<decltype(d_to)> d_truncated;
    hn::StoreU(hn::BitCast(d_to, hn::TruncateTo(d_truncated, moved)), d_to, to);
  }
}

/// Narrows whole vectors, so both arrays must be padded.
template <class From, class To>
HWY_INLINE void narrow_padded(const From* from, std::size_t size, std::uint64_t lowest, To* to) {
  constexpr std::size_t kStep = HWY_LANES(From);
  for (std::size_t i = 0; i < size; i += kStep) narrow_vector(from + i, lowest, to + i);
}

/// Narrows without touching memory past either array.
template <class From, class To>
void narrow_exactly(const From* from, std::size_t size, std::uint64_t lowest, To* to) {
  constexpr std::size_t kStep = HWY_LANES(From);
  if (size >= kStep) {
    const std::size_t last = size - kStep;
    narrow_padded(from, last, lowest, to);
    narrow_vector(from + last, lowest, to + last);
    return;
  }
  for (std::size_t i = 0; i < size; ++i) {
    write_at(to, i, lane_at<To>(static_cast<std::uint64_t>(read_at<From>(from, i)) - lowest));
  }
}

/// `narrow_exactly` to lanes of 2, 4 or 8 bytes, no wider than `From`.
template <class From>
HWY_NOINLINE void narrow_to_width(const From* from, std::size_t size, std::uint64_t lowest,
                                  std::byte* to, std::size_t lane_bytes) {
  if (lane_bytes == sizeof(From)) {
    narrow_exactly(from, size, lowest, reinterpret_cast<From*>(to));
  } else if (lane_bytes == 2) {
    narrow_exactly(from, size, lowest, reinterpret_cast<std::int16_t*>(to));
  } else if constexpr (sizeof(From) > 4) {
    narrow_exactly(from, size, lowest, reinterpret_cast<std::int32_t*>(to));
  }
}

/// The sum of all bytes of each 64-bit lane. Small counts add up this way whatever their width.
template <class Vector>
HWY_INLINE auto byte_sums(Vector counts) {
  return hn::SumsOf8(hn::BitCast(hn::Repartition<std::uint8_t, hn::DFromV<Vector>>(), counts));
}

template <class Vector>
HWY_INLINE std::uint64_t sum_of_lanes(Vector sums) {
  return hn::GetLane(hn::SumOfLanes(hn::DFromV<Vector>(), sums));
}

}  // namespace referee::inversions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
