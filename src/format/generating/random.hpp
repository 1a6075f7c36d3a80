#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <utility>
#include <vector>

#include "text/int128.hpp"

namespace referee::format {

/// SplitMix64 with draws in integer arithmetic. The standard library's distributions and shuffle
/// differ between platforms, and so does the order of a call's arguments: draw once in a statement.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  [[nodiscard]] std::uint64_t bits();
  /// Uniform, with both ends included.
  [[nodiscard]] Int128 between(Int128 low, Int128 high);
  /// In 0..most, with every bit length as likely as any other.
  [[nodiscard]] Int128 of_any_size(Int128 most);
  [[nodiscard]] std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(between(0, count - 1));
  }
  [[nodiscard]] bool one_in(std::size_t count) { return below(count) == 0; }

  template <class Range>
  [[nodiscard]] auto pick(const Range& items) {
    return std::data(items)[below(std::size(items))];
  }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left)
      std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace referee::format
