#pragma once

#include <string>
#include <vector>

#include "search/engine.hpp"

// Positions as a statement would show them: a word bare, a list as its items, a board row by row.
namespace referee::problems {

/// On one line, such as "3 1 2", "ab / ba" or "a = 1 2; last = 0". Numbers alone are as in the
/// rules.
[[nodiscard]] std::string shown(search::Engine& engine, rules::Part part);
[[nodiscard]] std::string shown(search::Engine& engine, const rules::Sum& sum);

/// Whether shown() gives a few words at most, or one part.
[[nodiscard]] bool is_short(search::Engine& engine, const rules::Sum& sum);
/// As shown(), but cut short, or just the number of parts.
[[nodiscard]] std::string mentioned(search::Engine& engine, const rules::Sum& sum);
/// Cut to a length that a sentence can hold.
[[nodiscard]] std::string quotation(const std::string& words);

/// What the part becomes; in a sum, after the part and an arrow.
[[nodiscard]] std::string result_text(search::Engine& engine, const search::Position& position,
                                      const search::Move& move);
/// The same with its score, and whether the mover goes again.
[[nodiscard]] std::string move_text(search::Engine& engine, const search::Position& position,
                                    const search::Move& move);

/// A position with each row of a board on a line of its own. Empty unless it is one part with a
/// board.
[[nodiscard]] std::vector<std::string> board_lines(search::Engine& engine, const rules::Sum& sum);

}  // namespace referee::problems
