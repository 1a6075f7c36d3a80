// Rare keys at which a polynomial is a square: figurate numbers, and the members of a recurrence
// such as Fibonacci's or Pell's.

#include <algorithm>
#include <cmath>
#include <set>

#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {

void suggest_squares(const Function& function, Suggestions& suggestions) {
  constexpr Number kLargestFactor = 60;
  constexpr Number kLargestKey = 1 << 24;
  constexpr std::size_t kFewestKeys = 6;
  if (function.sort != Sort::condition) return;
  const auto truths = std::ranges::count(function.dense_points(), 1, &Function::Point::answer);
  const Number rare = 2 * static_cast<std::size_t>(truths) < function.dense ? 1 : 0;
  std::vector<Number> keys;
  for (const auto [key, answer] : function.points) {
    if (answer == rare && key > 1 && key < kLargestKey) keys.push_back(key);
  }
  if (keys.size() < kFewestKeys || 4 * keys.size() > function.dense) return;
  const std::span<const Number> late = std::span(keys).subspan(keys.size() / 3);

  const auto try_factors = [&](const Term& base, const auto& base_at, std::size_t most_offsets) {
    for (Number factor = 1; factor <= kLargestFactor; ++factor) {
      std::set<Number> offsets;
      for (std::size_t at = 0; at < late.size() && offsets.size() <= most_offsets; ++at) {
        const Number value = factor * base_at(late[at]);
        const Number root = std::llround(std::sqrt(static_cast<double>(value)));
        offsets.insert(root * root - value);
      }
      if (offsets.size() > most_offsets) continue;
      Term any = Term::truth(false);
      for (const Number offset : offsets) {
        const Term is_square = Term::call("isqrt(#1) ** 2 == #1", {factor * base + offset});
        any = any.is_constant() ? is_square : by_cases(is_square, Term::truth(true), any);
      }
      suggestions.push_back(rare == 1 ? any : opposite(any));
    }
  };
  try_factors(function.term, [](Number key) { return key; }, 1);
  for (const Number shift : {0, 1, -1})
    try_factors(
        Term::call("#1 ** 2", {function.term + shift}),
        [&](Number key) { return (key + shift) * (key + shift); }, 2);
}

}  // namespace referee::patterns::synthesis
