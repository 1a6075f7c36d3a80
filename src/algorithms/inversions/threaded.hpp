#pragma once

#include <cstdint>

#include "algorithms/inversions/kernels.hpp"
#include "algorithms/inversions/keys.hpp"

namespace referee::inversions {

KeyRange find_range_threaded(const Kernels& kernels, KeyView keys);

/// Counts a large input in pieces that fit in a core's cache.
std::uint64_t count_threaded(const Kernels& kernels, KeyView keys, KeyRange range);

}  // namespace referee::inversions
