#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/budget.hpp"
#include "search/periodic/subtraction_set.hpp"

namespace referee::search {

/// Who wins each heap of a subtraction game, at one bit a heap. A word of 64 heaps costs a few
/// steps for each range it reaches.
class SubtractionOutcomeTable {
 public:
  /// Searching a heap costs about as much as computing it.
  static constexpr std::uint64_t kSearchesPerDoubling = 1;

  SubtractionOutcomeTable(SubtractionSet set, bool misere, rules::Budget& budget);

  void grow();
  [[nodiscard]] std::uint64_t size() const { return losses_.size() * kWord; }
  [[nodiscard]] std::uint32_t operator[](std::uint64_t heap) const {
    return static_cast<std::uint32_t>(~losses_[heap / kWord] >> heap % kWord & 1);
  }
  [[nodiscard]] static bool can_certify() { return true; }
  [[nodiscard]] std::optional<PeriodTheorem> theorem() const { return set_.theorem(size()); }

 private:
  static constexpr std::uint64_t kWord = 64;

  /// Amounts of a word or more, which lead only to finished words.
  struct FarRange {
    std::uint64_t least = 0;
    std::uint64_t width = 0;
    /// The first heap too large to reach the last loss that entered this range.
    std::uint64_t wins_until = 0;
  };

  [[nodiscard]] std::uint64_t losses_behind(std::uint64_t amount) const;
  [[nodiscard]] std::uint64_t wins_by(FarRange& range) const;

  SubtractionSet set_;
  rules::Budget& budget_;
  /// In misere play, the heaps below this have no move and so are won.
  std::uint64_t stuck_wins_until_ = 0;
  /// Bit k is set where k is an amount.
  std::uint64_t near_amounts_ = 0;
  /// The heaps of the next word that a near amount wins.
  std::uint64_t carried_wins_ = 0;
  std::vector<FarRange> far_ranges_;
  std::vector<std::uint64_t> losses_;
};

}  // namespace referee::search
