#pragma once

#include "rules/game.hpp"

namespace referee::patterns {

/// For a game that multiplies one number toward a target, and a formula that compares the target
/// with `factor * ratio ** ilog(ratio, target - 1)`: a guess at the losing bands as seen from any
/// product. Otherwise null. The game gains a slot.
[[nodiscard]] rules::Expr invariant_for_bands(const rules::Expr& formula, rules::Game& game);

}  // namespace referee::patterns
