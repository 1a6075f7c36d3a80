// One pass over a list with one number of state. The steps are enumerated once, as functions of the
// state and the item, and most fail on the first few examples.

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

using Entry = Bank::Entry;

constexpr std::size_t kPlainSteps = 2500;
constexpr std::size_t kBranchesOfStep = 24;
constexpr std::size_t kTestsOfStep = 24;
constexpr std::size_t kListsScanned = 3;
constexpr int kDearestScan = 36;

/// A function of the state and the item, or a choice between two.
struct Step {
  const Entry* if_so;
  const Entry* if_not = nullptr;
  Term test;
  int cost = 0;

  [[nodiscard]] Term term() const {
    return test ? by_cases(test, if_so->term(), if_not->term()) : if_so->term();
  }
};

class Steps {
 public:
  Steps(const Task& task, rules::Budget& budget)
      : grid_(grid_for(task)), bank_(grid_, kPlainSteps, budget) {
    const auto is_total = [](const Entry* entry) { return !entry->column.has_gaps; };
    for (const Entry* entry : bank_.numbers()) {
      if (is_total(entry)) all.push_back({entry, nullptr, {}, entry->cost});
    }
    const Conditions tests(bank_, grid_, budget);
    for (const Conditions::Condition& test : tests.cheaper_than(kDearestScan, kTestsOfStep)) {
      const Term term = test.term();
      for (const Entry* if_so : bank_.numbers(kBranchesOfStep)) {
        for (const Entry* if_not : bank_.numbers(kBranchesOfStep)) {
          if (if_so != if_not)
            all.push_back({if_so, if_not, term, term.cost() + if_so->cost + if_not->cost + 2});
        }
      }
    }
    std::ranges::sort(all, {}, [](const Step& step) { return step.cost; });
  }

  [[nodiscard]] Number apply(const Step& step, Number state, Number item) const {
    const Number holds = step.test ? step.test.at([&](const std::string& leaf) {
      return leaf.back() == 's' ? state : item;
    })
                                   : 1;
    return holds == kNone ? kNone : value_of(holds != 0 ? *step.if_so : *step.if_not, state, item);
  }

  std::vector<Step> all;

 private:
  static Task grid_for(const Task& task) {
    Task grid{.sort = Sort::number};
    std::array<Column, 2> axes;
    for (const Number state : {0, 1, 2, 3, 4, 7, 12, 21, -1, -2, -5}) {
      for (const Number item : {0, 1, 2, 3, 4, 5, 6, 11, 20, -1, -4}) {
        axes[0].values.push_back(state);
        axes[1].values.push_back(item);
        grid.rows.push_back(static_cast<std::uint32_t>(grid.size()));
      }
    }
    grid.answers.resize(grid.size());
    grid.seeds = {Term::leaf(with_loop_marks("$s"), Sort::number, axes[0], kCostOfVariable),
                  Term::leaf(with_loop_marks("$x"), Sort::number, axes[1], kCostOfVariable)};
    std::ranges::copy_if(task.seeds, std::back_inserter(grid.seeds), [](const Term& seed) {
      return seed.is_constant() && seed.sort() == Sort::number;
    });
    return grid;
  }

  [[nodiscard]] Number value_of(const Entry& entry, Number state, Number item) const {
    if (entry.primitive == nullptr)
      return entry.is_constant ? entry.low : entry[1] == 0 ? state : item;
    // A fold of a list that was made from a number is not worth a step.
    if (entry.primitive->kernel.on_numbers == nullptr) return kNone;
    const Number first = value_of(*entry.operands[0], state, item);
    const Number second =
        entry.operands[1] != nullptr ? value_of(*entry.operands[1], state, item) : 0;
    return first == kNone || second == kNone ? kNone
                                             : entry.primitive->kernel.on_numbers(first, second);
  }

  Task grid_;
  Bank bank_;
};

/// The lists worth a pass: each in its own order and sorted, and what a pass can keep of them.
std::vector<Term> lists_to_scan(const Task& task) {
  std::vector<Term> lists;
  std::size_t seeds = 0;
  for (const Term& seed : task.seeds) {
    if (seed.sort() != Sort::list || seed.varies() || ++seeds > kListsScanned) continue;
    for (const Term& list : {seed, Term::call("sorted(#1)", {seed}),
                             Term::call("scan($s + $x for $x in #1[1:] from $s = #1[0])", {seed}),
                             Term::call("[len($r) for $r in runs(sorted(#1))]", {seed})}) {
      for (const Term& ordered : {list, Term::call("reversed(#1)", {list})})
        lists.insert(lists.end(), {ordered, Term::call("#1[:-1]", {ordered})});
    }
  }
  return lists;
}

