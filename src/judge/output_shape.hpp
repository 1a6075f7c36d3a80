#pragma once

#include <string>
#include <vector>

#include "rules/game.hpp"

namespace referee::judge {

/// One item of a case's output: one of these texts, or any integer if there are none.
using ItemShape = std::vector<std::string>;

/// What the output of every case consists of, whatever the answers are. Empty if that varies.
[[nodiscard]] std::vector<ItemShape> output_shape(const rules::Game& game);

}  // namespace referee::judge
