#pragma once

#include "patterns/finding.hpp"
#include "patterns/point.hpp"
#include "patterns/synthesis/task.hpp"

namespace referee::patterns {

/// How to win, as in "take n % 4", if one short term gives a winning move on all the examples.
/// Otherwise empty. The task is that of the examples. Throws OutOfBudget.
[[nodiscard]] std::string short_strategy(const Finding& finding,
                                         const std::vector<Sample>& examples,
                                         const synthesis::Task& task, rules::Budget& budget);

}  // namespace referee::patterns
