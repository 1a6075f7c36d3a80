#include "patterns/synthesis/synthesiser.hpp"

#include <algorithm>
#include <map>

#include "patterns/synthesis/plainer.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr int kDearestFormula = 80;
constexpr int kLongestAtGlance = 28;

struct MethodRow {
  Method method;
  Depth depth;
  /// It is skipped if the best formula so far is no longer than this.
  int worth_beating;
  /// It solves for a shape, so a long result is no sign of patching.
  bool is_conclusive;
  std::uint64_t million_steps;
};

constexpr auto kMethods = std::to_array<MethodRow>({
    {by_enumeration<kGlance>, Depth::glance, 0, false, 30},
    {by_one_term, Depth::glance, 9, true, 100},
    {by_enumeration<kPlain>, Depth::glance, 12, false, 60},
    {by_late_examples, Depth::quick, 20, true, 100},
    {by_values, Depth::quick, 30, false, 150},
    {by_slopes, Depth::quick, 24, true, 250},
    {by_linear_laws, Depth::quick, 22, true, 200},
    {by_enumeration<kModest>, Depth::quick, 20, false, 120},
    {by_recurrence, Depth::full, 30, true, 200},
    {by_deciders, Depth::full, 28, false, 600},
    {by_scan, Depth::full, 26, false, 120},
    {by_neighbours, Depth::full, 30, false, 150},
    {by_residual, Depth::full, 30, false, 300},
    {by_telling_terms, Depth::full, 34, false, 700},
    {by_classes, Depth::full, 45, true, 300},
});

/// A formula that is long beside the information in the answers is only a table of them.
int longest_for(const Task& task) {
  return task.free_length + static_cast<int>(std::min(task.information() / 2, 1e6));
}

}  // namespace

Term Synthesiser::guess(const Task& task, Depth depth) {
  rules::Budget& budget = desk_.budget;
  const int longest = longest_for(task);
  Term best;
  bool is_conclusive = false;
  for (std::size_t index = 0; index < kMethods.size() && task.size() > 0 && !is_conclusive;
       ++index) {
    const MethodRow& row = kMethods[index];
    if (row.depth > depth || failed_.contains(index) ||
        (best && best.length() <= row.worth_beating))
      continue;
    desk_.bound = std::min({kDearestFormula, longest + 1, best ? best.length() : kDearestFormula});
    const Term found =
        budget.attempt(row.million_steps * 1'000'000, [&] { return row.method(task, desk_); });
    const bool is_usable =
        found && found.length() <= longest && !desk_.ruled_out.contains(found.text());
    if (!is_usable && !best) failed_.insert(index);
    if (is_usable && (!best || found.length() < best.length())) {
      best = found;
      is_conclusive = row.is_conclusive;
    }
    budget.check();
  }
  // What is long after a glance may be a patched stand-in for something deeper.
  if (depth == Depth::glance && !is_conclusive && best && best.length() > kLongestAtGlance)
    return {};
  constexpr std::uint64_t kStepsForPlainer = 100'000'000;
  const Term plainer =
      best ? budget.attempt(kStepsForPlainer, [&] { return made_plainer(best, task, budget); })
           : Term();
  return plainer && !desk_.ruled_out.contains(plainer.text()) ? plainer : best;
}

Term Synthesiser::nearest_miss(const Task& task) const {
  constexpr std::size_t kMostCompared = 200;
  const Task sample = sample_of(task, 2 * RowSet::kMost, {desk_.budget});
  std::map<Number, std::size_t> counts;
  for (const Number answer : sample.answers) ++counts[answer];
  std::size_t commonest = 0;
  for (const auto& [answer, count] : counts) commonest = std::max(commonest, count);
  std::size_t least = (sample.size() - commonest) * 2 / 3;
  Term nearest;
  for (const Term& miss :
       std::span(desk_.near_misses).last(std::min(kMostCompared, desk_.near_misses.size()))) {
    if (miss.sort() != task.sort || miss.rows_known() <= std::ranges::max(task.rows)) continue;
    for (const Term& term : {miss, task.sort == Sort::condition ? opposite(miss) : miss}) {
      const std::size_t badness =
          sample.misses_of(term).size() + 2 * static_cast<std::size_t>(term.length());
      if (badness < least) least = badness, nearest = term;
    }
  }
  return nearest;
}

}  // namespace referee::patterns::synthesis
