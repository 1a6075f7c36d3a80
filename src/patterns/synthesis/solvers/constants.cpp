// A number `(p * a + q * b + k) / m`, for terms a and b and constants that are solved for.

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <numeric>

#include "format/generating/random.hpp"
#include "patterns/synthesis/solvers/solvers.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns::synthesis {
namespace {

using Entry = Bank::Entry;

constexpr Number kLargestFactor = 64;
// Past this, the products below could overflow.
constexpr Number kLargestSolvedFor = Number{1} << 40;

/// `(p * a + q * b + k) / m` at its lowest terms, if the factors are small and it is exact.
Term exact_combination(const Branch& branch, const Entry& a, const Entry& b,
                       std::array<Int128, 3> factors) {
  const auto common = static_cast<Int128>(
      rules::gcd(rules::gcd(rules::magnitude(factors[0]), rules::magnitude(factors[1])),
                 rules::magnitude(factors[2])));
  if (factors[2] == 0) return {};
  const Int128 divisor = factors[2] < 0 ? -common : common;
  for (Int128& factor : factors) {
    factor /= divisor;
    if (rules::magnitude(factor) > kLargestFactor) return {};
  }
  const auto p = static_cast<Number>(factors[0]);
  const auto q = static_cast<Number>(factors[1]);
  const auto m = static_cast<Number>(factors[2]);
  const auto rest = [&](std::size_t place) {
    return m * branch.answers[place] - p * a[place] - q * b[place];
  };
  const Number k = rest(branch.places[0]);
  if (!std::ranges::all_of(branch.places, [&](std::size_t place) { return rest(place) == k; }))
    return {};
  return combination({{p, a.term()}, {q, b.term()}}, k, m);
}

/// Solves by Cramer's rule, on differences from the first row.
Term fitted_pair(const Branch& branch, const Entry& a, const Entry& b, std::size_t other) {
  const std::size_t base = branch.places[0];
  const auto rise = [&](const auto& values, std::size_t place) {
    return Int128{values[place] - values[base]};
  };
  const Items y = branch.answers;
  for (const std::size_t place : branch.places) {
    const Int128 determinant = rise(a, other) * rise(b, place) - rise(a, place) * rise(b, other);
    if (determinant == 0) continue;
    return exact_combination(
        branch, a, b,
        {rise(y, other) * rise(b, place) - rise(y, place) * rise(b, other),
         rise(a, other) * rise(y, place) - rise(a, place) * rise(y, other), determinant});
  }
  return {};
}

}  // namespace

// Two projections send the answers and all constants to 0. Terms that combine into the answers then
// have projections in the same ratio, which a hash table finds.
Term solve_by_constants(const Branch& branch) {
  constexpr std::size_t kRowsProjected = 20;
  const Items y = branch.answers;
  if (std::ranges::any_of(
          branch.places, [&](std::size_t place) { return std::abs(y[place]) > kLargestSolvedFor; }))
    return {};
  const std::size_t base = branch.places[0];
  const std::size_t other =
      *std::ranges::find_if(branch.places, [&](std::size_t place) { return y[place] != y[base]; });
  struct Weight {
    std::size_t place;
    std::array<double, 2> factors{};
  };
  std::vector<Weight> weights{{base}, {other}};
  format::Random random(1);
  for (const std::size_t place : branch.places) {
    if (place == base || place == other || weights.size() == kRowsProjected) continue;
    Weight& added = weights.emplace_back(Weight{place});
    for (const std::size_t axis : {0, 1}) {
      const auto scale = static_cast<double>(random.between(-999, 999));
      added.factors[axis] = scale * static_cast<double>(y[base] - y[other]);
      weights[0].factors[axis] += scale * static_cast<double>(y[other] - y[place]);
      weights[1].factors[axis] += scale * static_cast<double>(y[place] - y[base]);
    }
  }
  Term best;
  absl::flat_hash_map<double, const Entry*> by_ratio;
  for (const Entry* entry : branch.bank.numbers(branch.most_terms)) {
    if (entry->cost >= (best ? best.cost() : branch.bound)) break;
    branch.budget.spend(3 * kRowsProjected);
    if (std::max(entry->high, -entry->low) > kLargestSolvedFor || !has_value_on(*entry, branch))
      continue;
    std::array<double, 2> projection{};
    for (const auto& [place, factors] : weights) {
      for (const std::size_t axis : {0, 1})
        projection[axis] += factors[axis] * static_cast<double>((*entry)[place]);
    }
    if (projection[0] == 0 && projection[1] == 0) {
      keep_cheaper(best,
                   exact_combination(branch, *entry, *entry,
                                     {y[other] - y[base], 0, (*entry)[other] - (*entry)[base]}));
      continue;
    }
    const auto [first, is_new] = by_ratio.try_emplace(projection[0] / projection[1], entry);
    if (!is_new) keep_cheaper(best, fitted_pair(branch, *first->second, *entry, other));
  }
  return best;
}

}  // namespace referee::patterns::synthesis
