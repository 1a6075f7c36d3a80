// Parts the examples by one variable's few values, or by its remainder, and solves each class with
// the methods that need all of its examples.

#include <algorithm>
#include <map>
#include <ranges>

#include "patterns/synthesis/methods/methods.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kMostClasses = 8;
constexpr std::size_t kFewestInClass = 16;

Term class_by_class(const Term& key, const Task& task, bool tries_hard, Desk& desk) {
  const Column keys = key.on(task.rows);
  const std::set<Number> values(keys.values.begin(), keys.values.end());
  if (values.size() < 2 || values.size() > kMostClasses) return {};
  std::vector<std::pair<std::vector<Number>, Term>> solved;
  for (const Number value : std::views::reverse(values)) {
    const Task one = task.where([&](std::size_t place) { return keys.values[place] == value; });
    const auto known = std::ranges::find_if(
        solved, [&](const auto& each) { return one.is_fitted_by(each.second); });
    if (known != solved.end()) {
      known->first.insert(known->first.begin(), value);
      continue;
    }
    if (one.size() < kFewestInClass) return {};
    Desk own{desk.budget, desk.bound / 2};
    Term found = by_any({by_enumeration<kGlance>, by_one_term}, one, own);
    if (!found && tries_hard) found = by_any({by_late_examples, by_recurrence}, one, own);
    if (!found) return {};
    solved.push_back({{value}, found});
  }
  Term formula = solved.front().second;
  for (const auto& [its_keys, term] : std::span(solved).subspan(1))
    formula = by_cases(is_among(key, its_keys), term, formula);
  return formula;
}

/// A modulus of 1 stands for the values themselves.
Term by_moduli(Number first, Number last, const Task& task, Desk& desk) {
  constexpr std::size_t kMostVariables = 4;
  const std::vector<Term> variables = task.variables();
  if (variables.size() < 2 || variables.size() > kMostVariables || task.has_lists()) return {};
  for (Number modulus = first; modulus <= last; ++modulus) {
    for (const Term& variable : variables) {
      if (Term found = class_by_class(modulus == 1 ? variable : variable % modulus, task,
                                      modulus <= 2, desk))
        return found;
    }
  }
  return {};
}

}  // namespace

Term by_values(const Task& task, Desk& desk) {
  return by_moduli(1, 1, task, desk);
}

Term by_classes(const Task& task, Desk& desk) {
  return by_moduli(2, Number{kMostClasses}, task, desk);
}

}  // namespace referee::patterns::synthesis
