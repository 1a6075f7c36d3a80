#pragma once

#include <string>

#include "judge/export/formulas.hpp"

namespace referee::judge::exporting {

/// What a player may do in a turn.
[[nodiscard]] std::string moves_text(Formulas& formulas);

}  // namespace referee::judge::exporting
