// Folds of a function of each two neighbours, in a list or its sorted form. They would come far too
// late in enumeration, so they are made seeds.

#include <fmt/format.h>

#include <numeric>

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kFunctionsOfTwo = 24;
constexpr int kCostOfSeed = 6;
constexpr Effort kWithNeighbours{12'000, 256, {1, 30'000'000}, 3, true};

/// The list's items but the last, and but the first, with a row for each pair.
Task pairs_in(const Column& lists, const std::string& list) {
  std::array<Column, 2> sides;
  for (std::size_t row = 0; row < lists.rows(); ++row) {
    const Items items = lists.list(row);
    for (std::size_t at = 1; at < items.size(); ++at) {
      sides[0].values.push_back(items[at - 1]);
      sides[1].values.push_back(items[at]);
    }
  }
  Task pairs;
  pairs.rows.resize(sides[0].rows());
  std::iota(pairs.rows.begin(), pairs.rows.end(), 0);
  pairs.answers.resize(pairs.size());
  pairs.seeds = {
      Term::leaf(with_loop_marks("(" + list + ")[$p]"), Sort::number, sides[0], kCostOfVariable),
      Term::leaf(with_loop_marks("(" + list + ")[$p + 1]"), Sort::number, sides[1],
                 kCostOfVariable)};
  return pairs;
}

bool is_additive(const Term& term) {
  if (term.primitive() == nullptr) return true;
  const std::string& spelling = term.primitive()->spelling;
  return (spelling == "#1 + #2" || spelling == "#1 - #2" || spelling == "2 * #1" ||
          spelling == "abs(#1 - #2)") &&
         std::ranges::all_of(term.operands(), is_additive);
}

/// It is the answer in many examples, and errs to one side only: a case of a maximum or a minimum.
bool is_tight_bound(const Term& term, const Task& task) {
  const Column values = term.on(task.rows);
  if (values.has_gaps) return false;
  std::size_t below = 0;
  std::size_t above = 0;
  for (std::size_t place = 0; place < task.size(); ++place) {
    below += values.values[place] < task.answers[place] ? 1 : 0;
    above += values.values[place] > task.answers[place] ? 1 : 0;
  }
  return std::min(below, above) == 0 && 3 * (below + above) < 2 * task.size();
}

void add_fold(const Term& fold, const Term& list, Task& richer, rules::Budget& budget) {
  richer.seeds.push_back(fold);
  budget.spend(40 * richer.size());
  for (const char* end : {"min(#1)", "max(#1)"}) {
    for (const Term& shifted : {fold + Term::call(end, {list}), fold - Term::call(end, {list})}) {
      if (is_tight_bound(shifted, richer)) richer.seeds.push_back(shifted.costing(fold.cost()));
    }
  }
}

void add_folds(const Term& list, Task& richer, rules::Budget& budget) {
  Rows all(list.rows_known());
  std::iota(all.begin(), all.end(), 0);
  const Column lists = list.on(all);
  const Task pairs = pairs_in(lists, list.text());
  if (lists.has_gaps || pairs.size() == 0) return;
  std::vector<std::uint32_t> starts{0};
  for (const std::uint32_t row : all)
    starts.push_back(starts.back() + static_cast<std::uint32_t>(
                                         std::max<std::size_t>(lists.list(row).size(), 1) - 1));
  const Task sample = pairs.thinned(64);
  const Bank bank(sample, 40 * kFunctionsOfTwo, budget, /*is_plain=*/true);
  std::size_t taken = 0;
  for (const Bank::Entry* entry : bank.numbers()) {
    const Term function = entry->term();
    const std::string text = function.text();
    const auto names = [&](const Term& side) {
      return text.find(side.text()) != std::string::npos;
    };
    if (!is_additive(function) || !std::ranges::all_of(pairs.seeds, names) ||
        ++taken > kFunctionsOfTwo)
      continue;
    budget.spend(10 * pairs.size());
    Column values = function.on(pairs.rows);
    values.starts = starts;
    const Term made =
        Term::leaf(with_loop_marks(fmt::format("[{} for $p in 0..len({}) - 2]", text, list.text())),
                   Sort::list, std::move(values), entry->cost);
    // An end of the list often plays another part.
    for (const Term& some : {made, Term::call("#1[1:]", {made}), Term::call("#1[:-1]", {made})}) {
      for (const char* fold : {"max(#1)", "min(#1)"})
        add_fold(Term::call(fold, {some}).costing(kCostOfSeed + entry->cost / 8), list, richer,
                 budget);
    }
  }
}

}  // namespace

Term by_neighbours(const Task& task, Desk& desk) {
  const auto list = std::ranges::find(task.seeds, Sort::list, &Term::sort);
  if (list == task.seeds.end() || list->varies() || task.sort == Sort::condition) return {};
  Task richer = task;
  add_folds(*list, richer, desk.budget);
  if (!list->text().starts_with("sorted("))
    add_folds(Term::call("sorted(#1)", {*list}), richer, desk.budget);
  return enumerated(richer, kWithNeighbours, desk).formula;
}

}  // namespace referee::patterns::synthesis
