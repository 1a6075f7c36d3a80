#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "algorithms/inversions/keys.hpp"

namespace referee::inversions {

/// The widest vector. Kernels may read and write this far past the end of a working array.
inline constexpr std::size_t kPaddingBytes = 64;

/// The room that a working array takes, such that the next one starts on a cache line.
constexpr std::size_t padded_bytes(std::size_t size, std::size_t lane_bytes) {
  return (size * lane_bytes + 2 * kPaddingBytes - 1) / kPaddingBytes * kPaddingBytes;
}

/// Lanes that a kernel may overwrite, and as much room again. Both arrays are padded.
struct WorkArea {
  std::byte* lanes = nullptr;
  std::byte* spare = nullptr;
  std::size_t size = 0;
  std::size_t lane_bytes = 0;

  static constexpr std::size_t bytes_for(std::size_t size, std::size_t lane_bytes) {
    return 2 * padded_bytes(size, lane_bytes);
  }

  static WorkArea in(std::byte* memory, std::size_t size, std::size_t lane_bytes) {
    return {memory, memory + padded_bytes(size, lane_bytes), size, lane_bytes};
  }
};

/// Where `Kernels::distribute` puts a chunk's keys.
struct Distribution {
  /// Ascending ranges, as distances from the lowest key, that cover all keys.
  std::span<const KeyRange> buckets;
  /// Receives each bucket's keys in turn, as lanes counted from that bucket's lowest value.
  std::byte* out = nullptr;
  std::size_t out_lane_bytes = 0;
  /// Receives the index in `out` at which each bucket starts.
  std::uint32_t* starts = nullptr;
  /// Memory to fetch into the cache meanwhile.
  std::span<const std::byte> upcoming;
};

/// The routines that are compiled once for each instruction set.
struct Kernels {
  /// The narrowest lane, of at least two bytes, that holds `span` and that splits quickly.
  std::size_t (*lane_bytes_for)(std::uint64_t span);
  /// The exact range of at least one key.
  KeyRange (*find_range)(KeyView keys);
  /// Writes the keys as lanes, which must be no wider than they are. Needs no padding.
  void (*to_lanes)(KeyView keys, std::uint64_t lowest, std::byte* lanes, std::size_t lane_bytes);
  /// Counts the inversions among lanes whose distances lie in 0..span.
  std::uint64_t (*count)(WorkArea area, std::uint64_t span);
  /// Sorts lanes stably by bucket, and counts the inversions between different buckets.
  std::uint64_t (*distribute)(WorkArea area, const Distribution& distribution);
};

/// The kernels for the best instruction set that this processor has.
const Kernels& best_kernels();

}  // namespace referee::inversions
