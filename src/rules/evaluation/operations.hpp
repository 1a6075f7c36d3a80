#pragma once

#include "rules/evaluator.hpp"

namespace referee::rules {

using Operation = Int128 (*)(const Code&, Evaluator&);

/// The function that evaluates an operator. Null for leaves, sets and positions.
[[nodiscard]] Operation operation_for(Op op);

}  // namespace referee::rules
