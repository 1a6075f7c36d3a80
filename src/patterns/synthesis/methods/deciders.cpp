// Looks for a few folds that decide the answer, and starts again with those as the only variables.

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>

#include "format/generating/random.hpp"
#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kRowsCompared = 2500;
constexpr std::size_t kTermsSurveyed = 12'000;
// How many of the cheapest features are tried in sets of one, two, three and four.
constexpr std::array<std::size_t, 4> kFeaturesCombined{2500, 500, 110, 36};
constexpr std::size_t kMostTried = 2;

struct Feature {
  Term term;
  std::vector<std::uint64_t> keys;  // random for each value, so that a set's key is a sum
};

struct DecidingSet {
  double score;  // lower is better
  std::vector<std::size_t> features;
};

class DeciderSearch {
 public:
  DeciderSearch(const Task& task, std::vector<Feature> features, rules::Budget& budget)
      : task_(task), features_(std::move(features)), budget_(budget) {}

  /// The best first. `given` are part of each.
  std::vector<DecidingSet> run(const std::vector<std::size_t>& given, std::size_t most) {
    std::vector<std::uint64_t> keys(task_.size());
    for (const std::size_t index : given)
      std::ranges::transform(keys, features_[index].keys, keys.begin(), std::plus{});
    found_.clear();
    for (std::size_t count = 1; count <= most; ++count) {
      chosen_ = given;
      extend(keys, 0, std::min(kFeaturesCombined[count - 1], features_.size()), count);
    }
    return found_;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Number answer = 0;
    std::uint64_t round = 0;
  };

  void extend(const std::vector<std::uint64_t>& keys, std::size_t first, std::size_t end,
              std::size_t left) {
    std::vector<std::uint64_t> longer(left > 1 ? keys.size() : 0);
    for (std::size_t index = first; index < end; ++index) {
      chosen_.push_back(index);
      if (left == 1) {
        judge(keys, features_[index].keys);
      } else {
        budget_.spend(keys.size() / 2);
        std::ranges::transform(keys, features_[index].keys, longer.begin(), std::plus{});
        extend(longer, index + 1, end, left - 1);
      }
      chosen_.pop_back();
    }
  }

  // Most sets meet two examples that they cannot tell apart within the first few.
  void judge(const std::vector<std::uint64_t>& keys, const std::vector<std::uint64_t>& last) {
    constexpr double kWeightOfCost = 0.012;
    constexpr double kMostDifferent = 0.5;
    const auto most = static_cast<std::size_t>(
        std::min(kMostDifferent * static_cast<double>(keys.size()), 2 * fewest_ + 16));
    std::size_t different = 0;
    ++round_;
    for (std::size_t place = 0; place < keys.size(); ++place) {
      const std::uint64_t key = keys[place] + last[place];
      std::size_t at = key >> (64 - kSlotBits);
      while (slots_[at].round == round_ && slots_[at].key != key) at = (at + 1) % slots_.size();
      if (slots_[at].round != round_) slots_[at] = {key, task_.answers[place], round_}, ++different;
      if (slots_[at].answer != task_.answers[place] || different > most)
        return budget_.spend(4 + 2 * place);
    }
    budget_.spend(2 * keys.size());
    fewest_ = std::min(fewest_, static_cast<double>(different));
    int cost = 0;
    for (const std::size_t index : chosen_) cost += features_[index].term.cost();
    found_.push_back(
        {std::log(static_cast<double>(different)) + 4 * kWeightOfCost * cost, chosen_});
  }

  static constexpr int kSlotBits = 13;

  const Task& task_;
  std::vector<Feature> features_;
  rules::Budget& budget_;
  std::vector<Slot> slots_{std::size_t{1} << kSlotBits};
  std::uint64_t round_ = 0;
  double fewest_ = INFINITY;
  std::vector<std::size_t> chosen_;
  std::vector<DecidingSet> found_;
};

/// The task's variables come first. Features that part the examples alike are given once.
std::vector<Feature> features_of(const Task& task, const Bank& bank, const Task& compared,
                                 Desk& desk) {
  std::vector<Feature> features;
  absl::flat_hash_set<std::uint64_t> partings;
  const auto add = [&](const Term& term) {
    desk.budget.spend(30 * compared.size());
    absl::flat_hash_map<Number, std::uint64_t> ranks;
    Feature feature{term};
    std::uint64_t parting = 0;
    for (const Number value : term.on(compared.rows).values) {
      const std::uint64_t rank = ranks.try_emplace(value, ranks.size()).first->second;
      parting = std::rotl(parting, 7) * 0x9E3779B97F4A7C15 + rank;
      feature.keys.push_back(format::Random(rank << 16 | features.size()).bits());
    }
    if (partings.insert(parting).second) features.push_back(std::move(feature));
  };
  std::ranges::for_each(task.variables(), add);
  std::vector<Term> terms;
  for (const Sort sort : {Sort::number, Sort::character}) {
    for (const Bank::Entry* entry : bank.of(sort)) {
      if (entry->is_feature()) terms.push_back(entry->term());
    }
  }
  std::ranges::sort(terms, {},
                    [](const Term& term) { return std::pair(term.cost(), term.text()); });
  terms.resize(std::min(terms.size(), kFeaturesCombined[1]));
  std::ranges::for_each(terms, add);
  return features;
}

