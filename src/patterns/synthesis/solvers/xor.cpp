// A condition that holds where exactly one of two others does. Neither says anything alone.

#include <absl/container/flat_hash_map.h>

#include "patterns/synthesis/solvers/solvers.hpp"

namespace referee::patterns::synthesis {

Term solve_by_xor(const Branch& branch) {
  constexpr std::size_t kCheapOnes = 400;
  constexpr int kLeastOfTheRest = 6;
  const RowSet wanted = branch.rows & RowSet::where(branch.answers.size(), [&](std::size_t place) {
                          return branch.answers[place] != 0;
                        });
  const auto key_of = [&](const RowSet& holds) {
    return (holds.has(branch.places[0]) ? branch.rows - holds : branch.rows & holds).hash();
  };
  const int bound = branch.bound - kLeastOfTheRest;
  absl::flat_hash_map<std::uint64_t, const Conditions::Condition*> partners;
  for (const Conditions::Condition& each : branch.conditions.cheaper_than(bound, kCheapOnes)) {
    if (each.has_value_on(branch.rows)) partners.try_emplace(key_of(each.holds ^ wanted), &each);
  }
  const auto tried = branch.conditions.cheaper_than(bound, 4 * branch.most_terms);
  branch.budget.spend(4 * (tried.size() + kCheapOnes));
  Term best;
  for (const Conditions::Condition& each : tried) {
    if (best && each.cost + kLeastOfTheRest >= best.cost()) break;
    const auto found = partners.find(key_of(each.holds));
    if (found == partners.end() || !each.has_value_on(branch.rows)) continue;
    const bool is_opposite = (each.holds ^ found->second->holds ^ wanted).has(branch.places[0]);
    const Term other = found->second->term();
    keep_cheaper(best,
                 Term::call("#1 != #2", {is_opposite ? opposite(other) : other, each.term()}));
  }
  return best;
}

}  // namespace referee::patterns::synthesis
