#pragma once

#include "patterns/proof/automata/automaton.hpp"
#include "patterns/proof/automata/numeration.hpp"

// The automata that all others are made from. Each reads the tracks 0, 1, and so on, and accepts
// only words that are numbers.
namespace referee::patterns::automata {

/// Those numbers side by side, and back. A word that is not such gives nothing.
[[nodiscard]] Word word_of(std::span<const Int128> numbers, const Numeration& numeration);
[[nodiscard]] std::optional<std::vector<Int128>> numbers_in(std::span<const Letter> word,
                                                            std::size_t tracks,
                                                            const Numeration& numeration);

class Relations {
 public:
  Relations(Numeration numeration, rules::Budget& budget)
      : numeration_(std::move(numeration)), budget_(budget) {}

  /// The same without the words that are no numbers.
  [[nodiscard]] Automaton of_numbers_only(Automaton automaton) const;

  /// `factors[0] * x0 + factors[1] * x1 + ... + constant` is 0, or else at most 0. The states grow
  /// with the factors and the constant.
  [[nodiscard]] Automaton linear(const std::vector<Int128>& factors, Int128 constant,
                                 bool is_equation) const;
  [[nodiscard]] Automaton one_of(const std::vector<Int128>& members) const;
  /// `x2` has the digits that `combine` makes of those of `x0` and `x1`. It must make 0 of zeros.
  [[nodiscard]] Automaton digit_by_digit(int (*combine)(int, int)) const;
  /// `x0` is a place value.
  [[nodiscard]] Automaton is_place() const;
  /// `x1` is the value of the highest place in which `x0` has a digit.
  [[nodiscard]] Automaton highest_place() const;
  /// `x1` is the value of the lowest such place, or 0 if there is none.
  [[nodiscard]] Automaton lowest_place() const;
  /// `x1` is a place value, and `x2` has the digits of `x0` that are below the place that many
  /// above.
  [[nodiscard]] Automaton digits_below(int places_above) const;
  /// `x0` is written with that digit; 0 is written as one 0.
  [[nodiscard]] Automaton has_digit(int digit) const;
  /// `x1` is `x0` with a 0 appended.
  [[nodiscard]] Automaton shifted() const;
  /// In Ostrowski numeration, the shifted number is within 1 of `x0` times the ratio that the
  /// places tend to. This says that it lies above.
  [[nodiscard]] Automaton shift_overshoots() const;

 private:
  template <class Key, class Step, class Accepts>
  [[nodiscard]] Automaton made(std::size_t tracks, const Key& start, const Step& step,
                               const Accepts& accepts) const;

  Numeration numeration_;
  rules::Budget& budget_;
};

}  // namespace referee::patterns::automata
