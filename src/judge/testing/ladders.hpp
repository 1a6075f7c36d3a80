#pragma once

#include "judge/suite.hpp"

// Tests that go to the limits, however far exact answers do.
namespace referee::judge {

/// Large and hard cases, up to the judge's limits.
[[nodiscard]] std::vector<Test> tests_at_limits(Oracle& oracle, std::uint64_t seed);

/// As aimed_tests(), for an oracle that answers any case at once.
[[nodiscard]] std::vector<Test> aimed_at_limits(Oracle& oracle, std::uint64_t seed);

/// In each, a later test is likely to take a slow program longer. The first starts at the smallest
/// cases and grows in all ways; the others grow only in their lengths or only in their values.
[[nodiscard]] std::vector<std::vector<Test>> ladders_of_tests(Oracle& oracle, std::uint64_t seed);

}  // namespace referee::judge
