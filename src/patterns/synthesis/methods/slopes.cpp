// Solves for an irrational slope between two terms: the line that the rare answers lie along, or
// that parts the two answers. The slope becomes a seed, and enumeration does the rest.

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "patterns/synthesis/methods/methods.hpp"
#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kTermsPaired = 90;
constexpr std::size_t kMostSlopes = 3;
constexpr std::size_t kFewestOnLine = 12;
constexpr Effort kWithSlope{1500, 256, {1, 10'000'000}, 6};

using Entry = Bank::Entry;

/// Numbers that are 0 wherever the task's examples lie.
void add_lines(const Entry& across, const Entry& up, const Task& rare, std::vector<Term>& found) {
  Number common = 0;
  for (std::size_t place = 0; place < rare.size(); ++place)
    common = std::gcd(common, across[place]);
  for (const Number shift : {0, 1, -1}) {
    for (const Number offset : {0, 1, -1}) {
      std::vector<Function::Point> points;
      for (std::size_t place = 0; place < rare.size() && common > 0; ++place)
        points.push_back({across[place] / common + shift, up[place] + offset});
      for (const Surd& slope : slopes_of(points)) {
        const Term line = up.term() + offset - slope.times(across.term() / common + shift);
        const Term whole =
            common == 1 ? line
                        : by_cases(equals(across.term() % common, 0), line, Term::constant(1));
        found.push_back(whole.costing(whole.length() + static_cast<int>(slope.weight)));
      }
    }
  }
}

/// A polynomial whose sign says on which side of the slope an example lies.
void add_borders(const Entry& across, const Entry& up, const Task& sample,
                 std::vector<Term>& found) {
  std::array<long double, 2> least{INFINITY, INFINITY};
  std::array<long double, 2> most{0, 0};
  for (std::size_t place = 0; place < sample.size(); ++place) {
    // The axes and the diagonal are often cases of their own.
    if (across[place] <= 0 || up[place] <= across[place]) continue;
    const long double ratio =
        static_cast<long double>(up[place]) / static_cast<long double>(across[place]);
    const auto kind = static_cast<std::size_t>(sample.answers[place]);
    least[kind] = std::min(least[kind], ratio);
    most[kind] = std::max(most[kind], ratio);
    if (most[0] >= least[1] && most[1] >= least[0]) return;
  }
  const std::size_t lower = most[0] < least[1] ? 0 : 1;
  const std::vector<Surd> slopes = surds_between(most[lower], least[1 - lower]);
  if (slopes.empty()) return;
  const auto [p, d, q, weight] = slopes.front();
  const Number common = std::gcd(std::gcd(q * q, 2 * p * q), p * p - d);
  found.push_back(
      combination({{q * q / common, Term::call("#1 ** 2", {up.term()})},
                   {-2 * p * q / common, Term::call("#1 * #2", {up.term(), across.term()})},
                   {(p * p - d) / common, Term::call("#1 ** 2", {across.term()})}},
                  0));
}

template <class Add>
void add_for_pairs(Task sample, const Add& add, Desk& desk, std::vector<Term>& found) {
  sample.seeds = sample.variables();
  const Bank bank(sample, kTermsPaired, desk.budget, /*is_plain=*/true);
  const auto suits = [](const Entry* each) {
    return !each->column.has_gaps && each->low >= 0 && each->high > Number{kFewestOnLine};
  };
  for (const Entry* across : bank.numbers()) {
    for (const Entry* up : bank.numbers()) {
      desk.budget.spend(2000);
      if (across != up && suits(across) && suits(up)) add(*across, *up, sample, found);
    }
  }
}

/// Keeps those whose sign comes nearest to the answers, and of equals the cheapest.
void keep_most_telling(std::vector<Term>& found, const Task& sample, Desk& desk) {
  std::map<std::tuple<int, int, std::string>, Term> ranked;
  for (const Term& term : found) {
    desk.budget.spend(20 * sample.size());
    const Column values = term.on(sample.rows);
    std::map<int, std::array<int, 2>> by_sign;
    for (std::size_t place = 0; place < sample.size(); ++place) {
      const Number value = values.values[place];
      ++by_sign[value == kNone ? 2
                : value < 0    ? -1
                : value == 0   ? 0
                               : 1][static_cast<std::size_t>(sample.answers[place])];
    }
    int misses = 0;
    for (const auto& [sign, counts] : by_sign)
      misses += sign == 2 ? counts[0] + counts[1] : std::min(counts[0], counts[1]);
    ranked.try_emplace({misses, term.cost(), term.text()}, term);
  }
  found.clear();
  for (const auto& [rank, term] : ranked) {
    if (found.size() < kMostSlopes) found.push_back(term);
  }
}

}  // namespace

Term by_slopes(const Task& task, Desk& desk) {
  if (task.sort != Sort::condition || task.variables().size() < 2 || task.has_lists()) return {};
  const Number rare_answer =
      2 * std::ranges::count(task.answers, 1) < std::ssize(task.answers) ? 1 : 0;
  const Task rare =
      task.where([&](std::size_t place) { return task.answers[place] == rare_answer; });
  const Task late = rare.where([&](std::size_t place) { return 4 * place >= rare.size(); })
                        .thinned(RowSet::kMost / 2);
  std::vector<Term> found;
  if (late.size() >= kFewestOnLine) add_for_pairs(late, add_lines, desk, found);
  add_for_pairs(task.thinned(6000), add_borders, desk, found);
  keep_most_telling(found, sample_of(task, 4 * RowSet::kMost, desk), desk);
  for (const Term& slope : found) {
    Task richer = task;
    richer.seeds.push_back(slope.costing(kCostOfVariable + 1));
    Term found_with = enumerated(richer, kWithSlope, desk).formula;
    if (found_with && !desk.ruled_out.contains(found_with.text())) return found_with;
  }
  return {};
}

}  // namespace referee::patterns::synthesis
