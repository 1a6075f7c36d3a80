#pragma once

#include <span>
#include <string>

#include "rules/game.hpp"

namespace referee::rules {

/// The expression in the rules language, with no more brackets than a reader needs.
[[nodiscard]] std::string to_text(const Expr& expression, const Game& game);

/// "5", or "(3, 4)".
[[nodiscard]] std::string part_text(std::span<const Int128> part);

}  // namespace referee::rules
