// Nim sums and the binary digits of a number.

#include "patterns/guess/families/families.hpp"

namespace referee::patterns {
namespace {

/// What one heap may be worth in a Nim sum.
std::vector<std::string> worths_of(const std::string& heap) {
  std::vector<std::string> worths{heap, shifted(heap, -1), shifted(heap, 1), heap + " / 2"};
  for (int modulus = 2; modulus <= 8; ++modulus)
    worths.push_back(fmt::format("{} % {}", heap, modulus));
  return worths;
}

// In misere play, a Nim sum decides the other way once no heap is worth more than 1.
void suggest_nim_sum(const std::string& sum, const std::string& all_small, Ideas& ideas) {
  ideas.terms.push_back(sum);
  ideas.condition("({}) == ({} ? 1 : 0)", sum, all_small);
}

void suggest_sums_of_variables(const std::vector<std::string>& names, Ideas& ideas) {
  for (std::size_t kind = 0; kind < worths_of("").size(); ++kind) {
    std::vector<std::string> worths;
    worths.reserve(names.size());
    for (const std::string& name : names) worths.push_back(worths_of(name)[kind]);
    suggest_nim_sum(fmt::format("{}", fmt::join(worths, " xor ")),
                    fmt::format("max({}) <= 1", fmt::join(worths, ", ")), ideas);
  }
}

void suggest_digits(const std::string& x, Ideas& ideas) {
  for (const int offset : {0, 1}) {
    const std::string value = shifted(x, offset);
    const std::string lowest_bit = fmt::format("({0} & -{0})", value);
    ideas.terms.push_back(lowest_bit);
    ideas.term("popcount({})", value);
    ideas.term("bit_length({})", value);
    ideas.term("bit_length({})", lowest_bit);
    ideas.term("{} / {}", value, lowest_bit);
    ideas.term("{} / (2 * {})", x, lowest_bit);
    ideas.term("{0} - 2 ** ilog(2, {0})", value);
  }
  ideas.condition("popcount({}) == 1", x);
  ideas.condition("bit_length({}) % 2 == 0", x);
  ideas.term("{0} xor {0} / 2", x);
  for (const int offset : {2, -1}) ideas.term("popcount({})", shifted(x, offset));
}

}  // namespace

void suggest_bits(Table& table, const Rows& /*rows*/, Ideas& ideas) {
  const std::vector<std::string>& names = table.numbers();
  for (const std::string& name : names) suggest_digits(name, ideas);
  if (names.size() > 1) suggest_sums_of_variables(names, ideas);
  for_each_pair(table, [&](const std::string& a, const std::string& b) {
    ideas.term("{} xor {}", a, b);
    ideas.term("{} & {}", a, b);
    for (const char* relation : {"==", "<", ">"}) {
      ideas.condition("bit_length({}) {} bit_length({})", a, relation, b);
      ideas.condition("({0} & -{0}) {1} ({2} & -{2})", a, relation, b);
    }
    ideas.condition("({0} & -{0}) > {1}", a, b);
  });
  const std::string heap = table.unused_name("h");
  for (const std::string& list : table.lists()) {
    const std::string loop = fmt::format(" for {} in {})", heap, list);
    ideas.term("sum({}{}", heap, loop);
    for (const std::string& worth : worths_of(heap)) {
      suggest_nim_sum(fmt::format("xor({}{}", worth, loop),
                      fmt::format("all({} <= 1{}", worth, loop), ideas);
    }
  }
}

}  // namespace referee::patterns
