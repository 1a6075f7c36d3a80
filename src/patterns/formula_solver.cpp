#include "patterns/formula_solver.hpp"

#include <utility>

namespace referee::patterns {

FormulaSolver::FormulaSolver(Finding finding, rules::Budget& budget)
    : finding_(std::move(finding)),
      formula_(*finding_.game, finding_.formula->expression, budget),
      domain_(*finding_.game, finding_.proof ? finding_.proof->domain : rules::truth(false),
              budget) {}

std::optional<FormulaSolver::Answer> FormulaSolver::answer(const format::Case& inputs,
                                                           const rules::Sum& opening,
                                                           bool unproved) {
  Answer found{.is_proved = finding_.proof.has_value()};
  const auto value_at = [&](rules::Part part) {
    found.is_proved = found.is_proved && domain_.try_at(inputs, part) == 1;
    return found.is_proved || unproved ? formula_.try_at(inputs, part) : std::nullopt;
  };
  if (finding_.formula->subject == Subject::losing) {
    const std::optional<Int128> loses = value_at({});
    if (!loses) return std::nullopt;
    found.outcome = *loses != 0 ? rules::Outcome::loss : rules::Outcome::win;
    return found;
  }
  found.grundy = 0;
  for (std::size_t index = 0; index < opening.size(); ++index) {
    const std::optional<Int128> value = value_at(opening.part(index));
    if (!value) return std::nullopt;
    if (opening.counts[index] % 2 != 0) *found.grundy ^= *value;
  }
  found.outcome = found.grundy == 0 ? rules::Outcome::loss : rules::Outcome::win;
  return found;
}

}  // namespace referee::patterns
