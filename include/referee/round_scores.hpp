#pragma once

#include <gmpxx.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace referee {

/// What round i, counted from 1, is worth.
enum class RoundValues {
  odd,          ///< 2i - 1 points
  consecutive,  ///< i points
};

/// The rounds first..last, both included.
struct RoundRange {
  mpz_class first;
  mpz_class last;
};

/// A game that ends with the given scores and in which Alice wins as few rounds as she can.
struct RoundSchedule {
  mpz_class rounds_played;
  mpz_class rounds_won;
  std::vector<RoundRange> won;  ///< Alice's rounds: at most three ranges, ascending and apart
};

/// The fewest rounds that Alice can have won when she ends with `alice` points and her opponent
/// with `opponent`, or nothing if no game ends so. Every round has one winner.
/// Throws std::invalid_argument on a negative score. O(1) time.
[[nodiscard]] std::optional<std::int64_t> fewest_rounds_won(std::int64_t alice,
                                                            std::int64_t opponent,
                                                            RoundValues values);

/// The same for scores of any size, with the rounds themselves. O(1) arithmetic operations.
[[nodiscard]] std::optional<RoundSchedule> schedule_rounds(const mpz_class& alice,
                                                           const mpz_class& opponent,
                                                           RoundValues values);

}  // namespace referee
