#pragma once

#include <cstddef>
#include <cstdint>

namespace referee::inversions {

/// How to split a vector without a compress instruction, for each bit mask of its high lanes.
/// A lane is made of `kParts` units of the size that the shuffle instruction moves.
///
/// Highway's own Compress is no substitute: g++ copies its table to the stack at every call.
template <class Index, std::size_t kLanes, std::size_t kParts>
struct ShuffleTable {
  static constexpr std::size_t kMasks = std::size_t{1} << kLanes;

  alignas(64) Index low_first[kMasks][kLanes * kParts] = {};
  std::uint8_t low_count[kMasks] = {};
  std::uint8_t low_position_sum[kMasks] = {};

  constexpr ShuffleTable() {
    for (std::size_t mask = 0; mask < kMasks; ++mask) {
      for (std::size_t lane = 0; lane < kLanes; ++lane) {
        if ((mask >> lane & 1) != 0) continue;
        for (std::size_t part = 0; part < kParts; ++part) {
          low_first[mask][low_count[mask] * kParts + part] =
              static_cast<Index>(lane * kParts + part);
        }
        ++low_count[mask];
        low_position_sum[mask] = static_cast<std::uint8_t>(low_position_sum[mask] + lane);
      }
    }
  }
};

template <class Index, std::size_t kLanes, std::size_t kParts>
inline constexpr ShuffleTable<Index, kLanes, kParts> kShuffleTable;

}  // namespace referee::inversions
