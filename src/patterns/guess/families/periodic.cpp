// The answer as a function of one term: a threshold, a shift, or eventually periodic.

#include <algorithm>

#include "patterns/guess/families/families.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using Function = std::map<Int128, Int128>;

constexpr std::size_t kLongestPeriod = 1000;
constexpr std::size_t kFewestRepeats = 2;
constexpr std::size_t kMostListed = 24;

/// The target for each value of the term, if the term decides it on those rows.
std::optional<Function> function_of(Table::Column& term, const Table& table, const Rows& rows) {
  Function function;
  for (const std::size_t row : rows) {
    const std::optional<Int128> value = term[row];
    if (!value || function.emplace(*value, table.target(row)).first->second != table.target(row))
      return std::nullopt;
  }
  return function;
}

/// The values by remainder, for the least period that shows every remainder and repeats.
std::optional<Function> one_period_of(const Function& function, rules::Budget& budget) {
  const Int128 least = function.begin()->first;
  // Where most values of the term were never seen, they show no period.
  if (function.rbegin()->first / 4 - least / 4 > function.size()) return std::nullopt;
  std::vector<std::optional<Int128>> line(
      static_cast<std::size_t>(function.rbegin()->first - least) + 1);
  for (const auto& [key, value] : function) line[static_cast<std::size_t>(key - least)] = value;

  for (std::size_t period = 2;
       period <= kLongestPeriod && period * kFewestRepeats <= function.size(); ++period) {
    Function remainders;
    for (std::size_t first = 0; first < period && remainders.size() == first; ++first) {
      std::optional<Int128> value;
      bool fits = true;
      for (std::size_t at = first; at < line.size() && fits; at += period) {
        budget.spend();
        fits = !value || !line[at] || line[at] == value;
        if (!value) value = line[at];
      }
      if (fits && value) remainders[rules::floor_divide(least + first, period).remainder] = *value;
    }
    if (remainders.size() == period) return remainders;
  }
  return std::nullopt;
}

/// A condition on the term that picks out the keys with that value, if one is short.
std::optional<std::string> keys_with(Int128 wanted, const Function& function,
                                     const std::string& term) {
  std::vector<Int128> keys;
  std::vector<Int128> others;
  for (const auto& [key, value] : function) (value == wanted ? keys : others).push_back(key);
  if (keys.empty() || others.empty()) return std::nullopt;
  if (keys.size() == 1) return fmt::format("({}) == {}", term, keys[0]);
  if (others.size() == 1) return fmt::format("({}) != {}", term, others[0]);
  if (keys.back() < others.front()) return fmt::format("({}) <= {}", term, keys.back());
  if (keys.front() > others.back()) return fmt::format("({}) >= {}", term, keys.front());
  const auto is_inside = [&](Int128 other) { return other > keys.front() && other < keys.back(); };
  if (keys.size() > 2 && std::ranges::none_of(others, is_inside))
    return fmt::format("({}) in {}..{}", term, keys.front(), keys.back());
  const bool negated = others.size() < keys.size();
  if (std::min(keys.size(), others.size()) > kMostListed) return std::nullopt;
  return fmt::format("({}) {}in {{{}}}", term, negated ? "not " : "",
                     fmt::join(negated ? others : keys, ", "));
}

/// The function as an integer: a quotient where it climbs evenly, and otherwise case by case.
std::optional<std::string> values_of(const Function& function, const std::string& term) {
  const auto period = static_cast<Int128>(function.size());
  for (Int128 divisor = 1; divisor < period; ++divisor) {
    const auto climbs = [&](const auto& entry) { return entry.second == entry.first / divisor; };
    if (std::ranges::all_of(function, climbs))
      return divisor == 1 ? term : fmt::format("{} / {}", term, divisor);
  }
  Function rest = function;
  std::string text;
  while (true) {
    const Int128 least = std::ranges::min_element(rest, {}, &Function::value_type::second)->second;
    const std::optional<std::string> test = keys_with(least, rest, term);
    if (std::erase_if(rest, [&](const auto& entry) { return entry.second == least; }), rest.empty())
      return text + fmt::to_string(least);
    if (!test || text.size() > 4 * kMostListed * kMostListed) return std::nullopt;
    text += fmt::format("{} ? {} : ", *test, least);
  }
}

