#pragma once

#include <optional>

#include "patterns/synthesis/task.hpp"

// Where one term decides the answer, each shape solves for a kind of function of that term. What a
// shape suggests need not fit: it is tested, and may be given early exceptions.
namespace referee::patterns::synthesis {

/// The answer for each value of a term, which is its key.
struct Function {
  struct Point {
    Number key;
    Number answer;
  };

  /// Nothing unless the term decides the answer on every example.
  [[nodiscard]] static std::optional<Function> of(const Term& term, const Task& task);

  Term term;
  Sort sort = Sort::condition;
  bool is_tested_far = false;
  std::vector<Point> points;  ///< by key
  std::size_t dense = 0;      ///< how many of the first points leave out few keys

  [[nodiscard]] std::span<const Point> dense_points() const {
    return std::span(points).first(dense);
  }
  /// Those of them past the start, where a pattern's exceptions lie.
  [[nodiscard]] std::span<const Point> late_points() const {
    return dense_points().subspan(dense / 4);
  }
  [[nodiscard]] Term constant(Number value) const { return Term::constant(value, sort); }
};

/// Whether a list of keys, which is ascending, ended long before the examples reached that far. If
/// its keys grow fast, the next may simply be out of sight.
[[nodiscard]] bool has_ended(std::span<const Number> keys, Number reach);

/// The formula, mended at the few early keys where it is wrong. Null if there are more.
[[nodiscard]] Term with_exceptions(const Term& formula, const Function& function, const Task& task);

/// The simplest `(p + sqrt(d)) / q` in an open interval, simplest first.
struct Surd {
  Number p;
  Number d;
  Number q;
  Number weight;  ///< how unlikely its equation is

  /// `floor(surd * term)`, for a term that is not negative.
  [[nodiscard]] Term times(const Term& term) const;
};
[[nodiscard]] std::vector<Surd> surds_between(long double low, long double high);
/// Those for which each answer is `floor(surd * key)`, for keys above 0.
[[nodiscard]] std::vector<Surd> slopes_of(std::span<const Function::Point> points);

using Suggestions = std::vector<Term>;
void suggest_period(const Function& function, Suggestions& suggestions);
void suggest_steps(const Function& function, Suggestions& suggestions);
void suggest_bands(const Function& function, Suggestions& suggestions);
void suggest_squares(const Function& function, Suggestions& suggestions);
void suggest_beatty_sequence(const Function& function, Suggestions& suggestions);

inline constexpr std::array kShapes{suggest_period, suggest_steps, suggest_bands, suggest_squares,
                                    suggest_beatty_sequence};

}  // namespace referee::patterns::synthesis
