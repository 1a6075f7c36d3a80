#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace referee {

/// Who wins from a position of the multiplication game, and how.
struct MultiplicationResult {
  bool mover_wins = false;
  int winning_multiplier = 0;  ///< 0 unless the player to move wins

  friend bool operator==(const MultiplicationResult&, const MultiplicationResult&) = default;
};

/// The players in turn multiply a product by any of 2..9, and whoever first brings it to `target`
/// or more wins. The product starts at 1, and the opener always gets a move, so the opener wins
/// when the target is 1.
/// Throws std::invalid_argument unless both numbers are at least 1. O(1) time.
[[nodiscard]] MultiplicationResult solve_multiplication_game(std::int64_t target,
                                                             std::int64_t product = 1);

/// The same for numbers of any size, in the time of a few multiplications of them.
[[nodiscard]] MultiplicationResult solve_multiplication_game(const mpz_class& target,
                                                             const mpz_class& product = 1);

}  // namespace referee
