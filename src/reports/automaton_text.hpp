#pragma once

#include <string>

#include "patterns/finding.hpp"

// For a finding whose formula runs an automaton.
namespace referee::reports {

/// A sentence that says what it reads and what it tells.
[[nodiscard]] std::string automaton_summary(const patterns::Finding& finding);

/// That, and a line of arrows for each state.
[[nodiscard]] std::string automaton_text(const patterns::Finding& finding);

}  // namespace referee::reports
