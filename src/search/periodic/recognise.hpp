#pragma once

#include <optional>
#include <vector>

#include "rules/moves.hpp"
#include "search/periodic/heap_sequence.hpp"

// Both give an answer only if it holds for every heap size, under the constants that the generator
// is bound to. Neither looks at `misere`.
namespace referee::search {

/// The amounts, if every move takes an amount that does not depend on the heap.
[[nodiscard]] std::optional<std::vector<Amounts>> recognise_subtraction(
    rules::MoveGenerator& generator);

/// The code, if the moves are exactly those of a take-and-break game.
[[nodiscard]] std::optional<OctalCode> recognise_octal(rules::MoveGenerator& generator);

/// One state variable, the same moves for both players, and no endings.
[[nodiscard]] inline bool is_heap_game(const rules::Game& game) {
  return game.state.size() == 1 && game.endings.empty() && !game.is_partizan();
}

}  // namespace referee::search
