#include <algorithm>

#include "patterns/synthesis/solvers/solvers.hpp"

namespace referee::patterns::synthesis {

void for_each_pairing(const Branch& branch, int bound, std::size_t most,
                      const std::function<void(std::size_t, std::size_t)>& visit) {
  const Bank::Entries terms = branch.bank.numbers(branch.most_terms);
  // How many terms cost at most that much.
  std::vector<std::size_t> up_to;
  up_to.reserve(static_cast<std::size_t>(std::max(bound, 0)));
  for (int cost = 0; cost < bound; ++cost)
    up_to.push_back(static_cast<std::size_t>(
        std::ranges::upper_bound(terms, cost, {}, &Bank::Entry::cost) - terms.begin()));
  const auto count_pairs = [&](std::size_t together) {
    std::size_t count = 0;
    for (std::size_t cost = 1; 2 * cost <= together; ++cost)
      count += (up_to[cost] - up_to[cost - 1]) * (up_to[together - cost] - up_to[cost - 1]);
    return count;
  };
  std::size_t together = 0;
  while (together + 1 < up_to.size() && count_pairs(together + 1) <= most) ++together;
  for (std::size_t cheap = 0; together > 0 && cheap < up_to[together / 2]; ++cheap) {
    const std::size_t end = up_to[together - static_cast<std::size_t>(terms[cheap]->cost)];
    branch.budget.spend(8 + (end - cheap) / 2);
    visit(cheap, end);
  }
}

}  // namespace referee::patterns::synthesis
