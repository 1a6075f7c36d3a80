// The stable split around a pivot, which counts the inversions that it undoes. Included once for
// each instruction set.

#if defined(REFEREE_INVERSIONS_SPLIT) == defined(HWY_TARGET_TOGGLE)
#ifdef REFEREE_INVERSIONS_SPLIT
#undef REFEREE_INVERSIONS_SPLIT
#else
#define REFEREE_INVERSIONS_SPLIT
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "algorithms/inversions/lanes-inl.hpp"
#include "algorithms/inversions/shuffle_table.hpp"

HWY_BEFORE_NAMESPACE();
namespace referee::inversions::HWY_NAMESPACE {

struct Split {
  std::size_t low_size = 0;
  std::uint64_t inversions = 0;
};

// Each instruction set has a Splitter, which takes one vector at a time. It writes the lanes up to
// the pivot at `low` and the others at `high`, each followed by rubbish to a vector's length, and
// returns how many were low. Lanes from `valid` on count as high, which keeps them out of the way.
// Over all calls it sums the low lanes' positions within their vectors.

#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL

inline constexpr std::size_t kNarrowestSplitBytes = HWY_TARGET == HWY_AVX3_DL ? 1 : 4;

template <class Lane>
class Splitter {
 public:
  static constexpr std::size_t kLanes = HWY_LANES(Lane);

  HWY_INLINE explicit Splitter(Lane pivot)
      : lowest_high_(hn::Set(Tag(), static_cast<Lane>(pivot + 1))),
        positions_(hn::Iota(Tag(), 0)),
        position_sums_(hn::Zero(SumTag())) {}

  HWY_INLINE std::size_t split(const Lane* from, std::size_t valid, Lane* low, Lane* high) {
    const Tag d;
    const auto lanes = hn::LoadU(d, from);
    auto is_low = hn::Lt(lanes, lowest_high_);
    if (valid < kLanes) is_low = hn::And(is_low, hn::FirstN(d, valid));
    hn::StoreU(compress(lanes, is_low), d, low);
    hn::StoreU(compress(lanes, hn::Not(is_low)), d, high);
    position_sums_ = hn::Add(position_sums_, byte_sums(hn::IfThenElseZero(is_low, positions_)));
    return hn::CountTrue(d, is_low);
  }

  [[nodiscard]] HWY_INLINE std::uint64_t position_sum() const {
    return sum_of_lanes(position_sums_);
  }

 private:
  using Tag = hn::ScalableTag<Lane>;
  using SumTag = hn::ScalableTag<std::uint64_t>;

  // Not Highway's Compress. That zeroes the other lanes, and on Zen 4 the zeroing form waits for
  // its register's old value; for 64-bit lanes it uses a table that g++ copies at every call.
  static HWY_INLINE hn::Vec<Tag> compress(hn::Vec<Tag> lanes, hn::Mask<Tag> keep) {
    const __m512i raw = lanes.raw;
#if HWY_TARGET == HWY_AVX3_DL
    if constexpr (sizeof(Lane) == 1) return {_mm512_mask_compress_epi8(raw, keep.raw, raw)};
    if constexpr (sizeof(Lane) == 2) return {_mm512_mask_compress_epi16(raw, keep.raw, raw)};
#endif
    if constexpr (sizeof(Lane) == 4) return {_mm512_mask_compress_epi32(raw, keep.raw, raw)};
    if constexpr (sizeof(Lane) == 8) return {_mm512_mask_compress_epi64(raw, keep.raw, raw)};
  }

  hn::Vec<Tag> lowest_high_;
  hn::Vec<Tag> positions_;
  hn::Vec<SumTag> position_sums_;
};

#elif HWY_TARGET == HWY_SCALAR || HWY_TARGET == HWY_EMU128

inline constexpr std::size_t kNarrowestSplitBytes = 4;

template <class Lane>
class Splitter {
 public:
  static constexpr std::size_t kLanes = 1;

  explicit Splitter(Lane pivot) : pivot_(pivot) {}

