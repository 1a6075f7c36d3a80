#pragma once

#include "patterns/finding.hpp"

namespace referee::patterns {

/// Formulas that someone might take from the first few lines of a table, and that a later line
/// refutes. Those that hold for longest come first.
[[nodiscard]] std::vector<Finding> hasty_guesses(const rules::Game& game, rules::Budget& budget);

}  // namespace referee::patterns
