#pragma once

#include <gtest/gtest.h>

#include <cstdint>
#include <ostream>
#include <vector>

#include "rules/budget.hpp"
#include "search/periodic/heap_sequence.hpp"

namespace referee::search {

inline std::ostream& operator<<(std::ostream& out, const Period& period) {
  return out << "period " << period.period << " from " << period.preperiod;
}

using HeapValues = std::vector<std::uint32_t>;

inline void expect_values(HeapSequence& sequence, const HeapValues& expected) {
  for (std::size_t heap = 0; heap < expected.size(); ++heap) {
    if (sequence.value(heap) != expected[heap]) {
      FAIL() << "heap " << heap << " has " << sequence.value(heap) << ", not " << expected[heap];
    }
  }
}

/// Checks that the values have this period, and neither a shorter one nor an earlier start.
inline void expect_least_period(const Period& claimed, const HeapValues& values) {
  const auto repeats = [&](std::uint64_t period, std::uint64_t from) {
    for (std::uint64_t heap = from; heap + period < values.size(); ++heap) {
      if (values[heap] != values[heap + period]) return false;
    }
    return true;
  };
  const auto [period, preperiod] = claimed;
  ASSERT_LE(preperiod + period, values.size());
  EXPECT_TRUE(repeats(period, preperiod));
  EXPECT_TRUE(preperiod == 0 || !repeats(period, preperiod - 1));
  for (std::uint64_t shorter = 1; shorter < period; ++shorter) {
    if (period % shorter != 0) continue;
    EXPECT_FALSE(repeats(shorter, preperiod)) << shorter;
  }
}

/// Repeats the work, a few steps at a time, until it ends. Returns how often it was stopped.
template <class Work>
int finish_in_rations(rules::Budget& budget, std::uint64_t steps, Work work) {
  for (int stops = 0;; ++stops) {
    try {
      const rules::Budget::Ration ration(budget, steps);
      work();
      return stops;
    } catch (const rules::OutOfBudget&) {
      if (budget.seconds_spent() > budget.limits().seconds) throw;
    }
  }
}

}  // namespace referee::search
