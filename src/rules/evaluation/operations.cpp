#include "rules/evaluation/operations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <utility>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::rules {
namespace {

/// An operator's place in the rules, for its failures.
struct Site {
  const Code& code;
  Evaluator& evaluator;

  [[nodiscard]] Int128 fitting(bool fits, Int128 result) const {
    if (!fits) [[unlikely]]
      evaluator.overflow(code);
    return result;
  }
  [[noreturn, gnu::noinline]] void fail_below(int least, Int128 value, const char* what) const {
    evaluator.fail(code, fmt::format("{} must be at least {}, but is {}", what, least, value));
  }
  [[nodiscard]] Int128 at_least(int least, Int128 value, const char* what) const {
    if (value < least) [[unlikely]]
      fail_below(least, value, what);
    return value;
  }
  [[noreturn, gnu::noinline]] void fail_on_zero() const {
    evaluator.fail(code, "division by zero");
  }
};

Int128 add(Site site, Int128 left, Int128 right) {
  const bool fits = !__builtin_add_overflow(left, right, &left);
  return site.fitting(fits, left);
}

Int128 subtract(Site site, Int128 left, Int128 right) {
  const bool fits = !__builtin_sub_overflow(left, right, &left);
  return site.fitting(fits, left);
}

Int128 multiply(Site site, Int128 left, Int128 right) {
  const bool fits = try_multiply(left, right, left);
  return site.fitting(fits, left);
}

Int128 divide(Site site, Int128 left, Int128 right) {
  if (right == 0) site.fail_on_zero();
  return right == -1 ? subtract(site, 0, left) : floor_divide(left, right).quotient;
}

Int128 modulo(Site site, Int128 left, Int128 right) {
  if (right == 0) site.fail_on_zero();
  return right == -1 ? 0 : floor_divide(left, right).remainder;
}

Int128 power(Site site, Int128 base, Int128 exponent) {
  const bool fits = try_power(base, site.at_least(0, exponent, "an exponent"), base);
  return site.fitting(fits, base);
}

Int128 shifted_left(Site site, Int128 value, Int128 places) {
  const bool fits = try_shift_left(value, site.at_least(0, places, "a shift"), value);
  return site.fitting(fits, value);
}

Int128 shifted_right(Site site, Int128 value, Int128 places) {
  return shift_right(value, site.at_least(0, places, "a shift"));
}

Int128 common_divisor(Site site, Int128 left, Int128 right) {
  site.evaluator.budget().spend(8);
  const auto divisor = static_cast<Int128>(gcd(magnitude(left), magnitude(right)));
  return site.fitting(divisor >= 0, divisor);
}

Int128 logarithm(Site site, Int128 base, Int128 value) {
  base = site.at_least(2, base, "the base of ilog");
  return ilog(base, site.at_least(1, value, "the argument of ilog"));
}

template <Int128 (*kApply)(Site, Int128, Int128)>
Int128 binary(const Code& code, Evaluator& evaluator) {
  const Int128 left = evaluator.value(*code.left);
  return kApply({code, evaluator}, left, evaluator.value(*code.right));
}

/// For an operator that cannot fail.
template <class Apply>
Int128 total(const Code& code, Evaluator& evaluator) {
  const Int128 left = evaluator.value(*code.left);
  return Apply{}(left, evaluator.value(*code.right));
}

struct Lesser {
  Int128 operator()(Int128 left, Int128 right) const { return std::min(left, right); }
};
struct Greater {
  Int128 operator()(Int128 left, Int128 right) const { return std::max(left, right); }
};

template <Op kOp>
Int128 unary(const Code& code, Evaluator& evaluator) {
  const Site site{code, evaluator};
  const Int128 value = evaluator.value(*code.left);
  switch (kOp) {
    case Op::negate:
      return subtract(site, 0, value);
    case Op::abs:
      return value < 0 ? subtract(site, 0, value) : value;
    case Op::isqrt:
      return isqrt(site.at_least(0, value, "the argument of isqrt"));
    case Op::popcount:
      return popcount(site.at_least(0, value, "the argument of popcount"));
    case Op::bit_length:
      return bit_length(site.at_least(0, value, "the argument of bit_length"));
    case Op::is_prime:
      return evaluator.primes().contains(value) ? 1 : 0;
    default:
      return 1 - value;
  }
}

Int128 element(const Code& code, Evaluator& evaluator) {
  const Int128 index = evaluator.value(*code.left);
  const format::IntegerList& list = evaluator.list(code.source->slot);
  if (index < 0 || index >= list.size()) {
    evaluator.fail(code, fmt::format("index {} is outside {}, whose length is {},", index,
                                     evaluator.game().name_of(code.source->slot), list.size()));
  }
  return list[static_cast<std::size_t>(index)];
}

template <bool kDeciding>
Int128 short_circuit(const Code& code, Evaluator& evaluator) {
  return (evaluator.holds(*code.left) == kDeciding ? kDeciding : evaluator.holds(*code.right)) ? 1
                                                                                               : 0;
}

Int128 choose(const Code& code, Evaluator& evaluator) {
  return evaluator.value(*code.operands[evaluator.value(*code.left) != 0 ? 1 : 2]);
}

Int128 member(const Code& code, Evaluator& evaluator) {
  const Int128 wanted = evaluator.value(*code.left);
  const Code& set = evaluator.chosen(*code.right);
  bool found = false;
  if (set.source->op == Op::range) {
    const Int128 first = evaluator.value(*set.left);
    found = wanted <= evaluator.value(*set.right) && first <= wanted;
  } else if (set.source->op == Op::primes) {
    found = wanted <= evaluator.value(*set.left) && evaluator.primes().contains(wanted);
  } else {
    found = !evaluator.for_each_member(set, [&](Int128 each) { return each != wanted; });
  }
  return found ? 1 : 0;
}

template <Op kOp>
Int128 fold(const Code& code, Evaluator& evaluator) {
  Int128 result = kOp == Op::all ? 1 : 0;
  evaluator.for_each(code.clauses, [&] {
    const Int128 each = evaluator.value(*code.left);
    if constexpr (kOp == Op::any || kOp == Op::all) {
      result = each;
      return (each != 0) == (kOp == Op::all);
    } else {
      result = kOp == Op::xor_all ? result ^ each : add({code, evaluator}, result, each);
      return true;
    }
  });
  return result;
}

constexpr auto kOperations = std::to_array<std::pair<Op, Operation>>({
    {Op::element, element},
    {Op::negate, unary<Op::negate>},
    {Op::add, binary<add>},
    {Op::subtract, binary<subtract>},
    {Op::multiply, binary<multiply>},
    {Op::divide, binary<divide>},
    {Op::modulo, binary<modulo>},
    {Op::power, binary<power>},
    {Op::shift_left, binary<shifted_left>},
    {Op::shift_right, binary<shifted_right>},
    {Op::bit_and, total<std::bit_and<>>},
    {Op::bit_or, total<std::bit_or<>>},
    {Op::bit_xor, total<std::bit_xor<>>},
    {Op::min, total<Lesser>},
    {Op::max, total<Greater>},
    {Op::abs, unary<Op::abs>},
    {Op::gcd, binary<common_divisor>},
    {Op::isqrt, unary<Op::isqrt>},
    {Op::ilog, binary<logarithm>},
    {Op::popcount, unary<Op::popcount>},
    {Op::bit_length, unary<Op::bit_length>},
    {Op::count, fold<Op::sum>},
    {Op::sum, fold<Op::sum>},
    {Op::xor_all, fold<Op::xor_all>},
    {Op::equal, total<std::equal_to<>>},
    {Op::not_equal, total<std::not_equal_to<>>},
    {Op::less, total<std::less<>>},
    {Op::less_equal, total<std::less_equal<>>},
    {Op::greater, total<std::greater<>>},
    {Op::greater_equal, total<std::greater_equal<>>},
    {Op::member, member},
    {Op::is_prime, unary<Op::is_prime>},
    {Op::logical_not, unary<Op::logical_not>},
    {Op::logical_and, short_circuit<false>},
    {Op::logical_or, short_circuit<true>},
    {Op::any, fold<Op::any>},
    {Op::all, fold<Op::all>},
    {Op::choose, choose},
});

}  // namespace

Operation operation_for(Op op) {
  const auto* found = std::ranges::find(kOperations, op, &std::pair<Op, Operation>::first);
  return found == kOperations.end() ? nullptr : found->second;
}

}  // namespace referee::rules
