#include "patterns/synthesis/case_splits.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "patterns/synthesis/solvers/solvers.hpp"

namespace referee::patterns::synthesis {
namespace {

using Condition = Conditions::Condition;

constexpr int kCheapestTerm = 2;
constexpr int kCostOfSplit = 2;
constexpr std::size_t kFewAnswers = 4;

/// How widely the search looks, by the number of splits above.
struct Breadth {
  std::size_t terms;
  std::size_t pairs;
  std::size_t conditions;
  std::size_t settling;  // splits that settle one side
  std::size_t telling;
  std::size_t cheap;
};
constexpr auto kBreadths = std::to_array<Breadth>({{100'000, 20'000'000, 400'000, 5, 4, 20},
                                                   {20'000, 800'000, 200'000, 3, 3, 10},
                                                   {4000, 60'000, 40'000, 2, 2, 6},
                                                   {800, 4000, 12'000, 2, 1, 3},
                                                   {300, 1000, 6000, 1, 1, 2},
                                                   {300, 1000, 3000, 1, 0, 0},
                                                   {300, 1000, 3000, 1, 0, 0},
                                                   {300, 1000, 3000, 0, 0, 0}});

/// The bits that it takes to say which of some rows are of one kind.
double bits_to_part(int one, int other) {
  static const auto kTimesLog = [] {
    std::array<double, RowSet::kMost + 1> table{};
    for (std::size_t count = 1; count < table.size(); ++count)
      table[count] = static_cast<double>(count) * std::log2(count);
    return table;
  }();
  const auto at = [](int count) { return kTimesLog[static_cast<std::size_t>(count)]; };
  return at(one + other) - at(one) - at(other);
}

/// The few with the highest scores. One that parts the rows as another does is left out.
template <class Item>
class Shortlist {
 public:
  explicit Shortlist(std::size_t most) : most_(most) {}

  [[nodiscard]] bool admits(double score) const {
    return most_ > 0 && (ranked_.size() < most_ || score > ranked_.back().score);
  }
  void add(double score, const RowSet& rows, Item item) {
    // One that is nearly the same only crowds out others.
    constexpr int kOneRowIn = 16;
    const auto is_alike = [&](const Ranked& each) {
      return (each.rows ^ rows).size() <= std::min(rows.size(), each.rows.size()) / kOneRowIn;
    };
    const auto alike = std::ranges::find_if(ranked_, is_alike);
    if (!admits(score) || (alike != ranked_.end() && alike->score >= score)) return;
    if (alike != ranked_.end()) ranked_.erase(alike);
    if (ranked_.size() == most_) ranked_.pop_back();
    ranked_.insert(std::ranges::upper_bound(ranked_, score, std::greater{}, &Ranked::score),
                   {score, rows, item});
  }

  struct Ranked {
    double score;
    RowSet rows;
    Item item;
  };
  [[nodiscard]] const std::vector<Ranked>& ranked() const { return ranked_; }

 private:
  std::size_t most_;
  std::vector<Ranked> ranked_;
};

class Splitter {
 public:
  Splitter(const Task& task, const Bank& bank, std::uint64_t steps, rules::Budget& budget)
      : task_(task),
        bank_(bank),
        budget_(budget),
        conditions_(bank, task, budget),
        last_step_(budget.steps_spent() + steps) {}

  /// Some rows to fit, and what the search may still spend on them.
  struct Goal {
    RowSet rows;
    std::optional<RowSet> truths;  // for a condition; otherwise the task's numbers are wanted
    int bound = 0;
    int splits = 0;
    std::size_t level = 0;
  };

  Term fit(Goal goal) {
    if (goal.truths) goal.truths = *goal.truths & goal.rows;
    const std::map<Number, RowSet> kinds = rows_by_answer(goal);
    if (kinds.size() <= 1) {
      const Term constant = Term::constant(kinds.empty() ? 0 : kinds.begin()->first,
                                           goal.truths ? Sort::condition : Sort::number);
      return constant.cost() < goal.bound ? constant : Term();
    }
    goal.bound = std::min(goal.bound, longest_credible(goal, kinds));
    if (goal.bound <= kCheapestTerm || goal.level >= kBreadths.size() ||
        budget_.steps_spent() > last_step_)
      return {};

    const std::pair key(goal.rows.hash(), goal.truths ? goal.truths->hash() : 0);
    Known known = known_[key];
    const bool has_solved = known.level <= goal.level && known.bound >= goal.bound;
    if (!has_solved || known.splits < goal.splits) {
      Best best{known.term, known.term ? std::min(goal.bound, known.term.cost()) : goal.bound};
      if (!has_solved) solve(goal, kinds, best);
      goal.truths ? split_condition(goal, best) : split_number(goal, kinds, best);
      known = known_[key] = {best.term, goal.bound, goal.splits, goal.level};
    }
    return known.term && known.term.cost() < goal.bound ? known.term : Term();
  }

  std::vector<Term> telling;

 private:
  struct Best {
    Term term;
    int bound;

    void offer(const Term& other) {
      if (other && other.cost() < bound) *this = {other, other.cost()};
    }
  };
  struct Known {
    Term term;
    int bound = 0;
    int splits = 0;
    std::size_t level = SIZE_MAX;
  };

  [[nodiscard]] std::map<Number, RowSet> rows_by_answer(const Goal& goal) const {
    std::map<Number, RowSet> kinds;
    if (goal.truths) {
      kinds = {{0, goal.rows - *goal.truths}, {1, *goal.truths}};
      std::erase_if(kinds, [](const auto& kind) { return kind.second.is_empty(); });
      return kinds;
    }
    for (const std::size_t place : goal.rows.places())
      kinds[task_.answers[place]].words[place / 64] |= std::uint64_t{1} << place % 64;
    return kinds;
  }

  /// A longer term than this is likelier to fit by chance than by right.
  static int longest_credible(const Goal& goal, const std::map<Number, RowSet>& kinds) {
    constexpr double kShare = 0.8;
    constexpr int kAllowance = 7;
    const double total = goal.rows.size();
    double bits = 0;
    for (const auto& [answer, rows] : kinds) bits += rows.size() * std::log2(total / rows.size());
    return kAllowance + static_cast<int>(kShare * bits);
  }

  void solve(const Goal& goal, const std::map<Number, RowSet>& kinds, Best& best) {
    std::vector<Number> truths(task_.size());
    if (goal.truths) {
      for (const std::size_t place : goal.truths->places()) truths[place] = 1;
      best.offer(one_condition(goal, best.bound));
    }
    // Larger answers and later rows refute a term sooner.
    std::vector<std::vector<std::size_t>> queues;
    queues.reserve(kinds.size());
    for (const auto& [answer, rows] : std::views::reverse(kinds)) queues.push_back(rows.places());
    std::vector<std::size_t> places;
    while (!queues.empty()) {
      for (std::vector<std::size_t>& queue : queues) {
        std::swap(queue[queue.size() * 5 / 8], queue.back());
        places.push_back(queue.back());
        queue.pop_back();
      }
      std::erase_if(queues, [](const auto& queue) { return queue.empty(); });
    }
    const Breadth& breadth = kBreadths[goal.level];
    Branch branch{
        bank_,     conditions_,       budget_,
        goal.rows, std::move(places), goal.truths ? truths : task_.answers,
        0,         breadth.terms,     std::min(breadth.pairs, 300 * bank_.numbers().size())};
    for (const Solver solver :
         goal.truths ? std::span<const Solver>(kSolversOfConditions) : kSolversOfNumbers) {
      branch.bound = best.bound;
      best.offer(solver(branch));
    }
  }

  [[nodiscard]] Term one_condition(const Goal& goal, int bound) {
    const RowSet others = goal.rows - *goal.truths;
    for (const Condition& each :
         conditions_.cheaper_than(bound, kBreadths[goal.level].conditions)) {
      budget_.charge(1);
      const RowSet holds = each.holds & goal.rows;
      if ((holds == *goal.truths || holds == others) && each.has_value_on(goal.rows))
        return holds == others ? opposite(each.term()) : each.term();
    }
    return {};
  }

  std::vector<Conditions::Tally> tallies_of(const Goal& goal, const RowSet& first, int bound) {
    const auto conditions = conditions_.cheaper_than(bound, kBreadths[goal.level].conditions);
    budget_.spend(5 * conditions.size());
    std::vector<Conditions::Tally> tallies;
    Conditions::tally(conditions, first, goal.rows - first, tallies);
    return tallies;
  }

  [[nodiscard]] static Goal below(const Goal& goal, const RowSet& rows, int bound, int splits) {
    return {rows, goal.truths, bound, splits, goal.level + 1};
  }

  void try_split(const Goal& goal, const Condition& test, int splits, Best& best) {
    std::array sides{goal.rows & test.holds, goal.rows - test.holds};
    std::array<Term, 2> terms;
    // The larger side is the likelier to fail.
    const std::size_t first = sides[0].size() >= sides[1].size() ? 0 : 1;
    int bound = best.bound - test.cost - kCostOfSplit;
    for (const std::size_t side : {first, 1 - first}) {
      terms[side] = fit(below(goal, sides[side], bound, splits));
      if (!terms[side]) return;
      bound -= terms[side].cost();
    }
    best.offer(by_cases(test.term(), terms[0], terms[1]));
  }

  // A split on parity shows no gain, and may still be the right one.
  void try_cheap_splits(const Goal& goal, Best& best) {
    constexpr std::size_t kLookedAt = 200;
    Shortlist<const Condition*> cheap(goal.splits > 0 ? kBreadths[goal.level].cheap : 0);
    for (const Condition& each : conditions_.cheaper_than(best.bound, kLookedAt)) {
      const RowSet holds = each.holds & goal.rows;
      if (!holds.is_empty() && holds != goal.rows && each.has_value_on(goal.rows))
        cheap.add(-each.cost, holds, &each);
    }
    for (const auto& each : cheap.ranked()) try_split(goal, *each.item, goal.splits - 1, best);
  }

  void split_condition(const Goal& goal, Best& best) {
    constexpr double kLeastGain = -4;
    constexpr std::size_t kTellingKept = 12;
    const Breadth& breadth = kBreadths[goal.level];
    const int truths = goal.truths->size();
    const int others = goal.rows.size() - truths;
    Shortlist<const Condition*> settling(breadth.settling);
    Shortlist<const Condition*> gaining(goal.level == 0   ? kTellingKept
                                        : goal.splits > 0 ? breadth.telling
                                                          : 0);
    for (const auto& [condition, in_first, in_second] :
         tallies_of(goal, *goal.truths, best.bound - kCostOfSplit - kCheapestTerm)) {
      const double gain = bits_to_part(truths, others) - bits_to_part(in_first, in_second) -
                          bits_to_part(truths - in_first, others - in_second) - condition->cost;
      const bool settles =
          in_first == 0 || in_second == 0 || in_first == truths || in_second == others;
      // A dear condition that gains a little more than a cheap one has mostly been lucky.
      const double score = gain - condition->cost;
      auto& list = settles ? settling : gaining;
      if (gain > kLeastGain && list.admits(score))
        list.add(score,
                 2 * (in_first + in_second) < truths + others ? goal.rows & condition->holds
                                                              : goal.rows - condition->holds,
                 condition);
    }
    for (const auto* list : {&settling, &gaining}) {
      std::size_t tried = 0;
      for (const auto& each : list->ranked()) {
        if (goal.level <= 1 && goal.splits == 0 && each.score > 0 &&
            (goal.level == 0 || tried == 0))
          telling.push_back(each.item->term());
        const int splits = goal.splits - (list == &gaining ? 1 : 0);
        if (splits >= 0 && (list == &settling || tried < breadth.telling))
          try_split(goal, *each.item, splits, best);
        ++tried;
      }
    }
    try_cheap_splits(goal, best);
  }

  /// The terms that are right most often, with the rows where they are.
  Shortlist<const Bank::Entry*> partly_right(const Goal& goal, int bound) {
    Shortlist<const Bank::Entry*> found(kBreadths[goal.level].settling);
    const Bank::Entries terms = bank_.numbers(kBreadths[goal.level].terms);
    std::vector<std::int32_t> rights(terms.size());
    for (const std::size_t place : goal.rows.places()) {
      budget_.spend(terms.size() / 12);
      const auto wanted = static_cast<float>(task_.answers[place]);
      const float* const values = bank_.roughly_at(place, terms.size()).data();
      for (std::size_t index = 0; index < rights.size(); ++index)
        rights[index] += values[index] == wanted ? 1 : 0;
    }
    for (std::size_t index = 0; index < terms.size() && terms[index]->cost < bound; ++index) {
      const Bank::Entry* const entry = terms[index];
      const auto is_right = [&](std::size_t place) {
        return (*entry)[place] == task_.answers[place];
      };
      const auto score = static_cast<double>(rights[index] - 2 * entry->cost);
      if (score > 0 && found.admits(score))
        found.add(score, goal.rows & RowSet::where(task_.size(), is_right), entry);
    }
    return found;
  }

  /// Splits off the widest condition under which the term is right.
  void try_where_right(const Goal& goal, const Term& term, const RowSet& right, Best& best) {
    const int rights = right.size();
    const int wrongs = goal.rows.size() - rights;
    Shortlist<std::pair<const Condition*, bool>> widest(1);
    for (const auto& [condition, in_first, in_second] :
         tallies_of(goal, right, best.bound - term.cost())) {
      const int settled = in_second == 0 ? in_first : in_second == wrongs ? rights - in_first : 0;
      const double score = settled - 2 * condition->cost;
      if (settled > 0 && widest.admits(score))
        widest.add(score,
                   in_second == 0 ? goal.rows - condition->holds : goal.rows & condition->holds,
                   {condition, in_second == 0});
    }
    for (const auto& [score, open, item] : widest.ranked()) {
      const auto [test, is_where_holds] = item;
      if (const Term rest = fit(
              below(goal, open, best.bound - term.cost() - test->cost - kCostOfSplit, goal.splits)))
        best.offer(
            by_cases(test->term(), is_where_holds ? term : rest, is_where_holds ? rest : term));
    }
  }

  /// Fits the rows where the term is wrong, and then a condition that chooses between the two.
  void try_beside(const Goal& goal, const Term& term, const RowSet& right, int splits, Best& best) {
    const int bound = best.bound - term.cost() - kCostOfSplit;
    const Term rest = fit(below(goal, goal.rows - right, bound - kCheapestTerm, splits));
    if (!rest) return;
    const Column values = rest.on(task_.rows);
    const RowSet either = right & RowSet::where(task_.size(), [&](std::size_t place) {
                            return values.values[place] == task_.answers[place];
                          });
    const std::size_t level = term.is_constant() ? goal.level : goal.level + 1;
    if (const Term test = fit({goal.rows - either, right, bound - rest.cost(), splits, level}))
      best.offer(by_cases(test, term, rest));
  }

  void split_number(const Goal& goal, const std::map<Number, RowSet>& kinds, Best& best) {
    if (kinds.size() <= kFewAnswers) {
      for (const auto& [answer, rows] : kinds) {
        try_beside(goal, Term::constant(answer), rows, goal.splits, best);
        if (kinds.size() == 2) return;
      }
    }
    const auto candidates = partly_right(goal, best.bound - kCostOfSplit - kCheapestTerm);
    for (const auto& [score, right, entry] : candidates.ranked()) {
      if (goal.level == 0 && goal.splits == 0) telling.push_back(entry->term());
      try_where_right(goal, entry->term(), right, best);
      if (goal.splits > 0) try_beside(goal, entry->term(), right, goal.splits - 1, best);
    }
    try_cheap_splits(goal, best);
  }

  const Task& task_;
  const Bank& bank_;
  rules::Budget& budget_;
  Conditions conditions_;
  std::uint64_t last_step_;
  absl::flat_hash_map<std::pair<std::uint64_t, std::uint64_t>, Known> known_;
};

}  // namespace

Fitting fit_by_cases(const Task& task, const Bank& bank, Splitting splitting, int bound,
                     rules::Budget& budget) {
  Splitter splitter(task, bank, splitting.steps, budget);
  Splitter::Goal goal{RowSet::where(task.size(), [](std::size_t) { return true; }), std::nullopt,
                      bound};
  if (task.sort == Sort::condition)
    goal.truths =
        RowSet::where(task.size(), [&](std::size_t place) { return task.answers[place] != 0; });
  Term best;
  for (; goal.splits <= splitting.depth; ++goal.splits) {
    keep_cheaper(best, splitter.fit(goal));
    if (best) goal.bound = best.cost();
  }
  return {best, std::move(splitter.telling)};
}

}  // namespace referee::patterns::synthesis
