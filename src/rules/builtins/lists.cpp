// Functions that join, rearrange and search lists.

#include <algorithm>

#include "rules/builtins/cpp/lists.hpp"
#include "rules/builtins/rows.hpp"
#include "rules/evaluation/arithmetic.hpp"
#include "rules/evaluation/list_index.hpp"
#include "rules/printer.hpp"

namespace referee::rules::builtins {
namespace {

Word join(Call call, Word left, Word right) {
  const List one = unpacked(left);
  const List other = unpacked(right);
  const std::span<Word> items = call.allocate(one.size() + other.size());
  copy_words(other, copy_words(one, items.data()));
  return packed(items);
}

Word repeat(Call call, Word list, Int128 times) {
  const List once = unpacked(list);
  Int128 count = 0;
  if (times > 0 && !try_multiply(times, once.size(), count)) count = kInt128Max;
  const std::span<Word> items = call.allocate(count);
  for (std::size_t at = 0; at < items.size(); at += once.size()) copy_words(once, &items[at]);
  return packed(items);
}

bool are_equal_items(Call call, Word one, Word other) {
  return compare(one, other, call.code.item_depth, call.budget()) == 0;
}

std::span<Word> sorted_copy(Call call) {
  const std::span<Word> items = call.copy_of(call.list(0));
  sort_items(items, call.code.item_depth, call.budget());
  return items;
}

Word unique(Call call) {
  const std::span<Word> items = sorted_copy(call);
  const auto repeats = std::ranges::unique(items, std::bind_front(are_equal_items, call));
  return packed(items.first(items.size() - repeats.size()));
}

Word reversed(Call call, Word list) {
  const std::span<Word> items = call.allocate(unpacked(list).size());
  std::ranges::reverse_copy(unpacked(list), items.begin());
  return packed(items);
}

Word where(Call call, Word list, Word wanted) {
  const List items = unpacked(list);
  const Code& searched = *call.code.left;
  if (searched.is_fixed) {
    return packed(call.evaluator
                      .remembered<ListIndex>(searched.result_index, items, call.code.item_depth,
                                             call.budget())
                      .places_of(wanted));
  }
  const std::span<Word> places = call.allocate(items.size());
  std::size_t count = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (are_equal_items(call, items[index], wanted)) places[count++] = index;
  }
  return packed(places.first(count));
}

Word runs(Call call, Word list) {
  const List items = unpacked(list);
  const std::span<Word> found = call.allocate(items.size());
  std::size_t count = 0;
  for (std::size_t first = 0, end = 0; first < items.size(); first = end) {
    while (end < items.size() && are_equal_items(call, items[first], items[end])) ++end;
    found[count++] = packed(items.subspan(first, end - first));
  }
  return packed(found.first(count));
}

Word zip(Call call, Word left, Word right) {
  const std::span<Word> pairs =
      call.allocate(std::min(unpacked(left).size(), unpacked(right).size()));
  for (std::size_t index = 0; index < pairs.size(); ++index)
    pairs[index] = packed(call.copy_of(std::array{unpacked(left)[index], unpacked(right)[index]}));
  return packed(pairs);
}

Word least_missing(Call call, Word list) {
  const std::span<Word> seen = call.allocate(unpacked(list).size() + 1);
  std::ranges::fill(seen, 0);
  for (const Word item : unpacked(list)) {
    if (static_cast<UInt128>(item) < seen.size()) seen[static_cast<std::size_t>(item)] = 1;
  }
  return std::ranges::find(seen, 0) - seen.begin();
}

Word decimal_text(Call call, Int128 value) {
  return to_word(fmt::to_string(value), call.evaluator.arena());
}

Word decimal_value(Call call, Word text) {
  const List characters = unpacked(text);
  const bool is_negative = !characters.empty() && characters.front() == '-';
  const List digits = characters.subspan(is_negative ? 1 : 0);
  call.budget().spend(digits.size());
  if (digits.empty() ||
      std::ranges::any_of(digits, [](Word each) { return each < '0' || each > '9'; }))
    call.fail("int needs decimal digits, not " + brief_text(text, Type::text) + ",");
  Int128 value = 0;
  for (const Word digit : digits) {
    const bool fits =
        try_multiply(value, 10, value) &&
        !__builtin_add_overflow(value, is_negative ? '0' - digit : digit - '0', &value);
    value = call.fitting(fits, value);
  }
  return value;
}

template <int kSign>
Word extreme_of_two(Call call, Word one, Word other) {
  return kSign * compare(other, one, call.code.source->type.depth, call.budget()) > 0 ? other : one;
}

constexpr Notation kJoined{
    R"(#1 \mathbin{+\!+} #2)",       "#1 ++ #2", Binding::sum, Binding::sum, Binding::product,
    "++ joins two lists or strings."};
constexpr Notation kRepeated{"#1' repeated '#2' times'", "", Binding::logic, Binding::atom,
                             Binding::sum};
constexpr std::string_view kZipLegend =
    "zip(a, b) is the list of the pairs [a[i], b[i]], in order.";

constexpr auto kListRows = std::to_array<Builtin>({
    {.name = "+",
     .op = Op::join,
     .syntax = infix(Precedence::sum),
     .signature = "[T], [T] -> [T]",
     .run = binary<join>,
     .range = as_any,
     .cost = one_copy,
     .cpp = cpp::kJoin,
     .notation = kJoined},
    {.name = "*",
     .op = Op::repeat,
     .syntax = infix(Precedence::product),
     .signature = "[T], n -> [T]",
     .run = binary<repeat>,
     .range = as_first,
     .cost = beyond_estimate,
     .cpp = cpp::kRepeat,
     .notation = kRepeated},
    {.name = "sorted",
     .op = Op::sorted,
     .signature = "[T] -> [T]",
     .run = called<[](Call call) { return packed(sorted_copy(call)); }>,
     .range = as_first,
     .cost = one_sort,
     .cpp = cpp::kSorted,
     .notation = explained(
         "sorted puts a list in ascending order; lists within it go in dictionary order.")},
    {.name = "unique",
     .signature = "[T] -> [T]",
     .run = called<unique>,
     .range = as_first,
     .never_lengthens = true,
     .cost = one_sort,
     .cpp = cpp::kUnique,
     .notation = explained("unique gives the different items of a list, in ascending order.")},
    {.name = "reversed",
     .signature = "[T] -> [T]",
     .run = unary<reversed>,
     .range = as_first,
     .never_lengthens = true,
     .cost = one_copy,
     .cpp = cpp::kReversed,
     .notation = explained("reversed gives a list from its last item to its first.")},
    {.name = "where",
     .op = Op::where,
     .signature = "[T], t -> [n]",
     .run = binary<where>,
     .range = an_index,
     .cost = one_copy,
     .cpp = cpp::kWhere,
     .notation = explained(
         "where(a, x) lists the places at which a holds x, counted from 0, in ascending order.")},
    {.name = "runs",
     .signature = "[T] -> [[T]]",
     .run = unary<runs>,
     .range = as_first,
     .never_lengthens = true,
     .cost = one_copy,
     .cpp = cpp::kRuns,
     .notation = explained("runs cuts a list into its longest stretches of equal items.")},
    {.name = "zip",
     .op = Op::zip,
     .signature = "[T], [T] -> [[T]]",
     .run = binary<zip>,
     .range = as_any,
     .cost = one_copy,
     .cpp = cpp::kZip,
     .notation = explained(kZipLegend)},
    {.name = "zip",
     .op = Op::zip,
     .signature = "[n], [n] -> [[n]]",
     .run = binary<zip>,
     .range = as_any,
     .cost = one_copy,
     .cpp = cpp::kZipNumbers,
     .notation = explained(kZipLegend)},
    {.name = "mex",
     .signature = "[n] -> n",
     .run = unary<least_missing>,
     .range = an_index,
     .cost = one_copy,
     .cpp = cpp::kMex,
     .notation = explained("mex is the least number from 0 on that a list does not hold.")},
    {.name = "str",
     .signature = "n -> [c]",
     .run = unary<decimal_text>,
     .range = [](Operands) { return Interval{'-', '9'}; },
     .most_items = [](Interval) -> Int128 { return 40; },
     .cost = one_copy,
     .cpp = cpp::kDecimalText,
     .notation = explained("str writes a number in decimal digits.")},
    {.name = "int",
     .signature = "[c] -> n",
     .run = unary<decimal_value>,
     .range = unbounded,
     .cost = one_pass,
     .cpp = cpp::kDecimalValue,
     .notation = explained("int is the number that some decimal digits spell.")},
    {.name = "min",
     .syntax = {Style::chained},
     .signature = "T, T -> T",
     .run = binary<extreme_of_two<-1>>,
     .range = as_any,
     .cost = one_pass,
     .cpp = cpp::kLeastList,
     .notation =
         Notation{.tex = R"(\min(#1, #2))", .plain = "min(#1, #2)", .legend = kDictionaryOrder}},
    {.name = "max",
     .syntax = {Style::chained},
     .signature = "T, T -> T",
     .run = binary<extreme_of_two<1>>,
     .range = as_any,
     .cost = one_pass,
     .cpp = cpp::kGreatestList,
     .notation =
         Notation{.tex = R"(\max(#1, #2))", .plain = "max(#1, #2)", .legend = kDictionaryOrder}},
});

}  // namespace

std::span<const Builtin> list_rows() {
  return kListRows;
}

}  // namespace referee::rules::builtins
