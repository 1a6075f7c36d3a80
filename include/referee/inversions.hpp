#pragma once

#include <cstdint>
#include <span>

namespace referee {

/// Counts the pairs i < j with keys[i] > keys[j]. Equal keys are not inversions.
/// O(n log n) time in the worst case, O(n) extra memory.
///
/// The overloads cover the signed and unsigned integers of 32 and 64 bits under all their names.
[[nodiscard]] std::uint64_t count_inversions(std::span<const int> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const unsigned> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const long> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const unsigned long> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const long long> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const unsigned long long> keys);

}  // namespace referee
