// Multiples of a quadratic irrational, rounded down, in exact integers.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "patterns/synthesis/shapes/shapes.hpp"

namespace referee::patterns::synthesis {

Term Surd::times(const Term& term) const {
  const Term root = Term::call("isqrt(#1)", {d * Term::call("#1 ** 2", {term})});
  return combination({{p, term}, {1, root}}, 0, q);
}

// Each is the larger root of a x^2 + b x + c. Games give such equations with small coefficients,
// and mostly with a = 1.
std::vector<Surd> surds_between(long double low, long double high) {
  constexpr Number kLargestLeading = 6;
  constexpr Number kLargestCoefficient = 40;
  constexpr std::size_t kMostGiven = 3;
  constexpr long double kWidest = 0.2L;
  std::vector<Surd> found;
  if (low >= high || high - low > kWidest || high > kLargestCoefficient) return {};
  // A plain fraction is for enumeration to find.
  for (const long double denominator : {3, 4, 5}) {
    if (std::ceil(low * denominator - 1e-9L) <= high * denominator + 1e-9L) return {};
  }
  for (Number a = 1; a <= kLargestLeading; ++a) {
    for (Number b = -kLargestCoefficient; b <= kLargestCoefficient; ++b) {
      const auto c_for = [&](long double x) {
        return -(static_cast<long double>(a) * x + static_cast<long double>(b)) * x;
      };
      for (auto c = static_cast<Number>(std::ceil(c_for(high)));
           static_cast<long double>(c) < c_for(low); ++c) {
        const Number d = b * b - 4 * a * c;
        const Number root = std::llround(std::sqrt(static_cast<double>(std::max<Number>(d, 0))));
        if (d <= 0 || root * root == d || std::gcd(a, std::gcd(b, c)) > 1) continue;
        const Number weight = a * a * (1 + std::abs(b) + std::abs(c));
        found.push_back(b % 2 == 0 ? Surd{-b / 2, d / 4, a, weight} : Surd{-b, d, 2 * a, weight});
      }
    }
  }
  std::ranges::sort(found, {},
                    [](const Surd& each) { return std::tuple(each.weight, each.d, each.p); });
  found.resize(std::min(found.size(), kMostGiven));
  return found;
}

std::vector<Surd> slopes_of(std::span<const Function::Point> points) {
  long double low = 0;
  long double high = INFINITY;
  for (const auto [key, answer] : points) {
    if (key <= 0) continue;
    low = std::max(low, static_cast<long double>(answer) / static_cast<long double>(key));
    high = std::min(high, static_cast<long double>(answer + 1) / static_cast<long double>(key));
    if (low >= high) return {};
  }
  return surds_between(low, high);
}

// A set is such a sequence exactly if the count of its members up to each key is one.
void suggest_beatty_sequence(const Function& function, Suggestions& suggestions) {
  constexpr std::size_t kFewestPoints = 40;
  if (function.dense < kFewestPoints) return;
  const bool is_set = function.sort == Sort::condition;
  for (const Number shift : {0, 1, -1, 2}) {
    for (const Number offset : {0, 1, -1, 2}) {
      std::vector<Function::Point> points;
      Number members = 0;
      for (const auto [key, answer] : function.dense_points())
        points.push_back({key + shift, offset + (is_set ? members += answer : answer)});
      const Term key = function.term + shift;
      for (const Surd& slope : slopes_of(std::span(points).subspan(4))) {
        suggestions.push_back(
            is_set ? opposite(Term::call(
                         "#1 == #2", {slope.times(key), slope.times(function.term + (shift - 1))}))
                   : slope.times(key) + -offset);
      }
    }
  }
}

}  // namespace referee::patterns::synthesis
