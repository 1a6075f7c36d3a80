#include <algorithm>
#include <map>

#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr std::size_t kMostExceptions = 16;
constexpr Number kSparsest = 4;

}  // namespace

std::optional<Function> Function::of(const Term& term, const Task& task) {
  const Column keys = term.on(task.rows);
  if (keys.has_gaps) return std::nullopt;
  std::vector<std::pair<Number, Number>> pairs(task.size());
  for (std::size_t place = 0; place < task.size(); ++place)
    pairs[place] = {keys.values[place], task.answers[place]};
  std::ranges::sort(pairs);
  Function function{term, task.sort, task.is_tested_far};
  std::vector<Point>& points = function.points;
  for (const auto& [key, answer] : pairs) {
    if (points.empty() || points.back().key != key) points.push_back({key, answer});
    if (points.back().answer != answer) return std::nullopt;
  }
  for (std::size_t& count = function.dense; count < points.size(); ++count) {
    if (count > 0 && points[count].key - points[count - 1].key > kSparsest) break;
  }
  return function;
}

bool has_ended(std::span<const Number> keys, Number reach) {
  if (keys.empty()) return true;
  const auto last = static_cast<double>(std::max(std::abs(keys.front()), std::abs(keys.back())));
  const double growth =
      keys.size() < 3
          ? 1
          : last / static_cast<double>(std::max<Number>(std::abs(keys[keys.size() - 2]), 1));
  return static_cast<double>(reach) >= std::max(4.0, 2 * growth) * last + 2;
}

Term with_exceptions(const Term& formula, const Function& function, const Task& task) {
  const std::vector<std::size_t> misses = task.misses_of(formula);
  if (misses.empty()) return formula;
  if (2 * misses.size() > task.size()) return {};
  const Column keys = function.term.on(task.rows);
  std::map<Number, Number> right;
  for (const std::size_t place : misses) right[keys.values[place]] = task.answers[place];
  std::vector<Number> wrong_at;
  std::map<Number, std::vector<Number>> by_answer;
  for (const auto& [key, answer] : right) {
    wrong_at.push_back(key);
    by_answer[answer].push_back(key);
  }
  if (right.size() > kMostExceptions || !has_ended(wrong_at, function.dense_points().back().key))
    return {};
  Term mended = formula;
  for (const auto& [answer, its_keys] : by_answer) {
    const bool are_first = its_keys.back() == function.points[its_keys.size() - 1].key;
    mended = by_cases(
        are_first ? at_most(function.term, its_keys.back()) : is_among(function.term, its_keys),
        function.constant(answer), mended);
  }
  return mended;
}

}  // namespace referee::patterns::synthesis
