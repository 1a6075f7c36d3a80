// Primes, counts of factors, and common divisors.

#include "patterns/guess/families/families.hpp"

namespace referee::patterns {

void suggest_primes(Table& table, const Rows& /*rows*/, Ideas& ideas) {
  const std::string p = table.unused_name("p");
  for (const std::string& x : table.numbers()) {
    for (const int offset : {0, 1, -1}) ideas.condition("is_prime({})", shifted(x, offset));
    ideas.condition("{0} % 2 == 0 and is_prime({0} / 2)", x);
    const std::string factors = fmt::format("{0} for {0} in prime_factors({1})", p, x);
    ideas.term("count({})", factors);
    ideas.term("count({} if {} > 2)", factors, p);
    ideas.term("count({} if {} > 2) + 1 - {} % 2", factors, p, x);
    ideas.term("count({0} for {0} in divisors({1}))", p, x);
    ideas.term("count({0} for {0} in divisors({1}) if is_prime({0}))", p, x);
  }
  for_each_pair(table, [&](const std::string& a, const std::string& b) {
    ideas.term("gcd({}, {})", a, b);
    ideas.term("max({0}, {1}) / gcd({0}, {1})", a, b);
    ideas.term("({0} + {1}) / gcd({0}, {1})", a, b);
  });
}

}  // namespace referee::patterns
