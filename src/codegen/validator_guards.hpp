#pragma once

#include "codegen/bounds.hpp"

namespace referee::codegen {

/// The condition under which the rules language gives the expression a value: no division by zero,
/// no bad index, and no argument outside a function's domain. The condition itself is safe to
/// evaluate. Null if the bounds show that it always holds.
[[nodiscard]] Expr has_value(const Expr& expression, const rules::Game& game, const Bounds& bounds);

}  // namespace referee::codegen
