// A number as the greatest of some lower bounds, or the least of some upper ones.

#include <algorithm>

#include "patterns/synthesis/solvers/solvers.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr int kMostBounds = 4;

struct TightBound {
  const Bank::Entry* entry;
  RowSet tight;
};

Term covered(const Branch& branch, const std::vector<TightBound>& bounds, const char* spelling) {
  Term result;
  RowSet open = branch.rows;
  for (int count = 0; count < kMostBounds && !bounds.empty(); ++count) {
    branch.budget.spend(8 * bounds.size());
    const TightBound widest = std::ranges::max(bounds, {}, [&](const TightBound& each) {
      return (open - each.tight).is_empty() ? 1000 - each.entry->cost
                                            : (each.tight & open).size() - 2 * each.entry->cost;
    });
    result = result ? Term::call(spelling, {result, widest.entry->term()}) : widest.entry->term();
    open = open - widest.tight;
    if (open.is_empty()) return result;
  }
  return {};
}

}  // namespace

Term solve_by_extreme(const Branch& branch) {
  std::array<std::vector<TightBound>, 2> bounds;
  for (const Bank::Entry* entry : branch.bank.numbers(branch.most_terms)) {
    if (entry->cost >= branch.bound) break;
    std::array<bool, 2> is_bound{true, true};
    bool is_tight = false;
    for (const std::size_t place : branch.places) {
      branch.budget.charge(1);
      const Number value = (*entry)[place];
      is_bound[0] = is_bound[0] && value != kNone && value <= branch.answers[place];
      is_bound[1] = is_bound[1] && value >= branch.answers[place];
      is_tight = is_tight || value == branch.answers[place];
      if (!is_bound[0] && !is_bound[1]) break;
    }
    if (!is_tight || is_bound[0] == is_bound[1]) continue;
    bounds[is_bound[0] ? 0 : 1].push_back(
        {entry, RowSet::where(branch.answers.size(), [&](std::size_t place) {
           return (*entry)[place] == branch.answers[place];
         })});
  }
  Term best = covered(branch, bounds[0], "max(#1, #2)");
  keep_cheaper(best, covered(branch, bounds[1], "min(#1, #2)"));
  return best;
}

}  // namespace referee::patterns::synthesis
