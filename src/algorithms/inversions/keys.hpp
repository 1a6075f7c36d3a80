#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <type_traits>

namespace referee::inversions {

/// Integers of 2, 4 or 8 bytes, without their C++ type. They are read only by memcpy and by vector
/// loads, so `long` and `long long` share one kernel without breaking the aliasing rules.
struct KeyView {
  const std::byte* data = nullptr;
  std::size_t size = 0;
  std::size_t key_bytes = 0;
  bool is_signed = true;

  template <class Key>
  static KeyView of(std::span<const Key> keys) {
    return {std::as_bytes(keys).data(), keys.size(), sizeof(Key), std::is_signed_v<Key>};
  }

  [[nodiscard]] std::span<const std::byte> bytes() const { return {data, size * key_bytes}; }

  [[nodiscard]] KeyView slice(std::size_t first, std::size_t count) const {
    return {data + first * key_bytes, count, key_bytes, is_signed};
  }
};

/// The values from `lowest` to `lowest + span`. A negative `lowest` is held modulo 2^64.
struct KeyRange {
  std::uint64_t lowest = 0;
  std::uint64_t span = 0;
};

/// The kernels work on lanes: signed integers, as narrow as the range allows, that hold a key's
/// distance from the lowest key, counted up from the type's minimum. (Before AVX-512, x86 compares
/// only signed integers.)
template <class Lane>
constexpr Lane lane_at(std::uint64_t distance) {
  return static_cast<Lane>(distance + static_cast<std::uint64_t>(std::numeric_limits<Lane>::min()));
}

template <class Lane>
constexpr bool fits_in(std::uint64_t span) {
  return span <= std::numeric_limits<std::make_unsigned_t<Lane>>::max();
}

/// Calls `action` with a zero of the signed type that is 2, 4 or 8 bytes wide.
template <class Action>
auto with_lane_type(std::size_t bytes, Action action) {
  if (bytes == 2) return action(std::int16_t{});
  if (bytes == 4) return action(std::int32_t{});
  return action(std::int64_t{});
}

/// Reads memory that may have been written as another type.
template <class Value>
Value read_at(const void* values, std::size_t index) {
  Value value;
  std::memcpy(&value, static_cast<const std::byte*>(values) + index * sizeof value, sizeof value);
  return value;
}

/// Writes memory that may later be read as another type.
template <class Value>
void write_at(void* values, std::size_t index, Value value) {
  std::memcpy(static_cast<std::byte*>(values) + index * sizeof value, &value, sizeof value);
}

/// n (n - 1) / 2, halving the even factor first so that nothing overflows on the way.
constexpr std::uint64_t pairs_among(std::uint64_t n) {
  return n / 2 * ((n - 1) | 1);
}

}  // namespace referee::inversions