/// Follows the last states of a scan, for as long as the answers could be read from them.
class Reading {
 public:
  explicit Reading(Sort sort) : sort_(sort) {}

  /// `total` is the sum of the list, since a player's share is half of the total and the lead.
  bool add(Number last, Number total, Number answer) {
    if (last == kNone) return false;
    const std::array<Number, 3> keys =
        sort_ == Sort::condition ? std::array<Number, 3>{last == 0, last > 0, last & 1}
                                 : std::array<Number, 3>{last, last + total, total - last};
    for (std::size_t way = 0; way < keys.size(); ++way) {
      const Number offset = sort_ == Sort::condition ? keys[way] ^ answer
                                                     : (way == 0 ? answer : 2 * answer) - keys[way];
      if (is_first_) offsets_[way] = offset;
      if (offsets_[way] != offset) offsets_[way] = kNone;
    }
    is_first_ = false;
    return std::ranges::count(offsets_, kNone) < std::ssize(offsets_);
  }

  [[nodiscard]] std::string formula(const std::string& last, const Term& list) const {
    constexpr std::array kTests{"{} == 0", "{} > 0", "{} % 2 == 1"};
    constexpr std::array kSums{"{0} + {2}", "({0} + sum({1}) + {2}) / 2",
                               "(sum({1}) - {0} + {2}) / 2"};
    const auto way = static_cast<std::size_t>(
        std::ranges::find_if(offsets_, [](Number each) { return each != kNone; }) -
        offsets_.begin());
    if (sort_ != Sort::condition)
      return fmt::format(fmt::runtime(kSums[way]), last, list.text(), offsets_[way]);
    return (offsets_[way] != 0 ? "not " : "") + fmt::format(fmt::runtime(kTests[way]), last);
  }

 private:
  Sort sort_;
  std::array<Number, 3> offsets_{};
  bool is_first_ = true;
};

/// Without a start, the first item is the first state.
Term try_scan(const Task& task, const Term& list, const Column& lists, std::optional<Number> start,
              const Steps& steps, const Step& step, rules::Budget& budget) {
  Reading reading(task.sort);
  // Examples from the middle are the soonest to refute. The stride is a prime above any count.
  constexpr std::size_t kStride = 1'000'003;
  for (std::size_t count = 0; count < task.size(); ++count) {
    const std::size_t place = (task.size() / 2 + count * kStride) % task.size();
    const Items items = lists.list(place);
    if (!start && items.empty()) return {};
    budget.spend(4 + 6 * items.size());
    Number state = start ? *start : items[0];
    Number total = start ? 0 : items[0];
    for (const Number item : items.subspan(start ? 0 : 1)) {
      if (state != kNone) state = steps.apply(step, state, item);
      total = std::clamp(total + item, -kTooLarge / 2, kTooLarge / 2);
    }
    if (!reading.add(state, total, task.answers[place])) return {};
  }
  const std::string last =
      with_loop_marks(start ? fmt::format("scan({} for $x in ({}) from $s = {})[-1]",
                                          step.term().text(), list.text(), *start)
                            : fmt::format("scan({0} for $x in ({1})[1:] from $s = ({1})[0])[-1]",
                                          step.term().text(), list.text()));
  return task.taken_on_trust(reading.formula(last, list),
                             list.length() + step.cost + 3 * kCostOfVariable);
}

}  // namespace

Term by_scan(const Task& task, Desk& desk) {
  constexpr std::size_t kStepsForAnyList = 2500;
  std::vector<Term> lists = lists_to_scan(task);
  if (lists.empty() || task.information() < 4 * kDearestScan) return {};
  const Steps steps(task, desk.budget);
  Term best;
  for (const Term& list : lists) {
    const Column column = list.on(task.rows);
    const bool is_plain = list.cost() <= 4 * kCostOfVariable;
    for (const Step& step : std::span(steps.all).first(
             is_plain ? steps.all.size() : std::min(kStepsForAnyList, steps.all.size()))) {
      if (column.has_gaps ||
          list.length() + step.cost + 3 * kCostOfVariable >= (best ? best.cost() : desk.bound))
        break;
      for (const std::optional<Number> start :
           {std::optional<Number>(0), std::optional<Number>(1), std::optional<Number>()})
        keep_cheaper(best, try_scan(task, list, column, start, steps, step, desk.budget));
    }
  }
  return best;
}

}  // namespace referee::patterns::synthesis
