#include "rules/evaluation/interval.hpp"

#include <algorithm>
#include <array>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::rules {
namespace {

constexpr Interval kAny{};
constexpr Interval kEither{0, 1};

bool is_infinite(Int128 end) {
  return end == kInt128Min || end == kInt128Max;
}

Int128 infinity(bool negative) {
  return negative ? kInt128Min : kInt128Max;
}

Int128 negated(Int128 end) {
  return is_infinite(end) ? infinity(end > 0) : -end;
}

Interval negated(Interval values) {
  return {negated(values.high), negated(values.low)};
}

Int128 add_ends(Int128 one, Int128 other, Int128 unbounded) {
  if (one == unbounded || other == unbounded) return unbounded;
  Int128 sum = 0;
  return __builtin_add_overflow(one, other, &sum) ? infinity(one < 0) : sum;
}

Interval add(Interval one, Interval other) {
  return {add_ends(one.low, other.low, kInt128Min), add_ends(one.high, other.high, kInt128Max)};
}

/// For a function that is monotonic in each argument, so that its extremes lie at the corners.
template <class Function>
Interval corners(Interval one, Interval other, const Function& function) {
  const auto [low, high] =
      std::minmax({function(one.low, other.low), function(one.low, other.high),
                   function(one.high, other.low), function(one.high, other.high)});
  return {low, high};
}

Interval multiply(Interval one, Interval other) {
  return corners(one, other, [](Int128 left, Int128 right) {
    Int128 product = 0;
    if (left == 0 || right == 0) return product;
    const bool fits =
        !is_infinite(left) && !is_infinite(right) && try_multiply(left, right, product);
    return fits ? product : infinity((left < 0) != (right < 0));
  });
}

Int128 largest_magnitude(Interval values) {
  return std::max(negated(values.low), values.high);
}

Interval either_sign(Int128 largest) {
  return {negated(largest), largest};
}

Interval divide(Interval dividend, Interval divisor) {
  if (divisor.low < 0 || divisor.high < 1) return either_sign(largest_magnitude(dividend));
  return corners(dividend, {std::max<Int128>(divisor.low, 1), divisor.high},
                 [](Int128 left, Int128 right) {
                   return is_infinite(left) ? left : floor_divide(left, right).quotient;
                 });
}

Interval power(Interval base, Interval exponent) {
  exponent = {std::max<Int128>(exponent.low, 0), std::max<Int128>(exponent.high, 0)};
  const auto raise = [](Int128 left, Int128 right) {
    Int128 result = 0;
    return try_power(left, right, result) ? result : kInt128Max;
  };
  if (base.low >= 0) return corners(base, exponent, raise);
  return either_sign(std::max<Int128>(raise(largest_magnitude(base), exponent.high), 1));
}

Interval hull(Interval one, Interval other) {
  if (one.is_empty()) return other;
  if (other.is_empty()) return one;
  return {std::min(one.low, other.low), std::max(one.high, other.high)};
}

/// Holds whatever bit operations can make of the values.
Interval same_width(Interval values) {
  const Int128 largest = largest_magnitude(values);
  const Int128 ones =
      bit_length(largest) >= 127 ? kInt128Max : (Int128{1} << bit_length(largest)) - 1;
  return {values.low < 0 ? -ones - 1 : 0, ones};
}

Interval is_less(Interval one, Interval other) {
  // Unbounded ends say nothing about each other.
  const bool never = one.low >= other.high && !is_infinite(other.high) && one.low != kInt128Min;
  return {one.high < other.low ? 1 : 0, never ? 0 : 1};
}

Interval logical_not(Interval truth) {
  return {1 - truth.high, 1 - truth.low};
}

Interval is_equal(Interval one, Interval other) {
  if (one.high < other.low || other.high < one.low) return {0, 0};
  return kEither;
}

Interval unary_interval(Op op, Interval x) {
  switch (op) {
    case Op::negate:
      return negated(x);
    case Op::abs:
      return {std::max({Int128{0}, x.low, negated(x.high)}), largest_magnitude(x)};
    case Op::isqrt:
      return {isqrt(std::max<Int128>(x.low, 0)),
              is_infinite(x.high) ? x.high : isqrt(std::max<Int128>(x.high, 0))};
    case Op::popcount:
    case Op::bit_length:
      return {0, bit_length(std::max<Int128>(x.high, 0))};
    case Op::logical_not:
      return logical_not(x);
    case Op::divisors:
      return {1, x.high};
    case Op::digits:
      return {0, 9};
    case Op::primes:
    case Op::prime_factors:
      return {2, x.high};
    default:
      return kEither;
  }
}

Interval binary_interval(Op op, Interval x, Interval y) {
  switch (op) {
    case Op::add:
      return add(x, y);
    case Op::subtract:
      return add(x, negated(y));
    case Op::multiply:
      return multiply(x, y);
    case Op::divide:
      return divide(x, y);
    case Op::modulo:
      if (y.low < 0) return either_sign(largest_magnitude(y));
      return {0, std::max<Int128>(0, std::min(x.low >= 0 ? x.high : kInt128Max,
                                              add_ends(y.high, -1, kInt128Max)))};
    case Op::power:
      return power(x, y);
    case Op::shift_left:
      return multiply(x, power({2, 2}, y));
    case Op::shift_right:
      return divide(x, power({2, 2}, y));
    case Op::bit_and:
      if (x.low >= 0 || y.low >= 0) return {0, x.low >= 0 ? x.high : y.high};
      [[fallthrough]];
    case Op::bit_or:
    case Op::bit_xor:
      return same_width(hull(x, y));
    case Op::min:
      return {std::min(x.low, y.low), std::min(x.high, y.high)};
    case Op::max:
      return {std::max(x.low, y.low), std::max(x.high, y.high)};
    case Op::gcd:
      return {0, std::max(largest_magnitude(x), largest_magnitude(y))};
    case Op::ilog:
      return {0, bit_length(std::max<Int128>(y.high, 0))};
    case Op::equal:
    case Op::member:
      return is_equal(x, y);
    case Op::not_equal:
      return logical_not(is_equal(x, y));
    case Op::less:
      return is_less(x, y);
    case Op::greater:
      return is_less(y, x);
    case Op::less_equal:
      return logical_not(is_less(y, x));
    case Op::greater_equal:
      return logical_not(is_less(x, y));
    case Op::logical_and:
      return {x.low & y.low, x.high & y.high};
    case Op::logical_or:
      return {x.low | y.low, x.high | y.high};
    case Op::range:
      return {x.low, y.high};
    case Op::powers:
      return {1, y.high};
    default:
      return kAny;
  }
}

Interval fold_interval(const Expression& fold, std::span<Interval> slots) {
  if (fold.type == Type::condition) return kEither;
  if (!bound_clauses(fold.clauses, slots)) return {0, 0};
  const Interval each = hull(interval_of(*fold.operands[0], slots), {0, 0});
  if (fold.op == Op::xor_all) return same_width(each);
  Interval times{1, 1};
  for (const auto& [slot, set] : fold.clauses) {
    if (!slot) continue;
    // No set that has to be stored has more members than this.
    constexpr Int128 kLargestSet = Int128{1} << 32;
    const Interval width = add(add(slots[*slot], negated(slots[*slot])), {1, 1});
    times = multiply(times, {0, set->op == Op::range ? width.high : kLargestSet});
  }
  return multiply(each, times);
}

}  // namespace

