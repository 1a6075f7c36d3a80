#pragma once

#include "patterns/openings.hpp"
#include "patterns/question.hpp"

namespace referee::patterns {

/// Whether a formula for the question can speak of the options of a position.
[[nodiscard]] bool can_look_ahead(const Question& question);

/// Holds a formula to its own values one move ahead, which needs no search at any size.
class Lookahead {
 public:
  struct Result {
    /// What is wrong, if anything: the formula errs at the point, or at one of its options.
    std::string contradiction;
    /// The option that shows it, or else one that is worth a look of its own.
    std::optional<Point> option;
    /// Some option had a value to compare with.
    bool has_compared = false;
  };

  /// All must outlive it.
  Lookahead(Question& question, PointFunction& formula);

  /// A loop of more than `all_up_to` values is sampled. Throws OutOfBudget.
  [[nodiscard]] Result at(const Point& point, Int128 all_up_to);

 private:
  struct Valued {
    std::optional<Int128> value;
    std::optional<Point> point;
  };

  [[nodiscard]] Valued value_after(const Point& from, const Parts& whole);
  [[nodiscard]] Result compare_options(const Point& point, Int128 claimed, Int128 all_up_to);

  Question& question_;
  PointFunction& formula_;
  Walker walker_;
  Openings openings_;
  format::Random random_{1};
  int searches_left_ = 0;
};

}  // namespace referee::patterns