/// One example for each combination of the deciders' values.
Task in_terms_of(const std::vector<Term>& deciders, const Task& task) {
  std::vector<std::vector<Number>> values(task.size());
  for (const Term& decider : deciders) {
    const Column column = decider.on(task.rows);
    for (std::size_t place = 0; place < task.size(); ++place)
      values[place].push_back(column.values[place]);
  }
  std::set<std::pair<std::vector<Number>, Number>> seen;
  Task reduced = task.where(
      [&](std::size_t place) { return seen.emplace(values[place], task.answers[place]).second; });
  if (std::ranges::adjacent_find(seen, {}, [](const auto& each) { return each.first; }) !=
      seen.end())
    return {};
  std::erase_if(reduced.seeds, [](const Term& seed) { return !seed.is_constant(); });
  for (const Term& decider : deciders) reduced.seeds.push_back(decider.costing(kCostOfVariable));
  return reduced;
}

/// How often each value occurs, for each cheap list that holds only a few.
std::vector<std::vector<Term>> histograms_in(const Bank& bank) {
  constexpr std::size_t kListsCounted = 60;
  constexpr std::size_t kFewValues = 4;
  std::vector<std::vector<Term>> histograms;
  for (const Sort sort : {Sort::text, Sort::list}) {
    for (const Bank::Entry* list : bank.of(sort, kListsCounted)) {
      const std::set<Number> values(list->column.values.begin(), list->column.values.end());
      if (values.size() > kFewValues ||
          (list->primitive != nullptr && !list->primitive->is(kItemwise)))
        continue;
      std::vector<Term>& counts = histograms.emplace_back();
      for (const Number value : values)
        counts.push_back(Term::call(
            "count($x == #2 for $x in #1)",
            {list->term(),
             Term::constant(value, sort == Sort::text ? Sort::character : Sort::number)}));
    }
  }
  return histograms;
}

/// The likeliest first.
std::vector<std::vector<Term>> candidates_for(const Task& task, Desk& desk) {
  constexpr std::size_t kBestSets = 12;
  const Task sample = sample_of(task, kGlance.rows, desk);
  const Bank bank(sample, kTermsSurveyed, desk.budget);
  const Task compared = task.thinned(kRowsCompared);
  const std::vector<Feature> features = features_of(task, bank, compared, desk);
  DeciderSearch search(compared, features, desk.budget);
  std::vector<DecidingSet> sets = search.run({}, kFeaturesCombined.size());
  std::vector<std::size_t> variables;
  for (const Term& variable : task.variables()) {
    const auto found = std::ranges::find(features, variable.text(),
                                         [](const Feature& each) { return each.term.text(); });
    if (found != features.end())
      variables.push_back(static_cast<std::size_t>(found - features.begin()));
  }
  if (sets.empty() && variables.size() > 1) sets = search.run(variables, 3);
  std::ranges::sort(sets, {},
                    [](const DecidingSet& each) { return std::pair(each.score, each.features); });

  std::vector<std::vector<Term>> candidates = histograms_in(bank);
  for (std::vector<Term>& counts : candidates)
    std::ranges::copy(task.variables(), std::back_inserter(counts));
  for (const DecidingSet& set : std::span(sets).first(std::min(sets.size(), kBestSets))) {
    std::vector<Term>& deciders = candidates.emplace_back();
    for (const std::size_t index : set.features) deciders.push_back(features[index].term);
  }
  return candidates;
}

}  // namespace

Term by_deciders(const Task& task, Desk& desk) {
  if (!task.has_lists()) return {};
  std::vector<Task> tasks;
  for (const std::vector<Term>& deciders : candidates_for(task, desk)) {
    desk.budget.spend(100 * task.size());
    Task reduced = in_terms_of(deciders, task);
    if (reduced.size() == 0 || 2 * reduced.size() > task.size()) continue;
    if (tasks.empty()) desk.deciders = deciders;
    if (Term found = by_any({by_enumeration<kGlance>, by_one_term, by_enumeration<kManyCases>},
                            reduced, desk))
      return found;
    tasks.push_back(std::move(reduced));
    if (tasks.size() == kMostTried) break;
  }
  return tasks.empty() ? Term() : by_telling_terms(std::ranges::min(tasks, {}, &Task::size), desk);
}

}  // namespace referee::patterns::synthesis
