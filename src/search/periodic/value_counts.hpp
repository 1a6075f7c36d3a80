#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "rules/budget.hpp"

namespace referee::search {

/// A multiset of Grundy values that finds the next absent one in a few steps, however many it has.
class ValueCounts {
 public:
  /// Allows the values below `bound`. A query needs an absent one among them.
  void widen(std::size_t bound, rules::Budget& budget) {
    if (bound <= counts_.size()) return;
    budget.make_room(counts_, bound - counts_.size());
    counts_.resize(bound);
    for (std::vector<std::uint64_t>& level : full_) {
      bound = bound / 64 + 1;
      level.resize(bound);
    }
  }

  void insert(std::uint32_t value) {
    if (counts_[value]++ != 0) return;
    for (std::vector<std::uint64_t>& level : full_) {
      level[value / 64] |= bit(value);
      if (level[value / 64] != UINT64_MAX) return;
      value /= 64;
    }
  }

  void erase(std::uint32_t value) {
    if (--counts_[value] != 0) return;
    for (std::vector<std::uint64_t>& level : full_) {
      const bool was_full = level[value / 64] == UINT64_MAX;
      level[value / 64] &= ~bit(value);
      if (!was_full) return;
      value /= 64;
    }
  }

  [[nodiscard]] std::uint32_t first_absent_from(std::uint32_t value) const {
    if (counts_[value] == 0) return value;
    for (std::size_t level = 0;; ++level) {
      const std::uint64_t gaps = ~full_[level][value / 64] >> value % 64;
      if (gaps != 0) {
        value += std::countr_zero(gaps);
        while (level-- > 0) value = value * 64 + std::countr_one(full_[level][value]);
        return value;
      }
      value = value / 64 + 1;
    }
  }

 private:
  static std::uint64_t bit(std::uint32_t index) { return std::uint64_t{1} << index % 64; }

  std::vector<std::uint32_t> counts_;
  /// Level 0 has a bit for each value present, and each level above for each full word below it.
  std::array<std::vector<std::uint64_t>, 6> full_;
};

}  // namespace referee::search
