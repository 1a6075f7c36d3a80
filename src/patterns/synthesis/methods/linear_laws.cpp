// Solves for a linear law among sums and counts: one that gives a number, or that holds wherever a
// condition has one value. Elimination is modulo a prime, and the factors are then recovered.

#include <algorithm>
#include <numeric>

#include "patterns/synthesis/methods/methods.hpp"
#include "patterns/synthesis/primitives/kernels.hpp"

namespace referee::patterns::synthesis {
namespace {

constexpr Number kPrime = 2'147'483'647;
constexpr std::size_t kMostFeatures = 160;
constexpr std::size_t kRowsOfLaw = 300;
// A law counts only if it holds on this many more examples than it takes to solve for it.
constexpr std::size_t kSpareRows = 24;
constexpr std::size_t kLongestLaw = 7;
constexpr Number kLargestInLaw = 1000;

using Residues = std::vector<Number>;

Number inverse_of(Number value) {
  Number result = 1;
  for (Number exponent = kPrime - 2; exponent > 0; exponent /= 2, value = value * value % kPrime) {
    if (exponent % 2 == 1) result = result * value % kPrime;
  }
  return result;
}

class Elimination {
 public:
  explicit Elimination(std::size_t rows) : rows_(rows) {}

  [[nodiscard]] std::size_t rank() const { return basis_.size(); }

  /// Adds the column, unless earlier ones make it. Then it gives small factors of those that were
  /// added, and last of this one, whose combination is 0; or none if they are not small.
  std::optional<std::vector<Number>> add(Items column) {
    Residues reduced(rows_ + kMostFeatures + 2);
    std::ranges::transform(column, reduced.begin(),
                           [](Number value) { return kernels::remainder(value, kPrime); });
    reduced[rows_ + rank()] = 1;
    for (const auto& [pivot, earlier] : basis_) {
      const Number factor = kPrime - reduced[pivot];
      for (std::size_t at = 0; factor != kPrime && at < rows_ + rank(); ++at)
        reduced[at] = (reduced[at] + factor * earlier[at]) % kPrime;
    }
    const auto pivot = static_cast<std::size_t>(
        std::ranges::find_if(reduced, [](Number each) { return each != 0; }) - reduced.begin());
    if (pivot >= rows_) return small_multiple(Items(reduced).subspan(rows_, rank() + 1));
    const Number inverse = inverse_of(reduced[pivot]);
    for (Number& each : reduced) each = each * inverse % kPrime;
    basis_.emplace_back(pivot, std::move(reduced));
    return std::nullopt;
  }

 private:
  static std::vector<Number> small_multiple(Items residues) {
    constexpr Number kLargestDenominator = 100;
    std::vector<Number> factors(residues.size());
    for (Number scale = 1; scale <= kLargestDenominator; ++scale) {
      std::ranges::transform(residues, factors.begin(), [&](Number each) {
        return (each * scale + kPrime / 2) % kPrime - kPrime / 2;
      });
      if (std::ranges::all_of(factors, [](Number each) { return std::abs(each) <= kLargestInLaw; }))
        return factors;
    }
    return {};
  }

  std::size_t rows_;
  std::vector<std::pair<std::size_t, Residues>> basis_;
};

std::vector<Term> additive_features(const Task& task, Desk& desk) {
  constexpr std::size_t kTermsLookedAt = 6000;
  const Task sample = sample_of(task, kGlance.rows, desk);
  const Bank bank(sample, kTermsLookedAt, desk.budget);
  std::vector<Term> features;
  for (const Bank::Entry* entry : bank.numbers()) {
    const bool adds = entry->primitive == nullptr || entry->primitive->is(kAdds) ||
                      entry->cost <= 2 * kCostOfVariable;
    if (entry->is_feature() && adds && !entry->column.has_gaps && features.size() < kMostFeatures)
      features.push_back(entry->term());
  }
  return features;
}

/// The first factor is the constant's. Null if the law is long.
Term law_of(std::span<const Number> factors, const std::vector<Term>& terms, Number divisor) {
  std::vector<std::pair<Number, Term>> parts;
  for (std::size_t index = 1; index < factors.size(); ++index) {
    if (factors[index] != 0) parts.emplace_back(factors[index], terms[index - 1]);
  }
  return parts.empty() || parts.size() > kLongestLaw ? Term()
                                                     : combination(parts, factors[0], divisor);
}

/// Calls `take` with each law that holds on the task's examples, until it gives false. With
/// `of_answers`, a law is a term that equals the answer; otherwise one that is 0.
void for_each_law(const Task& task, const std::vector<Term>& features, bool of_answers, Desk& desk,
                  const std::function<bool(const Term&)>& take) {
  Elimination elimination(task.size());
  std::ignore = elimination.add(Residues(task.size(), 1));
  std::vector<Term> added;
  for (const Term& feature : features) {
    if (elimination.rank() + kSpareRows > task.size()) break;
    desk.budget.spend(2 * task.size() * elimination.rank());
    const Column column = feature.on(task.rows);
    if (column.has_gaps) continue;
    const auto factors = elimination.add(column.values);
    added.push_back(feature);
    const Term law =
        factors && !factors->empty() && !of_answers ? law_of(*factors, added, 1) : Term();
    if (law && !take(law)) return;
    if (factors) added.pop_back();
  }
  auto factors = of_answers ? elimination.add(task.answers) : std::nullopt;
  if (!factors || factors->empty()) return;
  const Number divisor = factors->back();
  factors->pop_back();
  for (Number& factor : *factors) factor = -factor;
  if (const Term law = law_of(*factors, added, divisor)) take(law);
}

}  // namespace

Term by_linear_laws(const Task& task, Desk& desk) {
  constexpr std::size_t kMostLaws = 4;
  const std::vector<Term> features = additive_features(task, desk);
  Term found;
  if (task.sort != Sort::condition) {
    for_each_law(sample_of(task, kRowsOfLaw, desk), features, true, desk, [&](const Term& law) {
      if (task.is_fitted_by(law)) found = law;
      return false;
    });
    return found;
  }
  Task richer = task;
  const Task sample = sample_of(task, kRowsOfLaw, desk);
  for (const Number answer : {0, 1}) {
    const Task kind = task.where([&](std::size_t place) { return task.answers[place] == answer; });
    for_each_law(sample_of(kind, kRowsOfLaw, desk), features, false, desk, [&](const Term& law) {
      // One that holds on most examples of both kinds says nothing of the answer.
      if (4 * std::ranges::count(law.on(sample.rows).values, 0) < 3 * std::ssize(sample.rows))
        richer.seeds.push_back(law.costing(kCostOfVariable + 1));
      return richer.seeds.size() < task.seeds.size() + kMostLaws;
    });
  }
  return richer.seeds.size() > task.seeds.size() ? enumerated(richer, kModest, desk).formula
                                                 : Term();
}

}  // namespace referee::patterns::synthesis
