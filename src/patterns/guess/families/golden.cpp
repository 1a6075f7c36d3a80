// The golden ratio and its kin, in exact integers: floor(d * phi) is (d + isqrt(5 * d * d)) / 2.

#include "patterns/guess/families/families.hpp"

namespace referee::patterns {
namespace {

void suggest_beatty_pairs(const std::string& a, const std::string& b, Ideas& ideas) {
  const std::string smaller = fmt::format("min({}, {})", a, b);
  const std::string gap = fmt::format("abs({} - {})", a, b);
  for (const int offset : {0, -1}) {
    ideas.condition("{} == ({} + isqrt(5 * ({} - {}) ** 2)) / 2", shifted(smaller, offset), gap, a,
                    b);
  }
  // Where a move may take amounts that differ by less than t, the k-th pair is t * k apart.
  for (int t = 2; t <= 6; ++t) {
    ideas.condition(
        "{0} % {1} == 0 and {2} == (isqrt({3} * ({0} / {1}) ** 2) - {4} * {0} / {1}) / 2", gap, t,
        smaller, t * t + 4, t - 2);
  }
  // The larger is less than phi times the smaller.
  ideas.condition("max({}, {}) * {} < {} ** 2", a, b, gap, smaller);
  ideas.condition("{0} * ({0} - {1}) < {1} ** 2", a, b);
  ideas.condition("{0} * ({0} - {1}) < {1} ** 2", b, a);
}

}  // namespace

void suggest_golden(Table& table, const Rows& /*rows*/, Ideas& ideas) {
  for_each_pair(table, [&](const std::string& a, const std::string& b) {
    suggest_beatty_pairs(a, b, ideas);
  });
  const std::string sign = table.unused_name("d");
  for (const std::string& name : table.numbers()) {
    for (const int offset : {0, 1, -1}) {
      const std::string n = shifted(name, offset);
      // n is a Fibonacci number when 5 n^2 + 4 or 5 n^2 - 4 is a square.
      ideas.condition(
          "any(isqrt(5 * {0} ** 2 + {1}) ** 2 == 5 * {0} ** 2 + {1} for {1} in {{4, -4}})", n,
          sign);
      ideas.term("({0} + isqrt(5 * {0} ** 2)) / 2", n);
      // Whether n is floor(k * phi) for some k.
      ideas.term("({0} + 1 + isqrt(5 * ({0} + 1) ** 2)) / 2 - ({0} + isqrt(5 * {0} ** 2)) / 2", n);
    }
  }
}

}  // namespace referee::patterns