bool bound_clauses(std::span<const Clause> clauses, std::span<Interval> slots) {
  for (const auto& [slot, expression] : clauses) {
    const Interval values = interval_of(*expression, slots);
    if (slot ? values.is_empty() : values.high == 0) return false;
    if (slot) slots[*slot] = values;
  }
  return true;
}

Interval interval_of(const Expression& expression, std::span<Interval> slots) {
  const auto operand = [&](std::size_t index) {
    return interval_of(*expression.operands[index], slots);
  };
  if (!expression.clauses.empty()) return fold_interval(expression, slots);
  switch (expression.op) {
    case Op::number:
    case Op::truth:
      return {expression.value, expression.value};
    case Op::variable:
    case Op::element:
    case Op::list:
      return slots[expression.slot];
    case Op::choose: {
      const Interval condition = operand(0);
      if (condition.low == condition.high) return operand(condition.low == 1 ? 1 : 2);
      return hull(operand(1), operand(2));
    }
    case Op::members: {
      Interval all{1, 0};
      for (std::size_t index = 0; index < expression.operands.size(); ++index)
        all = hull(all, operand(index));
      return all;
    }
    default:
      if (expression.operands.size() == 1) return unary_interval(expression.op, operand(0));
      return binary_interval(expression.op, operand(0), operand(1));
  }
}

}  // namespace referee::rules