  HWY_INLINE std::size_t split(const Lane* from, std::size_t /*valid*/, Lane* low, Lane* high) {
    const auto lane = read_at<Lane>(from, 0);
    write_at(low, 0, lane);
    write_at(high, 0, lane);
    return lane <= pivot_ ? 1 : 0;
  }

  [[nodiscard]] std::uint64_t position_sum() const { return 0; }

 private:
  Lane pivot_;
};

#else

inline constexpr std::size_t kNarrowestSplitBytes = 2;

template <class Lane>
class Splitter {
 public:
  // More lanes would need a table too large for the first-level cache.
  static constexpr std::size_t kLanes = HWY_MIN(HWY_LANES(Lane), 8);

  HWY_INLINE explicit Splitter(Lane pivot) : pivot_(hn::Set(Tag(), pivot)) {}

  HWY_INLINE std::size_t split(const Lane* from, std::size_t valid, Lane* low, Lane* high) {
    const Tag d;
    const auto lanes = hn::LoadU(d, from);
    std::uint8_t bits[8];
    hn::StoreMaskBits(d, hn::Gt(lanes, pivot_), bits);
    std::size_t high_lanes = bits[0];
    if (valid < kLanes) high_lanes |= kAllLanes >> valid << valid;
    hn::StoreU(shuffle(lanes, table().low_first[high_lanes]), d, low);
    hn::StoreU(shuffle(lanes, table().low_first[high_lanes ^ kAllLanes]), d, high);
    position_sum_ += table().low_position_sum[high_lanes];
    return table().low_count[high_lanes];
  }

  [[nodiscard]] std::uint64_t position_sum() const { return position_sum_; }

 private:
  using Tag = hn::CappedTag<Lane, kLanes>;
  // Bytes can be shuffled only within 128 bits.
  static constexpr bool kShufflesBytes = kLanes * sizeof(Lane) <= 16;
  using Index = std::conditional_t<kShufflesBytes, std::uint8_t, std::int32_t>;
  static constexpr std::size_t kAllLanes = (1U << kLanes) - 1;

  static constexpr const auto& table() {
    return kShuffleTable<Index, kLanes, sizeof(Lane) / sizeof(Index)>;
  }

  static HWY_INLINE hn::Vec<Tag> shuffle(hn::Vec<Tag> lanes, const Index* order) {
    const hn::Repartition<Index, Tag> d;
    const auto parts = hn::BitCast(d, lanes);
    if constexpr (kShufflesBytes) {
      return hn::BitCast(Tag(), hn::TableLookupBytes(parts, hn::Load(d, order)));
    } else {
      return hn::BitCast(Tag(), hn::TableLookupLanes(parts, hn::SetTableIndices(d, order)));
    }
  }

  hn::Vec<Tag> pivot_;
  std::uint64_t position_sum_ = 0;
};

#endif

/// Moves the lanes up to `pivot` to the front, and the others to `high`, both in their old order.
/// Both arrays must be padded, and `pivot` must be below the type's maximum.
///
/// A low lane passes exactly the high lanes that stood before it. So the inversions between the
/// two sides are the low lanes' old indices, summed, less the sum of their new ones.
template <class Lane>
HWY_INLINE Split split(Lane* lanes, std::size_t size, Lane pivot, Lane* high) {
  constexpr std::size_t kLanes = Splitter<Lane>::kLanes;
  Splitter<Lane> splitter(pivot);
  std::size_t low_size = 0;
  // Each low lane adds the number of vectors from its own to the last, which saves multiplying.
  std::uint64_t vectors_to_end = 0;
  std::size_t i = 0;
#pragma GCC unroll 2
  for (; i + kLanes <= size; i += kLanes) {
    low_size += splitter.split(lanes + i, kLanes, lanes + low_size, high + (i - low_size));
    vectors_to_end += low_size;
  }
  if (i < size) {
    low_size += splitter.split(lanes + i, size - i, lanes + low_size, high + (i - low_size));
    vectors_to_end += low_size;
    i += kLanes;
  }
  // The terms may wrap around, but the result fits.
  const std::uint64_t old_indices =
      std::uint64_t{low_size} * i - vectors_to_end * kLanes + splitter.position_sum();
  return {low_size, old_indices - pairs_among(low_size)};
}

}  // namespace referee::inversions::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
