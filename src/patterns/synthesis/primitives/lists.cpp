// Primitives that make a list.

#include <functional>

#include "patterns/synthesis/primitives/kernels.hpp"

namespace referee::patterns::synthesis {
namespace kernels {
namespace {

void append(Items items, Made& made) {
  made.insert(made.end(), items.begin(), items.end());
}

template <class Order>
void sorted_by(Items items, Number /*unused*/, Made& made) {
  append(items, made);
  std::sort(made.end() - std::ssize(items), made.end(), Order{});
}

/// Places are clipped, and a negative one has no value.
void slice_of(Items items, Number first, Number end, Made& made) {
  if (first < 0 || end < 0) return made.push_back(kNone);
  end = std::min<Number>(end, std::ssize(items));
  if (first < end) made.insert(made.end(), items.begin() + first, items.begin() + end);
}

template <std::size_t kFirst>
void every_other(Items items, Number /*unused*/, Made& made) {
  for (std::size_t at = kFirst; at < items.size(); at += 2) made.push_back(items[at]);
}

template <bool (*kKeeps)(Number, Number)>
void filtered(Items items, Number other, Made& made) {
  for (const Number item : items) {
    if (kKeeps(item, other)) made.push_back(item);
  }
}

Number later_less_earlier(Number earlier, Number later) {
  return held(later - earlier);
}
Number sum_of_two(Number one, Number other) {
  return held(one + other);
}
Number lesser(Number one, Number other) {
  return std::min(one, other);
}
Number greater(Number one, Number other) {
  return std::max(one, other);
}

template <Number (*kApply)(Number, Number)>
void apart(Items items, Number gap, Made& made) {
  if (gap < 0) return made.push_back(kNone);
  for (auto at = static_cast<std::size_t>(gap); at < items.size(); ++at)
    made.push_back(kApply(items[at - static_cast<std::size_t>(gap)], items[at]));
}

template <Number (*kApply)(Number, Number)>
void neighbours(Items items, Number /*unused*/, Made& made) {
  apart<kApply>(items, 1, made);
}

template <Number (*kApply)(Number, Number)>
void mirrored(Items items, Number /*unused*/, Made& made) {
  for (std::size_t at = 0; at < items.size() / 2; ++at)
    made.push_back(kApply(items[at], items[items.size() - 1 - at]));
}

template <Number (*kApply)(Number, Number)>
void running(Items items, Number /*unused*/, Made& made) {
  if (items.empty()) return made.push_back(kNone);
  made.push_back(items[0]);
  for (const Number item : items.subspan(1))
    made.push_back(made.back() == kNone ? kNone : kApply(made.back(), item));
}

template <class Visit>
void for_each_run(Items items, const Visit& visit) {
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && items[end] == items[first]) ++end;
    visit(items[first], static_cast<Number>(end - first));
  }
}

void run_lengths(Items items, Number /*unused*/, Made& made) {
  for_each_run(items, [&](Number, Number length) { made.push_back(length); });
}

void run_items(Items items, Number /*unused*/, Made& made) {
  for_each_run(items, [&](Number item, Number) { made.push_back(item); });
}

void lengths_of_runs_of(Items items, Number wanted, Made& made) {
  for_each_run(items, [&](Number item, Number length) {
    if (item == wanted) made.push_back(length);
  });
}

void unpaired_items(Items items, Number /*unused*/, Made& made) {
  for_each_run(in_order(items), [&](Number item, Number length) {
    if (length % 2 == 1) made.push_back(item);
  });
}

void places_holding(Items items, Number wanted, Made& made) {
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (items[at] == wanted) made.push_back(static_cast<Number>(at));
  }
}

template <int kSign>
void with_place(Items items, Number /*unused*/, Made& made) {
  Number place = 0;
  for (const Number item : items) made.push_back(held(item + kSign * place++));
}

void decimal_digits(Items number, Number /*unused*/, Made& made) {
  if (number[0] < 0) return made.push_back(kNone);
  for (const char digit : std::to_string(number[0])) made.push_back(digit - '0');
}

void binary_digits(Items number, Number /*unused*/, Made& made) {
  if (number[0] < 0) return made.push_back(kNone);
  for (Number rest = number[0]; rest > 0; rest /= 2) made.push_back(rest % 2);
}

void factors_of(Items number, Number /*unused*/, Made& made) {
  if (number[0] < 1 || number[0] > kLargestFactored) return made.push_back(kNone);
  for (Number rest = number[0]; rest > 1; rest /= made.back()) made.push_back(least_factor(rest));
}

