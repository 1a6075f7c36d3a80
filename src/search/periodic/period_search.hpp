#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "rules/budget.hpp"
#include "search/periodic/heap_sequence.hpp"

namespace referee::search {

/// Finds the least shift at which the last values of a table also stood earlier, and how far back
/// that agreement runs. A rolling hash proposes shifts and the values themselves decide.
/// Linear time and constant memory.
class PeriodSearch {
 public:
  /// Requires window >= 1 and window + last_shift <= size.
  PeriodSearch(std::uint64_t size, std::uint64_t window, std::uint64_t last_shift)
      : size_(size), window_(window), last_shift_(last_shift) {}

  /// After OutOfBudget, another call carries on from where this one was.
  template <class ValueAt>
  [[nodiscard]] std::optional<Period> run(ValueAt value_at, rules::Budget& budget) {
    while (hashed_ < window_) budget.spend(hash_window(value_at));
    for (;;) {
      if (!comparing_) {
        if (shift_ == last_shift_) return std::nullopt;
        budget.spend(slide(value_at));
      } else if (const std::uint64_t compared = compare(value_at); compared > 0) {
        budget.spend(compared);
      } else if (agreeing_ >= window_) {
        return Period{.period = shift_, .preperiod = size_ - shift_ - agreeing_};
      } else {
        comparing_ = false;
      }
    }
  }

 private:
  static constexpr std::uint64_t kBase = 0x9E37'79B9'7F4A'7C15;
  static constexpr std::uint64_t kStretch = 4096;

  // Each of these does at most one stretch of work, and returns how much it did.

  template <class ValueAt>
  std::uint64_t hash_window(ValueAt value_at) {
    const std::uint64_t count = std::min(kStretch, window_ - hashed_);
    const std::uint64_t last = size_ - 1 - hashed_;
    std::uint64_t hash = window_hash_;
    std::uint64_t weight = leaving_weight_;
    for (std::uint64_t step = 0; step < count; ++step) {
      hash = hash * kBase + value_at(last - step);
      weight *= kBase;
    }
    window_hash_ = shifted_hash_ = hash;
    leaving_weight_ = weight;
    hashed_ += count;
    return count;
  }

  template <class ValueAt>
  std::uint64_t slide(ValueAt value_at) {
    const std::uint64_t most = std::min(kStretch, last_shift_ - shift_);
    const std::uint64_t last = size_ - 1 - shift_;
    std::uint64_t hash = shifted_hash_;
    std::uint64_t count = 0;
    do {
      const std::uint64_t leaving = last - count++;
      hash = hash * kBase + (value_at(leaving - window_) - leaving_weight_ * value_at(leaving));
    } while (count < most && hash != window_hash_);
    shifted_hash_ = hash;
    shift_ += count;
    comparing_ = hash == window_hash_;
    agreeing_ = 0;
    return count;
  }

  template <class ValueAt>
  std::uint64_t compare(ValueAt value_at) {
    const std::uint64_t most = std::min(kStretch, size_ - shift_ - agreeing_);
    const std::uint64_t last = size_ - 1 - agreeing_;
    std::uint64_t count = 0;
    while (count < most && value_at(last - count) == value_at(last - count - shift_)) ++count;
    agreeing_ += count;
    return count;
  }

  std::uint64_t size_;
  std::uint64_t window_;
  std::uint64_t last_shift_;
  std::uint64_t hashed_ = 0;
  std::uint64_t window_hash_ = 0;
  std::uint64_t shifted_hash_ = 0;
  std::uint64_t leaving_weight_ = 1;
  std::uint64_t shift_ = 0;
  std::uint64_t agreeing_ = 0;
  bool comparing_ = false;
};

}  // namespace referee::search
