#pragma once

#include <optional>

#include "patterns/question.hpp"

namespace referee::patterns {

/// Answers cases from a finding's formula.
class FormulaSolver {
 public:
  struct Answer {
    rules::Outcome outcome = rules::Outcome::draw;
    std::optional<Int128> grundy;
    bool is_proved = false;
  };

  /// The finding has a formula. The budget must outlive the solver.
  FormulaSolver(Finding finding, rules::Budget& budget);

  [[nodiscard]] const Finding& finding() const { return finding_; }

  /// Nothing if the formula has no value for the case or, unless `unproved` allows it, if the case
  /// lies outside the proof's domain.
  [[nodiscard]] std::optional<Answer> answer(const format::Case& inputs, const rules::Sum& opening,
                                             bool unproved);

 private:
  Finding finding_;
  PointFunction formula_;
  PointFunction domain_;
};

}  // namespace referee::patterns
