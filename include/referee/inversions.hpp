#pragma once

#include <cstdint>
#include <span>

namespace referee {

/// Counts the pairs i < j with keys[i] > keys[j]. Equal keys are not inversions.
/// O(n log n) time in the worst case, O(n) extra memory.
/// Throws std::length_error for more than 6,074,001,000 keys, whose count may not fit.
///
/// From 262,144 keys on it uses oneTBB's threads; limit them with tbb::global_control or
/// tbb::task_arena. Several threads may call it at once.
///
/// The overloads cover the signed and unsigned integers of 32 and 64 bits under all their names.
[[nodiscard]] std::uint64_t count_inversions(std::span<const int> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const unsigned> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const long> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const unsigned long> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const long long> keys);
[[nodiscard]] std::uint64_t count_inversions(std::span<const unsigned long long> keys);

}  // namespace referee
