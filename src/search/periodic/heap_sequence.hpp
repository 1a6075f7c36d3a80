#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "rules/budget.hpp"
#include "text/int128.hpp"

namespace referee::search {

/// value(n + period) == value(n) for every n >= preperiod. Both are the least possible.
struct Period {
  std::uint64_t period = 0;
  std::uint64_t preperiod = 0;

  friend bool operator==(const Period&, const Period&) = default;
};

/// A value for each heap size, computed in order until a theorem certifies a period.
/// After OutOfBudget it stays valid, and carries on from where it was.
class HeapSequence {
 public:
  virtual ~HeapSequence() = default;

  /// Computes only as far as the heap, or a certified period. Throws OutOfBudget.
  [[nodiscard]] virtual std::uint32_t value(Int128 heap) = 0;

  /// Computes until a period is certified. Nothing, at once, where no theorem covers the game.
  /// Throws OutOfBudget.
  [[nodiscard]] virtual std::optional<Period> find_period() = 0;

  /// The period, if it has been certified by now.
  [[nodiscard]] virtual std::optional<Period> known_period() const = 0;

  /// How many heap sizes have been computed.
  [[nodiscard]] virtual std::uint64_t computed() const = 0;
};

/// A move may take any amount in least..most.
struct Amounts {
  std::uint64_t least = 1;
  std::uint64_t most = 1;
};

enum class SubtractionValues {
  grundy,
  normal_outcome,  ///< 1 where the player to move wins and 0 elsewhere; cheaper than `grundy`
  misere_outcome,
};

/// A subtraction game. The amounts are in 1..2^62, in any order, and may overlap or be none.
[[nodiscard]] std::unique_ptr<HeapSequence> subtraction_sequence(std::vector<Amounts> amounts,
                                                                 SubtractionValues values,
                                                                 rules::Budget& budget);

// The bits of a digit: what taking that amount may leave of a heap. No heap that is left is empty.
inline constexpr std::uint8_t kLeavesNothing = 1;
inline constexpr std::uint8_t kLeavesOneHeap = 2;
inline constexpr std::uint8_t kLeavesTwoHeaps = 4;

/// A take-and-break game. Digit k is for taking k, and digit 0 is 0 or 4.
struct OctalCode {
  std::vector<std::uint8_t> digits;
  /// The two heaps must differ in size, as in Grundy's game.
  bool unequal_heaps = false;
};

/// The Grundy values of a take-and-break game.
[[nodiscard]] std::unique_ptr<HeapSequence> octal_sequence(OctalCode code, rules::Budget& budget);

}  // namespace referee::search
