// Primitives that make conditions, or choose by them.

#include <cmath>

#include "patterns/synthesis/primitives/kernels.hpp"

namespace referee::patterns::synthesis {
namespace kernels {
namespace {

// The branch that is not taken need have no value.
void choose_branches(Operands operands, Column& result) {
  result = *operands[0];
  for (std::size_t row = 0; row < result.values.size(); ++row) {
    Number& value = result.values[row];
    if (value != kNone) value = operands[value != 0 ? 1 : 2]->values[row];
  }
  note_gaps(result);
}

Number is_a_prime(Number x) {
  return x > kLargestFactored ? kNone : x > 1 && least_factor(x) == x;
}

Number is_a_square(Number x) {
  const auto root = std::llround(std::sqrt(static_cast<double>(std::max<Number>(x, 0))));
  return x < 0 ? kNone : root * root == x;
}

// clang-format off
constexpr auto kLogicPrimitives = std::to_array<PrimitiveRow>({
    {"#1 == #2", "ii>b", 1, kOfTwo<[](Number x, Number y) -> Number { return x == y; }>, kUnlisted},
    {"#1 <= #2", "ii>b", 1, kOfTwo<[](Number x, Number y) -> Number { return x <= y; }>, kUnlisted},
    {"#2 in #1", "Nn>b", 1, kFold<[](Items a, Number x) -> Number { return std::ranges::count(a, x) != 0; }>, kUnlisted},
    {"is_prime(#1)", "n>b", 5, kOfOne<is_a_prime>, kUnlisted | kFactorises},
    {"isqrt(#1) ** 2 == #1", "n>b", 6, kOfOne<is_a_square>, kUnlisted},
    {"popcount(#1) == 1", "n>b", 5, kOfOne<[](Number x) -> Number { return x < 0 ? kNone : x != 0 && (x & (x - 1)) == 0; }>, kUnlisted},
    {"not #1", "b>b", 0, kOfOne<[](Number x) { return 1 - x; }>, kUnlisted},
    {"#1 != #2", "bb>b", 3, kOfTwo<[](Number x, Number y) { return x ^ y; }>, kUnlisted},
    {"#1 ? #2 : #3", "bbb>b", 2, {choose_branches}, kUnlisted},
    {"#1 ? #2 : #3", "bnn>n", 3, {choose_branches}, kUnlisted},
});
// clang-format on

}  // namespace
}  // namespace kernels

std::span<const PrimitiveRow> logic_primitives() {
  return kernels::kLogicPrimitives;
}

}  // namespace referee::patterns::synthesis
