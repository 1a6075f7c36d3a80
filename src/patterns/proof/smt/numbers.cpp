#include "patterns/proof/smt/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <string_view>
#include <unordered_set>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns::smt {
namespace {

using rules::Op;

/// Past this, bit operations on integers are left to bit vectors.
constexpr int kMostSpelledBits = 6;
constexpr Int128 kFewValuesSpelled = 12;
constexpr int kLargestSpelledExponent = 8;

bool is_choice_of_numerals(const z3::expr& term) {
  return term.is_ite() && term.arg(1).is_numeral() &&
         (term.arg(2).is_numeral() || is_choice_of_numerals(term.arg(2)));
}

/// Keeps a product with such a choice linear.
z3::expr for_each_case(const z3::expr& term, const std::function<z3::expr(const z3::expr&)>& use) {
  if (!is_choice_of_numerals(term)) return use(term);
  return z3::ite(term.arg(0), use(term.arg(1)), for_each_case(term.arg(2), use));
}

bool is_made_of_bits(const z3::expr& term) {
  bool found = false;
  for_each_subterm(term, [&](const z3::expr& each) {
    const Z3_decl_kind kind = each.decl().decl_kind();
    found = found || kind == Z3_OP_BXOR || kind == Z3_OP_BSHL ||
            (kind == Z3_OP_BAND && !each.arg(1).is_numeral());
  });
  return found;
}

bool has_few_bits(rules::Interval range) {
  return range.low >= 0 && range.high >= 0 && rules::bit_length(range.high) <= kMostSpelledBits;
}

bool is_power_of_two(Int128 value) {
  return value > 0 && (value & (value - 1)) == 0;
}

}  // namespace

z3::expr either(const z3::expr& one, const z3::expr& other) {
  if (one.is_false() || other.is_true()) return other;
  return other.is_false() || one.is_true() ? one : one || other;
}

z3::expr both(const z3::expr& one, const z3::expr& other) {
  if (one.is_true() || other.is_false()) return other;
  return other.is_true() || one.is_false() ? one : one && other;
}

std::optional<Int128> value_of(const z3::expr& term) {
  std::string text;
  if (!term.is_numeral(text)) return std::nullopt;
  const bool is_negative = text.starts_with('-');
  Int128 value = 0;
  for (const char digit : std::string_view(text).substr(is_negative ? 1 : 0)) {
    if (!rules::try_multiply(value, 10, value) ||
        __builtin_add_overflow(value, digit - '0', &value)) {
      return std::nullopt;
    }
  }
  if (term.is_bv() && value >> (term.get_sort().bv_size() - 1) != 0)
    return value - (Int128{1} << term.get_sort().bv_size());
  return is_negative ? -value : value;
}

z3::expr substituted(z3::expr term, const std::vector<z3::expr>& variables,
                     const std::vector<z3::expr>& values) {
  z3::expr_vector from(term.ctx());
  z3::expr_vector to(term.ctx());
  for (const z3::expr& variable : variables) from.push_back(variable);
  for (const z3::expr& value : values) to.push_back(value);
  return term.substitute(from, to);
}

void for_each_subterm(const z3::expr& term, const std::function<void(const z3::expr&)>& visit) {
  std::unordered_set<unsigned> seen;
  // Unrolled folds nest too deeply for recursion.
  std::vector<std::pair<z3::expr, unsigned>> path{{term, 0}};
  while (!path.empty()) {
    const z3::expr current = path.back().first;
    const unsigned next = path.back().second++;
    if (current.is_app() && next < current.num_args()) {
      if (seen.insert(current.arg(next).id()).second) path.emplace_back(current.arg(next), 0);
      continue;
    }
    if (current.is_app()) visit(current);
    path.pop_back();
  }
}

bool Numbers::fits(Int128 value) const {
  return width_ == 0 || value >> (width_ - 1) == 0 || value >> (width_ - 1) == -1;
}

z3::expr Numbers::number(Int128 value) const {
  if (!fits(value)) throw Inexpressible();
  if (width_ == 0) return context_->int_val(fmt::to_string(value).c_str());
  return context_->bv_val(fmt::to_string(value & ((Int128{1} << width_) - 1)).c_str(), width_);
}

z3::expr Numbers::variable(const std::string& name) const {
  return width_ == 0 ? context_->int_const(name.c_str()) : context_->bv_const(name.c_str(), width_);
}

z3::expr Numbers::new_variable(const char* prefix) const {
  return {*context_, Z3_mk_fresh_const(*context_, prefix, number(0).get_sort())};
}

Term Numbers::add(const z3::expr& left, const z3::expr& right) const {
  const z3::expr sum = left + right;
  if (width_ == 0) return exact(sum);
  return {sum, (left < 0) == (right < 0) && (sum < 0) != (left < 0)};
}

Term Numbers::subtract(const z3::expr& left, const z3::expr& right) const {
  const z3::expr difference = left - right;
  if (width_ == 0) return exact(difference);
  return {difference, (left < 0) != (right < 0) && (difference < 0) != (left < 0)};
}

