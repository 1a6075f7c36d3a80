#include <fmt/format.h>

#include <algorithm>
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

rules::Expr listing_of_domain(Question& question) {
  constexpr std::size_t kMostListed = 64;
  if (question.subject() != Subject::losing || question.variables().size() != 1) return nullptr;
  const Question::Variable& only = question.variables().front();
  std::vector<rules::Expr> won;
  std::vector<rules::Expr> lost;
  const bool is_short = question.for_each_point({}, [&](const Point& point) {
    const std::optional<Int128> is_lost = question.answer(point);
    std::vector<rules::Expr>& alike = is_lost == 1 ? lost : won;
    if (is_lost && alike.size() <= kMostListed)
      alike.push_back(rules::number(question.value_of(only, point)));
    return std::min(won.size(), lost.size()) <= kMostListed;
  });
  const bool lists_lost = lost.size() <= won.size();
  if (!is_short || (lists_lost ? lost : won).empty()) return nullptr;
  const rules::Expr is_listed =
      make(rules::Op::member,
           {rules::variable(only.slot), make(rules::Op::members, lists_lost ? lost : won)});
  return lists_lost ? is_listed : make(rules::Op::logical_not, {is_listed});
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
