#pragma once

#include <optional>
#include <string>

#include "problems/games/workbench.hpp"

namespace referee::problems {

struct TypedMove {
  enum class Miss { is_no_move, is_illegal, is_among_too_many };

  std::optional<search::Move> move;
  Miss miss = Miss::is_no_move;  ///< if there is none
};

/// The move that a person means by the line: as it is listed, or by its number as in `#2`.
[[nodiscard]] TypedMove read_move(Workbench& bench, const search::Position& position,
                                  const std::string& line);

}  // namespace referee::problems
