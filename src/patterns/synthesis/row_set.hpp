#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace referee::patterns::synthesis {

/// Some of the examples that a search works on, by their places.
struct RowSet {
  static constexpr std::size_t kWords = 8;
  static constexpr std::size_t kMost = 64 * kWords;

  std::array<std::uint64_t, kWords> words{};

  template <class Test>
  [[nodiscard]] static RowSet where(std::size_t count, const Test& test) {
    RowSet set;
    for (std::size_t first = 0; first < count; first += 64) {
      std::uint64_t word = 0;
      for (std::size_t place = std::min(count, first + 64); place-- > first;)
        word = 2 * word + (test(place) ? 1 : 0);
      set.words[first / 64] = word;
    }
    return set;
  }

  [[nodiscard]] bool has(std::size_t place) const {
    return (words[place / 64] >> place % 64 & 1) != 0;
  }
  [[nodiscard, gnu::always_inline]] int size() const {
    int count = 0;
    for (const std::uint64_t word : words) count += std::popcount(word);
    return count;
  }
  [[nodiscard]] bool is_empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words) any |= word;
    return any == 0;
  }
  [[nodiscard]] std::vector<std::size_t> places() const {
    std::vector<std::size_t> found;
    for (std::size_t index = 0; index < kWords; ++index) {
      for (std::uint64_t rest = words[index]; rest != 0; rest &= rest - 1)
        found.push_back(64 * index + static_cast<std::size_t>(std::countr_zero(rest)));
    }
    return found;
  }
  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t mixed = 0;
    for (const std::uint64_t word : words)
      mixed = (std::rotl(mixed, 23) ^ word ^ word >> 32) * 0x9E3779B97F4A7C15;
    return mixed;
  }

  friend RowSet operator&(RowSet one, const RowSet& other) {
    for (std::size_t index = 0; index < kWords; ++index) one.words[index] &= other.words[index];
    return one;
  }
  friend RowSet operator^(RowSet one, const RowSet& other) {
    for (std::size_t index = 0; index < kWords; ++index) one.words[index] ^= other.words[index];
    return one;
  }
  friend RowSet operator-(RowSet one, const RowSet& other) {
    for (std::size_t index = 0; index < kWords; ++index) one.words[index] &= ~other.words[index];
    return one;
  }
  friend bool operator==(const RowSet&, const RowSet&) = default;
};

}  // namespace referee::patterns::synthesis
