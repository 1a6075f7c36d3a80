// Enumerates terms on a small sample, and mends the sample with what the result gets wrong.

#include <algorithm>
#include <map>

#include "format/generating/random.hpp"
#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kMissesTaken = 10;
constexpr std::size_t kKindsBalanced = 8;

/// The order in which a kind's examples are taken: the smallest and scattered ones in turn. The
/// very largest come last, since terms overflow on them.
std::vector<std::size_t> in_order_of_taking(const std::vector<std::size_t>& places) {
  constexpr std::size_t kOneSmallIn = 5;
  std::vector<std::size_t> scattered = places;
  scattered.resize(places.size() - places.size() / 16);
  format::Random(1).shuffle(scattered);
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < scattered.size(); ++index) {
    if (index % kOneSmallIn == 0) order.push_back(places[index / kOneSmallIn]);
    order.push_back(scattered[index]);
  }
  order.insert(order.end(), places.begin() + std::ssize(scattered), places.end());
  return order;
}

}  // namespace

Task sample_of(const Task& task, std::size_t count, const Desk& desk) {
  if (task.size() <= count) return task;
  std::vector<bool> is_taken(task.size());
  std::size_t taken = 0;
  const auto take = [&](std::size_t place) {
    if (taken < count && !is_taken[place]) is_taken[place] = true, ++taken;
  };
  const std::size_t recent = std::min(desk.hard_rows.size(), count / 2);
  const std::set<std::uint32_t> hard(desk.hard_rows.end() - static_cast<std::ptrdiff_t>(recent),
                                     desk.hard_rows.end());
  std::map<Number, std::vector<std::size_t>> kinds;
  for (std::size_t place = 0; place < task.size(); ++place) {
    if (hard.contains(task.rows[place])) take(place);
    kinds[task.answers[place]].push_back(place);
  }
  if (kinds.size() > kKindsBalanced) {
    kinds.clear();
    for (std::size_t place = 0; place < task.size(); ++place) kinds[0].push_back(place);
  }
  for (auto& [answer, places] : kinds) places = in_order_of_taking(places);
  for (std::size_t turn = 0; turn < task.size() && taken < count; ++turn) {
    for (const auto& [answer, places] : kinds) {
      if (turn < places.size()) take(places[turn]);
    }
  }
  desk.budget.spend(20 * task.size());
  return task.where([&](std::size_t place) { return is_taken[place]; });
}

Fitting enumerated(const Task& task, const Effort& effort, Desk& desk) {
  Fitting fitting;
  for (int round = 0; round <= effort.restarts; ++round) {
    const Task sample = sample_of(task, effort.rows, desk);
    const Bank bank(sample, effort.terms, desk.budget, effort.is_plain);
    fitting = fit_by_cases(sample, bank, effort.splitting, desk.bound, desk.budget);
    if (!fitting.formula) break;
    const std::vector<std::size_t> misses = task.misses_of(fitting.formula);
    if (misses.empty()) return fitting;
    desk.near_misses.push_back(fitting.formula);
    fitting.telling.push_back(std::exchange(fitting.formula, {}));
    const std::size_t count = std::min(misses.size(), kMissesTaken * effort.rows / kGlance.rows);
    for (std::size_t index = 0; index < count; ++index)
      desk.hard_rows.push_back(task.rows[misses[index * misses.size() / count]]);
  }
  desk.near_misses.insert(desk.near_misses.end(), fitting.telling.begin(), fitting.telling.end());
  return fitting;
}

}  // namespace referee::patterns::synthesis