void suggest_values(const std::string& term, const Function& function, rules::Budget& budget,
                    Ideas& ideas) {
  if (const auto remainders = one_period_of(function, budget)) {
    const std::size_t period = remainders->size();
    // The period may climb evenly from some other start.
    for (std::size_t start = 0; start < period && start < kMostListed; ++start) {
      Function turned;
      for (const auto& [key, value] : *remainders) turned[(key + start) % period] = value;
      const auto values =
          start == 0 || turned[0] == 0
              ? values_of(turned,
                          fmt::format("({}) % {}", shifted("(" + term + ")", start), period))
              : std::nullopt;
      if (values) ideas.terms.push_back(*values);
    }
  }
  Function excess;
  for (const auto& [key, value] : function) excess[key] = value - key;
  ideas.terms.push_back(shifted("(" + term + ")", excess.rbegin()->second));
  if (const auto remainders = one_period_of(excess, budget)) {
    if (const auto values =
            values_of(*remainders, fmt::format("({}) % {}", term, remainders->size())))
      ideas.term("({}) + ({})", term, *values);
  }
}

/// A list of the values seen so far says nothing about the next, unless the list ended long before
/// the table did.
bool changes_only_early(const Function& function) {
  constexpr std::size_t kMostChanges = 8;
  const UInt128 farthest = std::max(rules::magnitude(function.begin()->first),
                                    rules::magnitude(function.rbegin()->first));
  std::size_t changes = 0;
  for (auto before = function.begin(), next = std::next(before); next != function.end();
       before = next++) {
    if (before->second == next->second) continue;
    const UInt128 distance =
        std::min(rules::magnitude(before->first), rules::magnitude(next->first));
    if (++changes > kMostChanges || (function.size() > kMostListed && distance > farthest / 4))
      return false;
  }
  return true;
}

void suggest_conditions(const std::string& term, const Function& function, rules::Budget& budget,
                        Ideas& ideas) {
  if (const auto test = keys_with(1, function, term); test && changes_only_early(function))
    ideas.conditions.push_back(*test);
  if (const auto remainders = one_period_of(function, budget)) {
    if (const auto test =
            keys_with(1, *remainders, fmt::format("({}) % {}", term, remainders->size())))
      ideas.conditions.push_back(*test);
  }
}

/// Periodic in each of two variables, with no one term that decides it.
void suggest_lattice(const std::string& a, const std::string& b, Table& table, const Rows& rows,
                     Ideas& ideas) {
  constexpr int kLongestSide = 8;
  for (int across = 2; across <= kLongestSide; ++across) {
    for (int down = 2; down <= kLongestSide; ++down) {
      const auto cells =
          function_of(table.column(fmt::format("{} % {} * {} + {} % {}", a, across, down, b, down)),
                      table, rows);
      if (!cells || cells->size() != static_cast<std::size_t>(across) * down) continue;
      std::vector<std::string> cases;
      for (int first = 0; first < across; ++first) {
        Function line;
        for (int second = 0; second < down; ++second)
          line[second] = cells->at(first * down + second);
        const auto test = keys_with(1, line, fmt::format("{} % {}", b, down));
        if (test || line[0] == 1)
          cases.push_back(
              fmt::format("{} % {} == {}{}", a, across, first, test ? " and " + *test : ""));
      }
      if (!cases.empty()) ideas.condition("{}", fmt::join(cases, " or "));
      return;
    }
  }
}

/// The rows past the start, where a pattern's exceptions lie.
Rows later_rows(Table& table, const Rows& rows) {
  Table::Column& first = table.column(table.numbers().front());
  Rows later = rows;
  std::ranges::sort(later, {}, [&](std::size_t row) { return std::pair(first[row].value(), row); });
  later.erase(later.begin(), later.begin() + std::ssize(later) / 4);
  return later;
}

}  // namespace

void suggest_periodic(Table& table, const Rows& rows, Ideas& ideas) {
  const Rows later = table.numbers().empty() ? rows : later_rows(table, rows);
  rules::Budget& budget = table.question().budget();
  for (const std::string& term : std::vector(ideas.terms)) {
    for (const Rows* fitted : {&later, &rows}) {
      const auto function = function_of(table.column(term), table, *fitted);
      if (!function) break;
      (table.wants_condition() ? suggest_conditions : suggest_values)(term, *function, budget,
                                                                      ideas);
    }
  }
  if (!table.wants_condition()) return;
  for_each_pair(table, [&](const std::string& a, const std::string& b) {
    suggest_lattice(a, b, table, rows, ideas);
  });
  for (const std::string& name : table.numbers()) {
    for (int modulus = 2; modulus <= 4; ++modulus) {
      for (int remainder = 0; remainder < modulus; ++remainder)
        ideas.condition("{} % {} == {}", name, modulus, remainder);
    }
    for (int small = 0; small <= 2; ++small) ideas.condition("{} == {}", name, small);
  }
}

}  // namespace referee::patterns
