#pragma once

#include "patterns/proof/lists/summary.hpp"

namespace referee::patterns {

/// The neighbouring cells that a move may look at, as far as the word has them. Places count from
/// the one that the move chooses, or else from the word's start or its end.
struct Window {
  rules::Expr chosen;  ///< the variable for that place, or null
  Int128 first = 0;
  Int128 size = 0;
  bool is_at_start = false;
  bool is_at_end = false;
  std::vector<Int128> touches;
  rules::Interval removed{1, 0};  ///< the segment

  [[nodiscard]] std::optional<std::size_t> cell_of(Int128 place) const {
    return place >= first && place < first + size ? std::optional<std::size_t>(place - first)
                                                  : std::nullopt;
  }
};

/// One for each way in which the word's ends may cut it short. Throws Inexpressible unless the move
/// has such a window.
[[nodiscard]] std::vector<Window> windows_of(const ListMove& move, const SummarisedList& list);

/// What the window holds after the move; nothing if that changes a cell outside the word.
[[nodiscard]] std::optional<std::vector<rules::Expr>> letters_after(
    const ListMove& move, const Window& window, std::vector<rules::Expr> letters);

}  // namespace referee::patterns
