#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/export/sample_play.hpp"
#include "judge/suite.hpp"

namespace referee::judge::exporting {

/// The problem's own examples, in the judge's layout, or else small cases of the suite with varied
/// answers and some moves of play. A warning is added for each example that is changed, left out or
/// not confirmed.
[[nodiscard]] std::vector<TestFile> choose_samples(const Oracle& oracle,
                                                   std::span<const Test> tests,
                                                   SamplePlayer& player,
                                                   std::vector<std::string>& warnings);

}  // namespace referee::judge::exporting
