// Primitives from a list to a number.

#include <functional>
#include <numeric>

#include "patterns/synthesis/primitives/kernels.hpp"

namespace referee::patterns::synthesis {
namespace kernels {
namespace {

/// The items at even places count by one factor, and the rest by the other.
template <int kEven, int kOdd>
Number weighted_sum(Items items, Number /*unused*/) {
  Int128 total = 0;
  for (std::size_t at = 0; at < items.size(); ++at)
    total += Int128{items[at]} * (at % 2 == 0 ? kEven : kOdd);
  return narrowed(total);
}

template <class Combine>
Number combined_items(Items items, Number /*unused*/) {
  return held(std::accumulate(items.begin(), items.end(), Number{0}, Combine{}));
}

struct CommonDivisor {
  Number operator()(Number one, Number other) const { return one == 1 ? 1 : std::gcd(one, other); }
};

template <class Test>
Number count_where(Items items, Number other) {
  return std::ranges::count_if(items, [&](Number item) { return Test{}(item, other); });
}

Number item_at(Items items, Number place) {
  return place < 0 || place >= std::ssize(items) ? kNone : items[static_cast<std::size_t>(place)];
}

template <int kPlace>
Number item_by_end(Items items, Number /*unused*/) {
  return item_at(items, kPlace < 0 ? std::ssize(items) + kPlace : kPlace);
}

template <class Order>
Number place_of_extreme(Items items, Number /*unused*/) {
  return items.empty() ? kNone : std::ranges::min_element(items, Order{}) - items.begin();
}

template <class Order>
Number extreme_item(Items items, Number /*unused*/) {
  return item_at(items, place_of_extreme<Order>(items, 0));
}

template <class Order>
Number count_of_extreme(Items items, Number /*unused*/) {
  return std::ranges::count(items, extreme_item<Order>(items, 0));
}

template <Number kFirst>
Number first_missing(Items items, Number /*unused*/) {
  Number missing = kFirst;
  for (const Number item : in_order(items)) missing += item == missing ? 1 : 0;
  return missing;
}

Number different_items(Items items, Number /*unused*/) {
  const Items sorted = in_order(items);
  Number count = 0;
  for (std::size_t at = 0; at < sorted.size(); ++at)
    count += at == 0 || sorted[at] != sorted[at - 1];
  return count;
}

template <class Test>
Number leading(Items items, Number other) {
  return std::ranges::find_if_not(items, [&](Number item) { return Test{}(item, other); }) -
         items.begin();
}

Number inversions_in(Items items, Number /*unused*/) {
  Number count = 0;
  for (std::size_t at = 0; at < items.size(); ++at)
    count += count_where<std::greater<>>(items.first(at), items[at]);
  return count;
}

Number mirror_mismatches(Items items, Number /*unused*/) {
  Number count = 0;
  for (std::size_t at = 0; at < items.size() / 2; ++at)
    count += items[at] != items[items.size() - 1 - at];
  return count;
}

// clang-format off
constexpr auto kFoldPrimitives = std::to_array<PrimitiveRow>({
    {"len(#1)", "L>n", 3, kFold<[](Items a, Number) -> Number { return std::ssize(a); }>, kItemwise | kAdds},
    {"sum(#1)", "N>n", 3, kFold<weighted_sum<1, 1>>, kItemwise | kAdds},
    {"max(#1)", "L>i", 3, kFold<extreme_item<std::greater<>>>, kItemwise},
    {"min(#1)", "L>i", 3, kFold<extreme_item<std::less<>>>, kItemwise},
    {"xor(#1)", "N>n", 3, kFold<combined_items<std::bit_xor<>>>, kItemwise},
    {"#1[0]", "L>i", 3, kFold<item_by_end<0>>, kLooksUp},
    {"#1[-1]", "L>i", 3, kFold<item_by_end<-1>>, kLooksUp},
    {"count($x % 2 == 1 for $x in #1)", "N>n", 3, kFold<[](Items a, Number) -> Number { return std::ranges::count_if(a, [](Number x) { return (x & 1) == 1; }); }>, kItemwise | kAdds},
    {"count($x % 2 == 0 for $x in #1)", "N>n", 4, kFold<[](Items a, Number) -> Number { return std::ranges::count_if(a, [](Number x) { return (x & 1) == 0; }); }>, kItemwise | kAdds},
    {"count($x == #2 for $x in #1)", "Li>n", 3, kFold<count_where<std::equal_to<>>>, kItemwise | kAdds},
    {"count($x > #2 for $x in #1)", "Li>n", 4, kFold<count_where<std::greater<>>>, kItemwise | kAdds},
    {"count($x < #2 for $x in #1)", "Li>n", 5, kFold<count_where<std::less<>>>, kItemwise | kAdds},
    {"sum(#1[$i] for $i in indices(#1) if $i % 2 == 0)", "N>n", 4, kFold<weighted_sum<1, 0>>, kAdds},
    {"sum(#1[$i] for $i in indices(#1) if $i % 2 == 1)", "N>n", 5, kFold<weighted_sum<0, 1>>, kAdds},
    {"sum($i % 2 == 0 ? #1[$i] : -#1[$i] for $i in indices(#1))", "N>n", 5, kFold<weighted_sum<1, -1>>, kAdds},
    {"count(($x xor #2) < $x for $x in #1)", "Nn>n", 5, kFold<[](Items a, Number y) -> Number { return std::ranges::count_if(a, [y](Number x) { return (x ^ y) < x; }); }>, kItemwise | kAdds},
    {"min(#1[0], #1[-1])", "L>i", 5, kFold<[](Items a, Number) { return a.empty() ? kNone : std::min(a.front(), a.back()); }>},
    {"max(#1[0], #1[-1])", "L>i", 5, kFold<[](Items a, Number) { return a.empty() ? kNone : std::max(a.front(), a.back()); }>},
    {"#1[1]", "L>i", 5, kFold<item_by_end<1>>, kLooksUp},
    {"#1[-2]", "L>i", 5, kFold<item_by_end<-2>>, kLooksUp},
    {"#1[len(#1) / 2]", "L>i", 5, kFold<[](Items a, Number) { return item_at(a, std::ssize(a) / 2); }>},
    {"#1[(len(#1) - 1) / 2]", "L>i", 6, kFold<[](Items a, Number) { return item_at(a, (std::ssize(a) - 1) >> 1); }>},
    {"#1[#2]", "Ln>i", 4, kFold<item_at>, kLooksUp},
    {"gcd(#1)", "N>n", 4, kFold<combined_items<CommonDivisor>>, kItemwise},
    {"scan($s | $x for $x in #1 from $s = 0)[-1]", "N>n", 6, kFold<combined_items<std::bit_or<>>>},
    {"mex(#1)", "N>n", 5, kFold<first_missing<0>>},
    {"mex(#1 + [0])", "N>n", 5, kFold<first_missing<1>>},
    {"len(unique(#1))", "L>n", 4, kFold<different_items>},
    {"count($x == min(#1) for $x in #1)", "L>n", 5, kFold<count_of_extreme<std::less<>>>},
    {"count($x == max(#1) for $x in #1)", "L>n", 5, kFold<count_of_extreme<std::greater<>>>},
    {"where(#1, min(#1))[0]", "L>n", 5, kFold<place_of_extreme<std::less<>>>},
    {"where(#1, max(#1))[0]", "L>n", 6, kFold<place_of_extreme<std::greater<>>>},
    {"min([$i for $i in indices(#1) if #1[$i] != #2] + [len(#1)])", "Li>n", 5, kFold<leading<std::equal_to<>>>},
    {"min(where(#1, #2) + [len(#1)])", "Li>n", 6, kFold<leading<std::not_equal_to<>>>},
    {"count(#1[$i] != #1[len(#1) - 1 - $i] for $i in 0..len(#1) / 2 - 1)", "L>n", 7, kFold<mirror_mismatches>},
    {"count(#1[$i] > #1[$j] for $j in indices(#1) for $i in 0..$j - 1)", "L>n", 6, kFold<inversions_in>, kQuadratic},
});
// clang-format on

}  // namespace
}  // namespace kernels

std::span<const PrimitiveRow> fold_primitives() {
  return kernels::kFoldPrimitives;
}

}  // namespace referee::patterns::synthesis
