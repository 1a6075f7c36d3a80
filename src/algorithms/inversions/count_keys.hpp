#pragma once

#include <cstddef>
#include <cstdint>

#include "algorithms/inversions/kernels.hpp"
#include "algorithms/inversions/keys.hpp"

namespace referee::inversions {

/// The most keys whose pairs can be counted in 64 bits.
inline constexpr std::uint64_t kMaxKeys = 6'074'001'000;

/// From this size on, keys outgrow a core's cache and are worth starting threads for.
inline constexpr std::size_t kMinKeysForBuckets = std::size_t{1} << 18;

/// Throws std::length_error above `kMaxKeys`.
void require_countable(std::size_t size);

/// The exact range of at least one key.
KeyRange range_of(const Kernels& kernels, KeyView keys);

/// The memory that `count_keys` needs from its caller. Large inputs get their own.
std::size_t scratch_bytes_for(const Kernels& kernels, std::size_t size, KeyRange range);

/// Counts the inversions of keys that lie in `range`. They must be at least as wide as the lanes
/// for that range.
std::uint64_t count_keys(const Kernels& kernels, KeyView keys, KeyRange range, std::byte* scratch);

}  // namespace referee::inversions