// clang-format off
constexpr auto kListPrimitives = std::to_array<PrimitiveRow>({
    {"sorted(#1)", "L>L", 3, kList<sorted_by<std::less<>>>},
    {"reversed(sorted(#1))", "L>L", 3, kList<sorted_by<std::greater<>>>},
    {"reversed(#1)", "L>L", 4, kList<[](Items a, Number, Made& made) { made.insert(made.end(), a.rbegin(), a.rend()); }>},
    {"unique(#1)", "L>L", 5, kList<[](Items a, Number, Made& made) { run_items(in_order(a), 0, made); }>},

    {"#1[1:]", "L>L", 4, kList<[](Items a, Number, Made& made) { slice_of(a, 1, kTooLarge, made); }>},
    {"#1[:-1]", "L>L", 4, kList<[](Items a, Number, Made& made) { append(a.first(a.size() - (a.empty() ? 0 : 1)), made); }>},
    {"#1[:len(#1) / 2]", "L>L", 5, kList<[](Items a, Number, Made& made) { append(a.first(a.size() / 2), made); }>},
    {"#1[len(#1) / 2:]", "L>L", 5, kList<[](Items a, Number, Made& made) { append(a.subspan(a.size() / 2), made); }>},
    {"#1[:#2]", "Ln>L", 4, kList<[](Items a, Number end, Made& made) { slice_of(a, 0, end, made); }>, kLooksUp},
    {"#1[#2:]", "Ln>L", 5, kList<[](Items a, Number first, Made& made) { slice_of(a, first, kTooLarge, made); }>, kLooksUp},
    {"[#1[$i] for $i in indices(#1) if $i % 2 == 0]", "L>L", 4, kList<every_other<0>>},
    {"[#1[$i] for $i in indices(#1) if $i % 2 == 1]", "L>L", 4, kList<every_other<1>>},

    {"[$x for $x in #1 if $x % 2 == 1]", "N>N", 4, kList<filtered<[](Number x, Number) { return (x & 1) == 1; }>>, kItemwise},
    {"[$x for $x in #1 if $x % 2 == 0]", "N>N", 5, kList<filtered<[](Number x, Number) { return (x & 1) == 0; }>>, kItemwise},
    {"[$x for $x in #1 if $x > #2]", "Nn>N", 5, kList<filtered<[](Number x, Number y) { return y < x; }>>, kItemwise},
    {"[$x for $x in #1 if $x != #2]", "Li>L", 6, kList<filtered<[](Number x, Number y) { return x != y; }>>, kItemwise},
    {"where(#1, #2)", "Li>N", 5, kList<places_holding>},

    {"[#1[$i + 1] - #1[$i] for $i in 0..len(#1) - 2]", "L>N", 4, kList<neighbours<later_less_earlier>>},
    {"[#1[$i] - ($i == 0 ? 0 : #1[$i - 1]) for $i in indices(#1)]", "N>N", 5, kList<[](Items a, Number, Made& made) { slice_of(a, 0, 1, made), apart<later_less_earlier>(a, 1, made); }>},
    {"[#1[$i] + #1[$i + 1] for $i in 0..len(#1) - 2]", "N>N", 6, kList<neighbours<sum_of_two>>},
    {"[min(#1[$i], #1[$i + 1]) for $i in 0..len(#1) - 2]", "N>N", 6, kList<neighbours<lesser>>},
    {"[max(#1[$i], #1[$i + 1]) for $i in 0..len(#1) - 2]", "N>N", 6, kList<neighbours<greater>>},
    {"[#1[$i + #2] - #1[$i] for $i in 0..len(#1) - #2 - 1]", "Nn>N", 4, kList<apart<later_less_earlier>>},
    {"[#1[len(#1) - 1 - $i] - #1[$i] for $i in 0..len(#1) / 2 - 1]", "L>N", 6, kList<mirrored<later_less_earlier>>},
    {"[#1[$i] + #1[len(#1) - 1 - $i] for $i in 0..len(#1) / 2 - 1]", "N>N", 6, kList<mirrored<sum_of_two>>},
    {"[#1[$i] - $i for $i in indices(#1)]", "N>N", 4, kList<with_place<-1>>},
    {"[#1[$i] + $i for $i in indices(#1)]", "N>N", 6, kList<with_place<1>>},

    {"scan($s + $x for $x in #1[1:] from $s = #1[0])", "N>N", 5, kList<running<sum_of_two>>},
    {"scan(min($s, $x) for $x in #1[1:] from $s = #1[0])", "N>N", 6, kList<running<lesser>>},
    {"scan(max($s, $x) for $x in #1[1:] from $s = #1[0])", "N>N", 6, kList<running<greater>>},

    {"[len($r) for $r in runs(sorted(#1))]", "L>N", 3, kList<[](Items a, Number, Made& made) { run_lengths(in_order(a), 0, made); }>},
    {"[len($r) for $r in runs(#1)]", "L>N", 4, kList<run_lengths>},
    {"[len($r) for $r in runs(#1) if $r[0] == #2]", "Li>N", 4, kList<lengths_of_runs_of>},
    {"[$r[0] for $r in runs(#1)]", "L>L", 6, kList<run_items>},
    {"[$r[0] for $r in runs(sorted(#1)) if len($r) % 2 == 1]", "L>L", 6, kList<unpaired_items>},

    {"[$c - '0' for $c in str(#1)]", "n>N", 5, kList<decimal_digits>},
    {"[#1 >> $i & 1 for $i in 0..bit_length(#1) - 1]", "n>N", 7, kList<binary_digits>},
    {"prime_factors(#1)", "n>N", 6, kList<factors_of>, kFactorises},
});
// clang-format on

}  // namespace
}  // namespace kernels

std::span<const PrimitiveRow> list_primitives() {
  return kernels::kListPrimitives;
}

}  // namespace referee::patterns::synthesis
