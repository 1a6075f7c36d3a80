#pragma once

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {

/// The formula with each part that is clumsy to write replaced by a plain one that has the same
/// values on all the examples, where a short search finds one.
[[nodiscard]] Term made_plainer(const Term& formula, const Task& task, rules::Budget& budget);

}  // namespace referee::patterns::synthesis
