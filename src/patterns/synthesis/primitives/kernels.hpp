#pragma once

#include <algorithm>

#include "patterns/synthesis/primitive.hpp"
#include "text/int128.hpp"

// Makes a row's kernel from a function of one example.
namespace referee::patterns::synthesis::kernels {

using Made = std::vector<Number>;

[[nodiscard]] inline Number narrowed(Int128 value) {
  return value > -kTooLarge && value < kTooLarge ? static_cast<Number>(value) : kNone;
}

[[nodiscard]] inline Number quotient(Number dividend, Number divisor) {
  if (divisor == 0) return kNone;
  if (static_cast<std::uint64_t>(dividend | divisor) >> 32 == 0)
    return static_cast<std::uint32_t>(dividend) / static_cast<std::uint32_t>(divisor);
  return dividend / divisor - (dividend % divisor != 0 && (dividend < 0) != (divisor < 0) ? 1 : 0);
}

[[nodiscard]] inline Number remainder(Number dividend, Number divisor) {
  return divisor == 0 ? kNone : dividend - quotient(dividend, divisor) * divisor;
}

/// Factoring is for numbers up to this.
inline constexpr Number kLargestFactored = Number{1} << 40;
/// Of a number from 2 on.
[[nodiscard]] Number least_factor(Number value);

inline void note_gaps(Column& column) {
  bool has_gaps = false;
  for (const Number value : column.values) has_gaps |= value == kNone;
  column.has_gaps = has_gaps;
}

[[nodiscard]] inline bool lacks_value(const Column& lists, std::size_t row) {
  return lists.has_gaps && std::ranges::count(lists.list(row), kNone) > 0;
}

/// Calls `take` with each row's list, or with its number as one item, and with the second operand.
template <class Take, class Skip>
void for_each_row(Operands operands, const Take& take, const Skip& skip) {
  const Column& first = *operands[0];
  const std::size_t rows = first.rows();
  for (std::size_t row = 0; row < rows; ++row) {
    const Number second = operands.size() > 1 ? operands[1]->values[row] : 0;
    const Items items = first.is_list() ? first.list(row) : Items(&first.values[row], 1);
    if (second == kNone || (first.has_gaps && std::ranges::count(items, kNone) > 0)) {
      skip();
    } else {
      take(items, second);
    }
  }
}

template <Number (*kApply)(Number)>
void on_each(Operands operands, Column& result) {
  const Column& given = *operands[0];
  result.starts = given.starts;
  result.values.resize(given.values.size());
  std::ranges::transform(given.values, result.values.begin(),
                         [](Number value) { return value == kNone ? kNone : kApply(value); });
  note_gaps(result);
}

template <Number (*kApply)(Number, Number)>
void on_pairs(Operands operands, Column& result) {
  const Column& left = *operands[0];
  const Column& right = *operands[1];
  const auto apply = [](Number one, Number other) {
    return one == kNone || other == kNone ? kNone : kApply(one, other);
  };
  if (left.starts == right.starts) {
    result.starts = left.starts;
    result.values.resize(left.values.size());
    std::ranges::transform(left.values, right.values, result.values.begin(), apply);
    return note_gaps(result);
  }
  result.values.clear();
  result.starts.assign(1, 0);
  for (std::size_t row = 0; row < left.rows(); result.end_list(), ++row) {
    const Items items = left.list(row);
    if (right.is_list() && (right.list(row).size() != items.size() || lacks_value(right, row))) {
      result.values.push_back(kNone);
      continue;
    }
    for (std::size_t at = 0; at < items.size(); ++at)
      result.values.push_back(
          apply(items[at], right.is_list() ? right.list(row)[at] : right.values[row]));
  }
  note_gaps(result);
}

template <Number (*kApply)(Items, Number)>
void on_lists(Operands operands, Column& result) {
  result.starts.clear();
  result.values.resize(operands[0]->rows());
  Number* next = result.values.data();
  for_each_row(
      operands, [&](Items items, Number second) { *next++ = kApply(items, second); },
      [&] { *next++ = kNone; });
  note_gaps(result);
}

template <void (*kApply)(Items, Number, Made&)>
void into_lists(Operands operands, Column& result) {
  result.values.clear();
  result.starts.assign(1, 0);
  for_each_row(
      operands,
      [&](Items items, Number second) { kApply(items, second, result.values), result.end_list(); },
      [&] { result.values.push_back(kNone), result.end_list(); });
  note_gaps(result);
}

template <Number (*kApply)(Number)>
inline constexpr Kernel kOfOne{on_each<kApply>, [](Number x, Number) { return kApply(x); }};
template <Number (*kApply)(Number, Number)>
inline constexpr Kernel kOfTwo{on_pairs<kApply>, kApply};
/// The second argument is the second operand, if there is one.
template <Number (*kApply)(Items, Number)>
inline constexpr Kernel kFold{on_lists<kApply>};
/// The function appends the items.
template <void (*kApply)(Items, Number, Made&)>
inline constexpr Kernel kList{into_lists<kApply>};

/// Valid until the next call.
[[nodiscard]] inline Items in_order(Items items) {
  thread_local Made copy;
  copy.assign(items.begin(), items.end());
  std::ranges::sort(copy);
  return copy;
}

}  // namespace referee::patterns::synthesis::kernels
