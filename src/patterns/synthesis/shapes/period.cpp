// Eventually periodic, perhaps with a steady rise.

#include <algorithm>
#include <map>

#include "patterns/synthesis/primitives/kernels.hpp"
#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {
namespace {

using ByRemainder = std::map<Number, Number>;

constexpr Number kLongestPeriod = 1000;
constexpr std::size_t kMostListed = 40;

/// Each answer less `rise` for each whole period, if that depends only on the remainder.
std::optional<ByRemainder> one_period(std::span<const Function::Point> points, Number period,
                                      Number rise) {
  ByRemainder found;
  for (const auto [key, answer] : points) {
    const Number rest = answer - rise * kernels::quotient(key, period);
    if (found.emplace(kernels::remainder(key, period), rest).first->second != rest)
      return std::nullopt;
  }
  return found;
}

Term picking_remainders(const Term& remainder, const ByRemainder& table) {
  std::array<std::vector<Number>, 2> kinds;
  for (const auto& [key, answer] : table) kinds[static_cast<std::size_t>(answer)].push_back(key);
  const bool lists_truths = kinds[1].size() <= kinds[0].size();
  const std::vector<Number>& listed = kinds[lists_truths ? 1 : 0];
  if (listed.size() > 1) {
    if (kinds[1].back() < kinds[0].front()) return at_most(remainder, kinds[1].back());
    if (kinds[0].back() < kinds[1].front()) return opposite(at_most(remainder, kinds[0].back()));
    if (listed.size() > 2 && listed.back() - listed.front() < std::ssize(listed)) {
      const Term inside = by_cases(at_most(remainder, listed.front() - 1), Term::truth(false),
                                   at_most(remainder, listed.back()));
      return lists_truths ? inside : opposite(inside);
    }
  }
  if (listed.size() > kMostListed) return {};
  return lists_truths ? is_among(remainder, listed) : opposite(is_among(remainder, listed));
}

void suggest_numbers(const Term& term, Number period, Number rise, const ByRemainder& table,
                     Suggestions& suggestions) {
  const auto fits = [&](const auto& value_at) {
    return std::ranges::all_of(
        table, [&](const auto& entry) { return value_at(entry.first) == entry.second; });
  };
  if (rise != 0) {
    const auto& [first, at_first] = *table.begin();
    for (Number offset = at_first * period - rise * first, left = period; left > 0;
         ++offset, --left) {
      if (fits([&](Number key) { return kernels::quotient(rise * key + offset, period); }))
        return suggestions.push_back(combination({{rise, term}}, offset, period));
    }
  }
  for (Number shift = 0; rise == 0 && shift < period; ++shift) {
    for (Number divisor = 1; divisor < period; ++divisor) {
      if (fits([&](Number key) { return (key + shift) % period / divisor; }))
        return suggestions.push_back((term + shift) % period / divisor);
    }
  }
  if (period > Number{kMostListed}) return;
  std::vector<Number> items(static_cast<std::size_t>(period));
  for (const auto& [key, answer] : table) items[static_cast<std::size_t>(key)] = answer;
  const Term looked_up = Term::call("#1[#2]", {Term::table(items), term % period});
  suggestions.push_back(rise == 0 ? looked_up
                                  : combination({{rise, term / period}, {1, looked_up}}, 0));
}

}  // namespace

void suggest_period(const Function& function, Suggestions& suggestions) {
  constexpr Number kLargestRise = 1 << 20;
  const std::span<const Function::Point> late = function.late_points();
  if (late.empty()) return;
  // Each remainder must be seen to repeat, and a short period more often.
  for (Number period = 1; period <= kLongestPeriod && 2 * period + 4 <= std::ssize(late);
       ++period) {
    const auto again = std::ranges::find_if(late.subspan(1), [&](Function::Point each) {
      return (each.key - late[0].key) % period == 0;
    });
    if (again == late.end()) continue;
    const Number rise = (again->answer - late[0].answer) / ((again->key - late[0].key) / period);
    if ((function.sort == Sort::condition && rise != 0) || std::abs(rise) > kLargestRise) continue;
    const std::optional<ByRemainder> table = one_period(late, period, rise);
    if (!table) continue;
    if (period == 1 && rise == 0) return suggestions.push_back(function.constant(late[0].answer));
    if (function.sort != Sort::condition)
      return suggest_numbers(function.term, period, rise, *table, suggestions);
    if (const Term picked = picking_remainders(function.term % period, *table))
      suggestions.push_back(picked);
    return;
  }
}

}  // namespace referee::patterns::synthesis
