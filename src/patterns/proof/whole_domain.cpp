#include <fmt/core.h>

#include <cmath>

#include "patterns/proof/search_proofs.hpp"

namespace referee::patterns {

double size_of_domain(const Question& question) {
  if (!question.is_numeric()) return INFINITY;
  double size = 1;
  for (const Question::Variable& each : question.variables()) {
    size *= static_cast<double>(each.limits.high) - static_cast<double>(each.limits.low) + 1;
  }
  return size;
}

Verdict prove_by_searching_domain(Question& question, const rules::Game& game,
                                  const rules::Expr& formula) {
  PointFunction function(game, formula, question.budget(), question.subject() == Subject::outcome);
  Verdict verdict;
  std::uint64_t count = 0;
  rules::Expr domain = question.limits_as_condition();
  const bool holds = question.for_each_point({}, [&](const Point& point) {
    if (!question.keeps_promises(point)) return true;
    const std::optional<Int128> value = question.answer(point);
    if (!value && !question.can_open_with(point)) {
      // The rules need not make sense for a part that no opening holds, so the proof leaves it out.
      constexpr std::size_t kMostLeftOut = 100;
      domain = make(rules::Op::logical_and, {domain, question.is_other_than(point)});
      return domain->depth < kMostLeftOut;
    }
    ++count;
    const std::optional<Int128> claimed = function.try_at(point);
    if (value && claimed && claimed != value) verdict.counterexample = Sample{point, *value};
    return value && claimed == value;
  });
  if (holds && count > 0 && !question.has_met_a_draw()) {
    verdict.proof = Proof{false, fmt::format("a search of all {} of them", count), domain};
  }
  return verdict;
}

}  // namespace referee::patterns
