#pragma once

#include <fmt/format.h>

#include <array>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "patterns/guess/table.hpp"

namespace referee::patterns {

/// What the families suggest, in the rules language. A suggestion need not fit: each is tested, and
/// then tried with exceptions, negated, joined with others, and on either side of a case split.
struct Ideas {
  /// Integers that the answer may be, or be a simple or periodic function of.
  std::vector<std::string> terms;
  std::vector<std::string> conditions;
  /// For a condition: when the player to move loses in any position, as a proof needs it.
  std::map<std::string, std::string> invariants;

  template <class... Values>
  void term(fmt::format_string<Values...> pattern, Values&&... values) {
    terms.push_back(fmt::format(pattern, std::forward<Values>(values)...));
  }
  template <class... Values>
  void condition(fmt::format_string<Values...> pattern, Values&&... values) {
    conditions.push_back(fmt::format(pattern, std::forward<Values>(values)...));
  }
};

/// "x", "(x + 1)" or "(x - 1)".
[[nodiscard]] inline std::string shifted(const std::string& value, Int128 offset) {
  return offset == 0 ? value
                     : fmt::format("({} {} {})", value, offset < 0 ? '-' : '+',
                                   offset < 0 ? -offset : offset);
}

/// Calls `visit` with each pair of different variables, in one order.
template <class Visit>
void for_each_pair(const Table& table, const Visit& visit) {
  const std::vector<std::string>& names = table.numbers();
  for (std::size_t first = 0; first < names.size(); ++first) {
    for (std::size_t second = first + 1; second < names.size(); ++second)
      visit(names[first], names[second]);
  }
}

void suggest_linear(Table& table, const Rows& rows, Ideas& ideas);
void suggest_input_modulus(Table& table, const Rows& rows, Ideas& ideas);
void suggest_bits(Table& table, const Rows& rows, Ideas& ideas);
void suggest_bands(Table& table, const Rows& rows, Ideas& ideas);
void suggest_golden(Table& table, const Rows& rows, Ideas& ideas);
void suggest_roots(Table& table, const Rows& rows, Ideas& ideas);
void suggest_primes(Table& table, const Rows& rows, Ideas& ideas);
void suggest_periodic(Table& table, const Rows& rows, Ideas& ideas);

/// The periodic family comes last, because it builds on the others' terms.
inline constexpr std::array kFamilies{suggest_linear, suggest_input_modulus, suggest_bits,
                                      suggest_bands,  suggest_golden,        suggest_roots,
                                      suggest_primes, suggest_periodic};

}  // namespace referee::patterns
