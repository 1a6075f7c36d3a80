#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/int128.hpp"

namespace referee::patterns::automata {

/// A way to write natural numbers: greedily, in place values that obey a recurrence.
class Numeration {
 public:
  [[nodiscard]] static Numeration base(int radix) { return {radix, false}; }
  /// Each place is worth `quotient` times the last, plus the one before. Zeckendorf's has 1.
  [[nodiscard]] static Numeration ostrowski(int quotient) { return {quotient, true}; }

  /// How many digits there are.
  [[nodiscard]] int radix() const { return is_ostrowski_ ? factor_ + 1 : factor_; }
  [[nodiscard]] int factor() const { return factor_; }
  /// Then the largest digit stands only before a 0, and some words are no numbers.
  [[nodiscard]] bool is_ostrowski() const { return is_ostrowski_; }
  /// What the recurrence gives for the place below the lowest.
  [[nodiscard]] int place_below_lowest() const { return is_ostrowski_ && factor_ == 1 ? 1 : 0; }
  [[nodiscard]] std::string name() const;

  /// Ascending, up to the last that is at most that number; never none.
  [[nodiscard]] std::span<const Int128> places_up_to(Int128 largest) const;
  /// Highest first, with no leading zero.
  [[nodiscard]] std::vector<int> digits_of(Int128 number) const;
  /// Nothing if the word is very long, or is not how its worth is written.
  [[nodiscard]] std::optional<Int128> number_of(std::span<const int> digits) const;

  friend bool operator==(const Numeration&, const Numeration&) = default;

 private:
  Numeration(int factor, bool is_ostrowski);

  int factor_;
  bool is_ostrowski_;
  std::vector<Int128> places_;  // all that fit, ascending
};

}  // namespace referee::patterns::automata