Term Numbers::multiply(const z3::expr& left, const z3::expr& right) const {
  if (is_choice_of_numerals(left) && !is_choice_of_numerals(right)) return multiply(right, left);
  const auto wraps = [&](const z3::expr& factor) {
    return z3::sext(left, width_) * z3::sext(factor, width_) != z3::sext(left * factor, width_);
  };
  return {for_each_case(right, [&](const z3::expr& factor) { return left * factor; }),
          width_ == 0 ? truth(false) : for_each_case(right, wraps)};
}

// It shifts by half the width if the divisor has that many zeros, then by a quarter, and so on.
Term Numbers::divide_by_power_of_two(bool wants_remainder, const z3::expr& left,
                                     const z3::expr& divisor) const {
  const z3::expr is_not_one = divisor <= 0 || (divisor & (divisor - 1)) != 0;
  if (wants_remainder) return {left & (divisor - 1), is_not_one};
  z3::expr quotient = left;
  z3::expr rest = divisor;
  for (unsigned places = std::bit_floor(width_ - 1); places > 0; places /= 2) {
    const z3::expr has_zeros = rest.extract(places - 1, 0) == 0;
    quotient = z3::ite(has_zeros, z3::ashr(quotient, number(places)), quotient);
    rest = z3::ite(has_zeros, z3::ashr(rest, number(places)), rest);
  }
  return {quotient, is_not_one};
}

Term Numbers::divide(bool wants_remainder, const z3::expr& left, const Operand& right) const {
  const z3::expr& divisor = right.value;
  if (width_ != 0) {
    if (const auto value = value_of(divisor); value && is_power_of_two(*value)) {
      return exact(wants_remainder ? left & number(*value - 1)
                                   : z3::ashr(left, number(rules::bit_length(*value) - 1)));
    }
    // The solver cannot divide wide vectors, and such a divisor is most likely a power of two.
    if (is_made_of_bits(divisor)) return divide_by_power_of_two(wants_remainder, left, divisor);
    const z3::expr remainder = z3::smod(left, divisor);
    if (wants_remainder) return {remainder, divisor == 0};
    // The solver's quotient rounds toward zero.
    const z3::expr is_rounded_up = remainder != 0 && (left < 0) != (divisor < 0);
    return {z3::ite(is_rounded_up, left / divisor - 1, left / divisor),
            divisor == 0 || (divisor == number(-1) && subtract(number(0), left).fails)};
  }
  // The solver's remainder is never negative, which is the language's for a positive divisor.
  const auto by_positive = [&](const z3::expr& each) {
    return wants_remainder ? z3::mod(left, each) : left / each;
  };
  if (right.range.low >= 0) return {for_each_case(divisor, by_positive), divisor <= 0};
  const z3::expr by_negative = wants_remainder ? -z3::mod(-left, -divisor) : -left / -divisor;
  return {z3::ite(divisor > 0, by_positive(divisor), by_negative), divisor == 0};
}

Term Numbers::power(const z3::expr& base, const Operand& exponent) const {
  const std::optional<Int128> fixed_base = value_of(base);
  const Int128 last = std::max<Int128>(exponent.range.high, 0);
  if (last > (fixed_base ? 256 : kLargestSpelledExponent)) throw Inexpressible();
  Term each = exact(number(1));
  Term result = each;
  int reached = 0;
  for (Int128 fixed = 1; reached < last; ++reached) {
    if (fixed_base && !(rules::try_multiply(fixed, *fixed_base, fixed) && fits(fixed))) break;
    const Term next = fixed_base ? exact(number(fixed)) : multiply(each.value, base);
    each = next;
    const z3::expr is_needed = exponent.value > number(reached);
    result = {
        exponent.value.is_numeral() ? each.value : z3::ite(is_needed, each.value, result.value),
        either(result.fails, both(is_needed, each.fails))};
  }
  return {result.value,
          either(result.fails, exponent.value < 0 || exponent.value > number(reached))};
}

Term Numbers::shift(Op op, const z3::expr& value, const Operand& places) const {
  if (width_ == 0) {
    const Term scale = power(number(2), places);
    const Term shifted = op == Op::shift_left
                             ? multiply(value, scale.value)
                             : divide(false, value, {scale.value, {1, kInt128Max}});
    return {shifted.value, scale.fails};
  }
  if (op == Op::shift_right) return {z3::ashr(value, places.value), places.value < 0};
  const z3::expr shifted = z3::shl(value, places.value);
  return {shifted, places.value < 0 || z3::ashr(shifted, places.value) != value};
}

z3::expr Numbers::has_bit(const z3::expr& value, int place) const {
  if (width_ != 0) return value.extract(place, place) == 1;
  return z3::mod(value, number(Int128{2} << place)) >= number(Int128{1} << place);
}

