#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "search/periodic/heap_sequence.hpp"
#include "search/periodic/periodic_sequence.hpp"

namespace referee::search {

/// The amounts of a subtraction game, as ascending ranges that neither overlap nor touch.
class SubtractionSet {
 public:
  explicit SubtractionSet(std::vector<Amounts> amounts);

  [[nodiscard]] const std::vector<Amounts>& ranges() const { return ranges_; }

  /// What a repeat in the first `size` values would prove, if there is room for one.
  [[nodiscard]] std::optional<PeriodTheorem> theorem(std::uint64_t size) const;

 private:
  std::vector<Amounts> ranges_;
};

}  // namespace referee::search
