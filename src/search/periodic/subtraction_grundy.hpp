#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "rules/budget.hpp"
#include "search/periodic/subtraction_set.hpp"
#include "search/periodic/value_counts.hpp"

namespace referee::search {

/// The Grundy values of a subtraction game. A heap costs a few steps for each range it reaches.
class SubtractionGrundyTable {
 public:
  static constexpr std::uint64_t kSearchesPerDoubling = 4;

  SubtractionGrundyTable(SubtractionSet set, rules::Budget& budget);

  void grow();
  [[nodiscard]] std::uint64_t size() const { return values_.size(); }
  [[nodiscard]] std::uint32_t operator[](std::uint64_t heap) const { return values_[heap]; }
  [[nodiscard]] static bool can_certify() { return true; }
  [[nodiscard]] std::optional<PeriodTheorem> theorem() const { return set_.theorem(size()); }

 private:
  SubtractionSet set_;
  rules::Budget& budget_;
  /// Short ranges are cheaper to look at afresh for each heap than to slide.
  std::vector<std::uint64_t> single_amounts_;
  std::vector<Amounts> wide_ranges_;
  std::vector<std::uint32_t> values_;
  std::uint32_t largest_ = 0;
  /// For each value, the last heap that reached it by a single amount, plus 1.
  std::vector<std::uint64_t> last_reached_;
  /// The values that the wide ranges reach from the last heap.
  ValueCounts in_ranges_;
};

}  // namespace referee::search
