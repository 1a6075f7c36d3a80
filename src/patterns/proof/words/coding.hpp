#pragma once

#include "patterns/proof/lists/summary.hpp"

namespace referee::patterns {

/// A game of one word over a few letters, as a game of a number: a 1, and then a digit for each
/// letter.
struct WordCoding {
  rules::Game game;
  std::vector<Int128> letters;  ///< by digit
  std::vector<Int128> letters_read;
  bool is_reversed = false;  ///< the last letter is the highest digit
};

/// Nothing unless each move reads and rewrites only a few neighbouring letters, at an end of the
/// word or anywhere, and the letters can be ordered so that no move raises the number.
[[nodiscard]] std::optional<WordCoding> coding_of(const Summary& summary, rules::Budget& budget);

}  // namespace referee::patterns
