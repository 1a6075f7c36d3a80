// Looks for one term that decides the answer, and then for the shape of that function.

#include <absl/container/flat_hash_map.h>

#include "patterns/synthesis/methods/methods.hpp"
#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kTermsTried = 5000;
constexpr std::size_t kRowsTried = 192;
constexpr std::size_t kMostFunctions = 24;

/// The same for two terms exactly if they part the examples alike. Nothing if the term does not
/// decide the answer, or does so only since its values never repeat.
std::optional<std::vector<std::size_t>> parting_by(const Bank::Entry& entry, const Task& sample) {
  absl::flat_hash_map<Number, std::size_t> first_with;
  std::vector<std::size_t> parting;
  for (std::size_t place = 0; place < sample.size(); ++place) {
    parting.push_back(first_with.try_emplace(entry[place], place).first->second);
    if (sample.answers[parting.back()] != sample.answers[place]) return std::nullopt;
  }
  if (entry.cost > kCostOfVariable && 5 * first_with.size() > 4 * sample.size())
    return std::nullopt;
  return parting;
}

}  // namespace

Term by_one_term(const Task& task, Desk& desk) {
  const Task sample = sample_of(
      task.where([&](std::size_t place) { return place < 4 * kRowsTried; }), kRowsTried, desk);
  const Bank bank(sample, task.variables().size() == 1 ? kTermsTried / 8 : kTermsTried,
                  desk.budget);
  std::set<std::vector<std::size_t>> seen;
  Term best;
  for (const Bank::Entry* entry : bank.numbers()) {
    if (seen.size() == kMostFunctions || (best && entry->cost >= best.cost())) break;
    desk.budget.spend(200);
    const auto parting =
        entry->column.has_gaps || entry->is_constant ? std::nullopt : parting_by(*entry, sample);
    if (!parting || !seen.insert(*parting).second) continue;
    desk.budget.spend(30 * task.size());
    const std::optional<Function> function = Function::of(entry->term(), task);
    if (!function) continue;
    Suggestions suggestions;
    for (const auto suggest : kShapes) suggest(*function, suggestions);
    desk.budget.spend((100 + 20 * suggestions.size()) * task.size());
    for (const Term& each : suggestions) keep_cheaper(best, with_exceptions(each, *function, task));
  }
  return best;
}

}  // namespace referee::patterns::synthesis