Term Numbers::bitwise(Op op, const Operand& left, const Operand& right) const {
  if (width_ != 0) {
    if (op == Op::bit_xor) return exact(left.value ^ right.value);
    return exact(op == Op::bit_and ? left.value & right.value : left.value | right.value);
  }
  const bool right_is_small = has_few_bits(right.range);
  const Operand& small = right_is_small ? right : left;
  const z3::expr& other = right_is_small ? left.value : right.value;
  if (!has_few_bits(small.range)) throw Inexpressible();
  z3::expr common = number(0);
  for (int place = 0; place < rules::bit_length(small.range.high); ++place) {
    common = common + z3::ite(has_bit(small.value, place) && has_bit(other, place),
                              number(Int128{1} << place), number(0));
  }
  const z3::expr sum = left.value + right.value;
  return {op == Op::bit_and ? common : sum - (op == Op::bit_or ? common : 2 * common),
          small.value < 0 || small.value > number(small.range.high)};
}

Term Numbers::digit_count(Int128 base, const Operand& operand) const {
  const Int128 largest = operand.range.high;
  if (largest == kInt128Max) throw Inexpressible();
  z3::expr count = number(0);
  int digits = 0;
  for (Int128 least = 1; least <= largest && fits(least);) {
    count = z3::ite(operand.value >= number(least), number(++digits), count);
    if (!rules::try_multiply(least, base, least)) break;
  }
  return {count, fits(largest) ? operand.value > number(largest) : truth(false)};
}

Term Numbers::popcount(const Operand& operand) const {
  if (width_ == 0 && !has_few_bits({0, operand.range.high})) throw Inexpressible();
  const int bits = width_ == 0 ? kMostSpelledBits : static_cast<int>(width_) - 1;
  z3::expr count = number(0);
  for (int place = 0; place < bits; ++place)
    count = count + z3::ite(has_bit(operand.value, place), number(1), number(0));
  return {count, operand.value < 0 || operand.value > number((Int128{1} << bits) - 1)};
}

Term Numbers::apply_by_cases(Op op, const Operand& left, const Operand& right) const {
  const auto has_few_values = [&](const Operand& each) {
    return !each.value.is_numeral() && each.range.is_bounded() && !each.range.is_empty() &&
           (op == Op::multiply ? each.range.low > -kFewValuesSpelled
                               : width_ == 0 && each.range.low >= 0) &&
           each.range.high - kFewValuesSpelled < each.range.low;
  };
  if (op == Op::multiply && !has_few_values(right) && has_few_values(left))
    return apply_by_cases(op, right, left);
  Operand spelled = right;
  z3::expr is_outside = truth(false);
  if (has_few_values(right) && !(op == Op::multiply && left.value.is_numeral())) {
    const auto [low, high] = right.range;
    spelled.value = number(high);
    for (Int128 value = high - 1; value >= low; --value)
      spelled.value = z3::ite(right.value == number(value), number(value), spelled.value);
    is_outside = right.value < number(low) || right.value > number(high);
  }
  const Term result = op == Op::multiply ? multiply(left.value, spelled.value)
                                         : divide(op == Op::modulo, left.value, spelled);
  return {result.value, either(result.fails, is_outside)};
}

Term Numbers::apply(Op op, const Operand& operand) const {
  const z3::expr& value = operand.value;
  switch (op) {
    case Op::negate:
      return subtract(number(0), value);
    case Op::abs: {
      const Term negated = subtract(number(0), value);
      return {z3::ite(value < 0, negated.value, value), negated.fails};
    }
    case Op::bit_length: {
      const Term digits = digit_count(2, operand);
      return {digits.value, either(digits.fails, value < 0)};
    }
    case Op::popcount:
      return popcount(operand);
    case Op::logical_not:
      return exact(!value);
    default:
      throw Inexpressible();
  }
}

Term Numbers::apply(Op op, const Operand& left, const Operand& right) const {
  const z3::expr& x = left.value;
  const z3::expr& y = right.value;
  switch (op) {
    case Op::add:
      return add(x, y);
    case Op::subtract:
      return subtract(x, y);
    case Op::multiply:
    case Op::divide:
    case Op::modulo:
      return apply_by_cases(op, left, right);
    case Op::power:
      return power(x, right);
    case Op::shift_left:
    case Op::shift_right:
      return shift(op, x, right);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise(op, left, right);
    case Op::min:
      return exact(z3::ite(x < y, x, y));
    case Op::max:
      return exact(z3::ite(x < y, y, x));
    case Op::ilog: {
      const std::optional<Int128> base = value_of(x);
      if (!base || *base < 2) throw Inexpressible();
      const Term digits = digit_count(*base, right);
      return {digits.value - 1, either(digits.fails, y < 1)};
    }
    case Op::equal:
      return exact(x == y);
    case Op::not_equal:
      return exact(!(x == y));
    case Op::less:
      return exact(x < y);
    case Op::less_equal:
      return exact(x <= y);
    case Op::greater:
      return exact(x > y);
    case Op::greater_equal:
      return exact(x >= y);
    default:
      throw Inexpressible();
  }
}

}  // namespace referee::patterns::smt
