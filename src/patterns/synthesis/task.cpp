#include "patterns/synthesis/task.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace referee::patterns::synthesis {

Task Task::where(const std::function<bool(std::size_t)>& keeps) const {
  Task some{{}, {}, sort, seeds, has_long_lists, is_tested_far, is_asked_often, wants_itemwise};
  for (std::size_t place = 0; place < size(); ++place) {
    if (!keeps(place)) continue;
    some.rows.push_back(rows[place]);
    some.answers.push_back(answers[place]);
  }
  return some;
}

Task Task::thinned(std::size_t count) const {
  // An even stride could meet only one remainder of a variable.
  constexpr std::uint64_t kScatter = 0x9E3779B97F4A7C15;
  return where([&](std::size_t place) { return (place * kScatter >> 32) * size() >> 32 < count; });
}

std::vector<std::size_t> Task::misses_of(const Term& term) const {
  const Column given = term.on(rows);
  std::vector<std::size_t> misses;
  for (std::size_t place = 0; place < size(); ++place) {
    if (given.values[place] != answers[place]) misses.push_back(place);
  }
  return misses;
}

std::vector<Term> Task::variables() const {
  std::vector<Term> found;
  std::vector<std::vector<Number>> seen;
  for (const Term& seed : seeds) {
    if (seed.sort() != Sort::number || seed.cost() > kCostOfVariable) continue;
    Column column = seed.on(rows);
    if (column.has_gaps || std::ranges::count(seen, column.values) > 0 ||
        std::ranges::adjacent_find(column.values, std::not_equal_to{}) == column.values.end())
      continue;
    found.push_back(seed);
    seen.push_back(std::move(column.values));
  }
  return found;
}

Term Task::taken_on_trust(std::string text, int cost) const {
  Column column{std::vector<Number>(std::ranges::max(rows) + 1, kNone)};
  for (const Term& seed : seeds) {
    if (!seed.is_constant())
      column.values.resize(std::max(column.rows(), seed.rows_known()), kNone);
  }
  for (std::size_t place = 0; place < size(); ++place) column.values[rows[place]] = answers[place];
  return Term::leaf(std::move(text), sort, std::move(column), cost);
}

double Task::information() const {
  std::map<Number, double> counts;
  for (const Number answer : answers) ++counts[answer];
  double bits = 0;
  for (const auto& [answer, count] : counts)
    bits += count * std::log2(static_cast<double>(size()) / count);
  return bits;
}

}  // namespace referee::patterns::synthesis
