#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "patterns/guess/table.hpp"

namespace referee::patterns {

/// Anything longer is a table written out, not a formula.
inline constexpr std::size_t kLongestFormula = 200;

/// In the rules language.
struct Guess {
  std::string formula;
  std::string invariant;  ///< empty unless a family gave one
};

/// A short formula that fits every row, with case splits nested no deeper than `splits`.
[[nodiscard]] std::optional<Guess> guess_formula(Table& table, int splits);

}  // namespace referee::patterns
