#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "rules/budget.hpp"

namespace referee::search {

/// Divides heaps into rare and common by their values, so that splitting a heap into two common
/// ones always gives a value that would make it rare.
struct RarityMask {
  std::uint32_t value_bits = 0;
  /// Whether the classes change places on even heaps, and on odd ones.
  std::array<bool, 2> swapped{};

  [[nodiscard]] bool is_common(std::uint64_t heap, std::uint32_t value) const {
    return (__builtin_parity(value & value_bits) != 0) != swapped[heap % 2];
  }

  friend bool operator==(const RarityMask&, const RarityMask&) = default;
};

/// How many even heaps, and how many odd ones, have some value.
using HeapsByParity = std::array<std::uint64_t, 2>;

/// The mask that leaves the fewest heaps rare, or nothing if each leaves too many to be of use.
/// `census` is indexed by value, and its size is a power of two. `splitting_parity` is that of all
/// the amounts after which a heap may be split, if they share one. O(v log v) for v values.
[[nodiscard]] std::optional<RarityMask> choose_mask(std::span<const HeapsByParity> census,
                                                    std::optional<std::uint64_t> splitting_parity,
                                                    rules::Budget& budget);

}  // namespace referee::search
