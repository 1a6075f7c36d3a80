#pragma once

#include <memory>

#include "format/input_format.hpp"
#include "rules/game.hpp"

namespace referee::rules {

/// The format that a game's `read`, `cases` and `total` lines declare. Its fields are the game's
/// inputs, in order.
[[nodiscard]] format::InputFormat input_format_of(const std::shared_ptr<const Game>& game);

}  // namespace referee::rules
