// Counting a short block by comparing all its pairs. Included once for each instruction set.

#if defined(REFEREE_INVERSIONS_ALL_PAIRS) == defined(HWY_TARGET_TOGGLE)
#ifdef REFEREE_INVERSIONS_ALL_PAIRS
#undef REFEREE_INVERSIONS_ALL_PAIRS
#else
#define REFEREE_INVERSIONS_ALL_PAIRS
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>

#include "algorithms/inversions/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace referee::inversions::HWY_NAMESPACE {

#if HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

/// The most lanes for which comparing all pairs beats another split.
template <class Lane>
inline constexpr std::size_t kBlockSize = sizeof(Lane) == 8 ? 16 : (sizeof(Lane) == 1 ? 64 : 32);

template <class Narrow, class Lane>
std::uint64_t count_block(const Lane* lanes, std::size_t size, std::uint64_t lowest) {
  // Fixed lengths and narrow counters let the compiler use whatever vectors it may assume.
  constexpr std::size_t kSize = kBlockSize<Narrow>;
  Narrow block[2 * kSize];
  std::fill_n(block, 2 * kSize, std::numeric_limits<Narrow>::max());
  for (std::size_t i = 0; i < size; ++i) {
    block[i] = lane_at<Narrow>(static_cast<std::uint64_t>(read_at<Lane>(lanes, i)) - lowest);
  }
  std::uint64_t total = 0;
  if constexpr (sizeof(Narrow) == 8) {
    for (std::size_t later = 1; later < size; ++later) {
      for (std::size_t i = 0; i < later; ++i) total += block[i] > block[later] ? 1 : 0;
    }
  } else {
    Narrow counts[kSize] = {};
    for (std::size_t distance = 1; distance < size; ++distance) {
      for (std::size_t i = 0; i < kSize; ++i) {
        counts[i] = static_cast<Narrow>(counts[i] + (block[i] > block[i + distance] ? 1 : 0));
      }
    }
    for (const Narrow count : counts) total += static_cast<std::uint64_t>(count);
  }
  return total;
}

#else

/// At most 256 bits. Wider comparisons go through mask registers, which is slower, and they waste
/// more lanes on a short block.
template <class Lane>
using BlockTag = hn::CappedTag<Lane, 32 / sizeof(Lane)>;

template <class Lane>
inline constexpr std::size_t kBlockLanes = hn::MaxLanes(BlockTag<Lane>());

/// The most lanes for which comparing all pairs beats another split.
template <class Lane>
inline constexpr std::size_t kBlockSize = std::min<std::size_t>(160, 12 * kBlockLanes<Lane>);

/// -1 in the lanes where `a` is greater, and 0 in the others.
template <class Vector>
HWY_INLINE Vector minus_one_if_greater(Vector a, Vector b) {
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
  // Highway would use a mask register even at this width.
  constexpr std::size_t kBytes = sizeof(hn::TFromV<Vector>);
  if constexpr (kBytes == 1) return {_mm256_cmpgt_epi8(a.raw, b.raw)};
  if constexpr (kBytes == 2) return {_mm256_cmpgt_epi16(a.raw, b.raw)};
  if constexpr (kBytes == 4) return {_mm256_cmpgt_epi32(a.raw, b.raw)};
  if constexpr (kBytes == 8) return {_mm256_cmpgt_epi64(a.raw, b.raw)};
#else
  return hn::VecFromMask(hn::DFromV<Vector>(), hn::Gt(a, b));
#endif
}

/// A load across cache lines costs more than a comparison, so each load serves this many.
inline constexpr std::size_t kShifts = 4;

/// Compares each vector of the block, shifted back by 0..kShifts-1 lanes, with windows that start
/// 0, kShifts, 2 kShifts, ... lanes after it. Every pair meets once, and no lane needs masking.
/// The block must have `kShifts` lanes of room before it and a vector after it.
template <class Lane>
HWY_NOINLINE std::uint64_t compare_all_pairs(Lane* block, std::size_t size) {
  static_assert(kBlockSize<Lane> < 256, "counts are summed as bytes");
  const BlockTag<Lane> d;
  using Vector = hn::Vec<decltype(d)>;
  // Neither filling is part of any inversion.
  std::fill_n(block - kShifts, kShifts, std::numeric_limits<Lane>::min());
  hn::StoreU(hn::Set(d, std::numeric_limits<Lane>::max()), d, block + size);

  auto sums = byte_sums(hn::Zero(d));
  for (std::size_t first = 0; first < size; first += kBlockLanes<Lane>) {
    Vector earlier[kShifts];
#pragma GCC unroll kShifts
    for (std::size_t shift = 0; shift < kShifts; ++shift)
      earlier[shift] = hn::LoadU(d, block + first - shift);
    Vector counts = hn::Zero(d);
    for (std::size_t start = first; start < size; start += kShifts) {
      const Vector window = hn::LoadU(d, block + start);
      Vector found = minus_one_if_greater(earlier[0], window);
#pragma GCC unroll kShifts
      for (std::size_t shift = 1; shift < kShifts; ++shift) {
        found = hn::Add(found, minus_one_if_greater(earlier[shift], window));
      }
      counts = hn::Sub(counts, found);
    }
    sums = hn::Add(sums, byte_sums(counts));
  }
  return sum_of_lanes(sums);
}

/// Counts the inversions of up to `kBlockSize<Narrow>` padded lanes whose range fits in `Narrow`.
template <class Narrow, class Lane>
HWY_INLINE std::uint64_t count_block(const Lane* lanes, std::size_t size, std::uint64_t lowest) {
  constexpr std::size_t kMargin = HWY_MAX(HWY_LANES(Narrow), kShifts);
  HWY_ALIGN Narrow room[kMargin + kBlockSize<Narrow> + kMargin];
  narrow_padded(lanes, size, lowest, room + kMargin);
  return compare_all_pairs(room + kMargin, size);
}

#endif

}  // namespace referee::inversions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
