#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "format/case.hpp"
#include "format/input_format.hpp"

namespace referee::problems {

/// Every integer that 64 bits can hold, signed or not.
inline constexpr format::Domain kAny64Bits{.low = INT64_MIN, .high = UINT64_MAX};

/// Signed keys in the same order as the list's values: the values themselves where they fit, and
/// otherwise their ranks, which are put in `storage`.
[[nodiscard]] std::span<const std::int64_t> ordered_keys(const format::IntegerList& list,
                                                         std::vector<std::int64_t>& storage);

}  // namespace referee::problems
