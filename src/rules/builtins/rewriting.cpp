// Functions that no rules file can name. The parser and the rewrites of rules make them.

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
