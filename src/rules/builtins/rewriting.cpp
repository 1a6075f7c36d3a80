// Functions that no rules file can name. The parser and the rewrites of rules make them.

#include <algorithm>
#include <bit>

#include "rules/builtins/cpp/lists.hpp"
#include "rules/builtins/rows.hpp"

namespace referee::rules::builtins {
namespace {

Word provided(Call call) {
  if (call[0] == 0) call.fail("an index is outside its list,");
  return call[1];
}

bool walk_set_bits(const Code& code, Evaluator& evaluator, bool /*in_order*/, const Visit& visit) {
  for (auto rest = static_cast<std::uint64_t>(evaluator.value(*code.left)); rest != 0;
       rest &= rest - 1) {
    evaluator.budget().spend();
    if (!visit(std::countr_zero(rest))) return false;
  }
  return true;
}

Word set_bits(Call call) {
  ListBuilder places(call.evaluator);
  walk_set_bits(call.code, call.evaluator, true, [&](Word bit) { return places.add(bit), true; });
  return places.finish();
}

Word prefix_sums(Call call) {
  const List items = call.list(0);
  const std::span<Word> sums = call.allocate(items.size() + 1);
  sums[0] = 0;
  for (std::size_t index = 0; index < items.size(); ++index) {
    if (__builtin_add_overflow(sums[index], items[index], &sums[index + 1]))
      call.evaluator.overflow(call.code);
  }
  return packed(sums);
}

Word groups(Call call) {
  const List places = call.list(0);
  const List links = call.list(1);
  std::vector<char> is_left(links.size());
  const auto mark = [&](Word place, char now) {
    return place >= 0 && place < std::ssize(links) &&
           std::exchange(is_left[static_cast<std::size_t>(place)], now) != now;
  };
  const auto total = static_cast<std::size_t>(
      std::ranges::count_if(places, [&](Word place) { return mark(place, 1); }));
  const std::span<Word> members = call.allocate(total);
  const std::span<Word> found = call.allocate(total);
  std::size_t count = 0;
  std::size_t end = 0;
  for (const Word seed : places) {
    if (!mark(seed, 0)) continue;
    const std::size_t first = end;
    members[end++] = seed;
    for (std::size_t next = first; next < end && end < total; ++next) {
      const List linked = unpacked(links[static_cast<std::size_t>(members[next])]);
      call.evaluator.budget().spend(linked.size() / 4);
      for (const Word place : linked) {
        if (mark(place, 0)) members[end++] = place;
      }
    }
    std::ranges::sort(members.subspan(first, end - first));
    found[count++] = packed(members.subspan(first, end - first));
  }
  return packed(found.first(count));
}

constexpr auto kRewritingRows = std::to_array<Builtin>({
    {.name = "provided",
     .op = Op::provided,
     .signature = "b, n -> n",
     .run = called<provided>,
     .range = [](Operands x) { return x[1]; },
     .cost = one_step,
     .cpp = cpp::kProvided,
     .notation = explained("provided(c, x) is x, and has no value unless c holds.")},
    {.name = "set_bits",
     .op = Op::set_bits,
     .signature = "n, n -> [n]",
     .run = called<set_bits>,
     .walk = walk_set_bits,
     .range = [](Operands x) { return Interval{0, std::max<Int128>(x[1].high, 1) - 1}; },
     .most_items = [](Interval places) { return places.high + 1; },
     .cost = [](const Scale&) { return kSimpleStep; },
     .cpp = cpp::kSetBits,
     .notation = explained("set_bits(m, n) lists the places of the ones in m, a mask of n bits.")},
    {.name = "prefix_sums",
     .op = Op::prefix_sums,
     .signature = "[n] -> [n]",
     .run = called<prefix_sums>,
     .range = [](Operands x) { return times(hull(x[0], {0, 0}), {0, kMostItemsMade}); },
     .cost = one_copy,
     .cpp = cpp::kPrefixSums,
     .notation = explained("prefix_sums(a) lists the sums of the first 0, 1, 2, ... items of a.")},
    {.name = "groups",
     .op = Op::groups,
     .signature = "[n], [[n]] -> [[n]]",
     .run = called<groups>,
     .range = as_first,
     .never_lengthens = true,
     .cost = one_copy,
     .cpp = cpp::kGroups,
     .notation =
         explained("groups(a, links) parts the places in a into those that links connect.")},
    {.name = "#1",
     .op = Op::carried,
     .syntax = {Style::pattern},
     .signature = "[T] -> [T]",
     .run = called<[](Call call) { return call[0]; }>,
     .range = unbounded,
     .cost = one_step,
     .cpp = cpp::kByOp,
     .notation = Notation{"#1"}},
});

}  // namespace

std::span<const Builtin> rewriting_rows() {
  return kRewritingRows;
}

}  // namespace referee::rules::builtins
