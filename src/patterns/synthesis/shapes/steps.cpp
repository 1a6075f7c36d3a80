// An answer that changes only a few times.

#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {

void suggest_steps(const Function& function, Suggestions& suggestions) {
  constexpr std::size_t kMostSteps = 8;
  const std::vector<Function::Point>& points = function.points;
  Term formula = function.constant(points.back().answer);
  std::vector<Number> steps;
  for (std::size_t at = points.size() - 1; at > 0; --at) {
    if (points[at - 1].answer == points[at].answer) continue;
    // Where the examples leave a gap, the place of the step is not known.
    if (steps.size() == kMostSteps ||
        (at >= function.dense && points[at - 1].key + 1 != points[at].key))
      return;
    steps.insert(steps.begin(), points[at].key);
    formula = by_cases(at_most(function.term, points[at - 1].key),
                       function.constant(points[at - 1].answer), formula);
  }
  // A far step was found by that test, which would find the next one too.
  const bool ends_far = function.is_tested_far && function.sort != Sort::condition &&
                        !steps.empty() && steps.back() > function.dense_points().back().key;
  if (ends_far || has_ended(steps, points.back().key)) suggestions.push_back(formula);
}

}  // namespace referee::patterns::synthesis
