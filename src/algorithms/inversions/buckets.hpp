#pragma once

#include <vector>

#include "algorithms/inversions/keys.hpp"

namespace referee::inversions {

/// Cuts the distances 0..range.span into ascending buckets that hold similar shares of the keys,
/// going by a sample. A misleading sample costs balance between threads, never correctness.
std::vector<KeyRange> choose_buckets(KeyView keys, KeyRange range);

}  // namespace referee::inversions
