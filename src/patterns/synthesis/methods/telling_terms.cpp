// Enumerates again, with the parts of the most telling terms as cheap as variables.

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kMostPromoted = 12;
constexpr Effort kAfterPromotion{20'000, 320, {2, 80'000'000}, 2};

void gather_parts(const Term& term, std::set<std::string>& seen, std::vector<Term>& parts) {
  if (term.primitive() == nullptr || parts.size() == kMostPromoted) return;
  const bool is_parity = term.primitive()->spelling == "#1 % 2";
  const bool is_worth_naming =
      term.sort() == Sort::number && term.cost() > 2 * kCostOfVariable && !is_parity;
  if (is_worth_naming && seen.insert(term.text()).second)
    parts.push_back(term.costing(kCostOfVariable + 1));
  for (const Term& operand : term.operands()) gather_parts(operand, seen, parts);
}

}  // namespace

Term by_telling_terms(const Task& task, Desk& desk) {
  constexpr int kRounds = 2;
  std::set<std::string> seen;
  Task richer = task;
  Fitting fitting = enumerated(task, kDeep, desk);
  for (int round = 0; round < kRounds && !fitting.formula; ++round) {
    std::vector<Term> parts;
    for (const Term& term : fitting.telling) gather_parts(term, seen, parts);
    if (parts.empty()) break;
    richer.seeds.insert(richer.seeds.end(), parts.begin(), parts.end());
    fitting = enumerated(richer, kAfterPromotion, desk);
  }
  return fitting.formula;
}

}  // namespace referee::patterns::synthesis
