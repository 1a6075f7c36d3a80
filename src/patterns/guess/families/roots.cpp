// Values that step up at the squares or the triangular numbers, or in proportion.

#include "patterns/guess/families/families.hpp"

namespace referee::patterns {

void suggest_roots(Table& table, const Rows& /*rows*/, Ideas& ideas) {
  for (const std::string& x : table.numbers()) {
    ideas.term("isqrt({})", x);
    ideas.term("(isqrt(8 * {} + 1) - 1) / 2", x);
    ideas.condition("isqrt({0}) ** 2 == {0}", x);
    ideas.condition("isqrt(8 * {0} + 1) ** 2 == 8 * {0} + 1", x);
    for (int divisor = 2; divisor <= 8 && !table.wants_condition(); ++divisor) {
      for (int offset = 0; offset < divisor; ++offset)
        ideas.term("{} / {}", shifted(x, offset), divisor);
    }
  }
}

}  // namespace referee::patterns
