// Sums of the variables with small factors, their extremes, and comparisons between them.

#include <numeric>

#include "patterns/guess/families/families.hpp"

namespace referee::patterns {
namespace {

void add_combinations(const std::vector<std::string>& names, int largest, std::size_t next,
                      const std::string& sum, int common, Ideas& ideas) {
  if (next == names.size()) {
    if (common == 1) ideas.terms.push_back(sum);
    return;
  }
  // A sum and its negative tell the same, so the first factor is positive.
  for (int factor = sum.empty() ? 0 : -largest; factor <= largest; ++factor) {
    const std::string product =
        std::abs(factor) == 1 ? names[next] : fmt::format("{} * {}", std::abs(factor), names[next]);
    const std::string longer = factor == 0 ? sum
                               : sum.empty()
                                   ? product
                                   : fmt::format("{} {} {}", sum, factor < 0 ? '-' : '+', product);
    add_combinations(names, largest, next + 1, longer, std::gcd(common, factor), ideas);
  }
}

}  // namespace

void suggest_linear(Table& table, const Rows& /*rows*/, Ideas& ideas) {
  const std::vector<std::string>& names = table.numbers();
  constexpr std::size_t kMostCombined = 5;
  if (names.size() <= kMostCombined) {
    add_combinations(names, names.size() <= 2 ? 4 : names.size() == 3 ? 2 : 1, 0, "", 0, ideas);
  } else {
    ideas.terms.insert(ideas.terms.end(), names.begin(), names.end());
    ideas.term("{}", fmt::join(names, " + "));
  }
  if (names.size() > 2) {
    for (const char* extreme : {"min", "max"})
      ideas.term("{}({})", extreme, fmt::join(names, ", "));
  }
  for_each_pair(table, [&](const std::string& a, const std::string& b) {
    for (const char* function : {"min", "max"}) ideas.term("{}({}, {})", function, a, b);
    ideas.term("abs({} - {})", a, b);
    for (const char* relation : {"==", "<", ">"}) ideas.condition("{} {} {}", a, relation, b);
    for (int modulus = 2; modulus <= 8; ++modulus)
      ideas.condition("{0} % {2} == {1} % {2}", a, b, modulus);
  });
}

}  // namespace referee::patterns
