// Functions of one list that take its items one at a time, so that the list is never made.

#include <algorithm>

#include "rules/builtins/cpp/lists.hpp"
#include "rules/builtins/cpp/numbers.hpp"
#include "rules/builtins/rows.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::rules::builtins {
namespace {

/// Calls `take` with each item until it gives false. With `keeps_lists`, items that are lists last.
template <class Take>
void for_each_item(Call call, bool keeps_lists, const Take& take) {
  const Code& code = call.code;
  Evaluator& evaluator = call.evaluator;
  const ClauseCode& loop = code.clauses.front();
  if (code.clauses.size() > 1 || loop.variable == nullptr) {
    evaluator.for_each(code.clauses, [&] { return take(evaluator.value(*code.left)); },
                       {.keeps_lists = keeps_lists});
  } else if (code.left->op == Op::variable && code.left->place == loop.variable) {
    evaluator.for_each_member(*loop.code, take, {.keeps_lists = keeps_lists});
  } else {
    const auto take_for = [&](Word member) {
      return *loop.variable = member, take(evaluator.value(*code.left));
    };
    evaluator.for_each_member(*loop.code, take_for, {.keeps_lists = keeps_lists});
  }
}

/// The list whose items a fold takes just as they are, if that list is made anyway. Otherwise null.
const Code* whole_list(const Code& fold) {
  const ClauseCode& loop = fold.clauses.front();
  const bool takes_items = fold.clauses.size() == 1 && loop.variable != nullptr &&
                           fold.left->op == Op::variable && fold.left->place == loop.variable;
  const Op op = loop.code->op;
  return takes_items && loop.code->walk == nullptr && op != Op::range && op != Op::choose
             ? loop.code
             : nullptr;
}

/// `kCombine` gives false if the result does not fit.
template <int kStart, bool (*kCombine)(Int128&, Int128)>
Word accumulated(Call call) {
  if (const Code* list = whole_list(call.code)) {
    const List items = unpacked(call.evaluator.value(*list));
    call.budget().spend(1 + items.size() / 2);
    Int128 total = kStart;
    for (const Word item : items) {
      if (!kCombine(total, item)) call.evaluator.overflow(call.code);
    }
    return total;
  }
  Int128 result = kStart;
  for_each_item(call, false, [&](Word item) {
    if (!kCombine(result, item)) call.evaluator.overflow(call.code);
    return true;
  });
  return result;
}

inline bool add_to(Int128& total, Int128 item) {
  return !__builtin_add_overflow(total, item, &total);
}

inline bool multiply_into(Int128& total, Int128 item) {
  return try_multiply(total, item, total);
}

inline bool xor_into(Int128& total, Int128 item) {
  total ^= item;
  return true;
}

inline bool divide_into(Int128& total, Int128 item) {
  total = static_cast<Int128>(gcd(magnitude(total), magnitude(item)));
  return total >= 0;
}

template <bool kDeciding>
Word quantified(Call call) {
  bool is_decided = false;
  for_each_item(call, false, [&](Word item) { return !(is_decided = (item != 0) == kDeciding); });
  return is_decided == kDeciding;
}

template <int kSign>
Word extreme(Call call) {
  const int depth = call.depth(0);
  std::optional<Word> best;
  for_each_item(call, depth > 0, [&](Word item) {
    if (!best || kSign * compare(item, *best, depth, call.budget()) > 0) best = item;
    return true;
  });
  if (!best) call.fail(fmt::format("{} is given an empty list", call.code.source->builtin->name));
  return *best;
}

Word collected(Call call) {
  ListBuilder items(call.evaluator);
  for_each_item(call, call.depth(0) > 0, [&](Word item) { return items.add(item), true; });
  return items.finish();
}

Word bound_result(Call call) {
  const ClauseCode& argument = call.code.clauses.front();
  *argument.variable = call.evaluator.value(*argument.code->left);
  return call[0];
}

Word scanned(Call call) {
  const ClauseCode& last = call.code.clauses.front();
  ListBuilder values(call.evaluator);
  values.add(*last.variable = call.evaluator.value(*last.code->left->left));
  call.evaluator.for_each(std::span(call.code.clauses).subspan(1),
                          [&] { return values.add(*last.variable = call[0]), true; });
  return values.finish();
}

Word climbed(Call call) {
  const ClauseCode& below = call.code.clauses.front();
  const List rows = unpacked(call.evaluator.value(*below.code));
  const std::span<Word> values = call.allocate(rows.size());
  const Arena::Mark mark = call.evaluator.arena().mark();
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::span<Word> earlier = call.copy_of(unpacked(rows[row]));
    for (Word& place : earlier) {
      if (place < 0 || place >= row)
        call.fail(fmt::format("row {} of a climb lists {}, which is no earlier row,", row, place));
      place = values[static_cast<std::size_t>(place)];
    }
    *below.variable = packed(earlier);
    values[row] = call[0];
    call.evaluator.arena().release(mark);
  }
  return packed(values);
}

Interval range_of_sum(Operands x) {
  return times(hull(x[0], {0, 0}), x[1]);
}

constexpr Builtin fold_row(std::string_view name, Op op, std::string_view signature, Operation run,
                           Range range, const Cpp& spelling, Notation notation) {
  return {.name = name,
          .op = op,
          .syntax = {Style::fold},
          .signature = signature,
          .run = run,
          .range = range,
          .cost = one_step,
          .cpp = spelling,
          .notation = notation};
}

// In a fold's notation, #1 is the item and #2 the clauses.
constexpr auto kFoldRows = std::to_array<Builtin>({
    fold_row("count", Op::count, "b -> n", called<accumulated<0, add_to>>, range_of_sum, cpp::kByOp,
             {"('the number of '#2' for which '#1)"}),
    fold_row("sum", Op::sum, "n -> n", called<accumulated<0, add_to>>, range_of_sum,
             cpp::folded(cpp::kAdd, "0"), {"('the sum of '#1' over all '#2)"}),
    fold_row("product", Op::other, "n -> n", called<accumulated<1, multiply_into>>, unbounded,
             cpp::folded(cpp::kMultiply, "1"), {"('the product of '#1' over all '#2)"}),
    fold_row("xor", Op::xor_all, "n -> n", called<accumulated<0, xor_into>>,
             [](Operands x) { return same_width(hull(x[0], {0, 0})); },
             cpp::folded({.sign = "^"}, "0"),
             {.tex = "('the XOR of '#1' over all '#2)",
              .legend = "XOR is the exclusive or, bit by bit."}),
    fold_row("gcd", Op::other, "n -> n", called<accumulated<0, divide_into>>,
             [](Operands x) { return Interval{0, largest_magnitude(hull(x[0], {0, 0}))}; },
             cpp::folded(cpp::kGcd, "0"),
             {.tex = "('the gcd of '#1' over all '#2)", .legend = "The gcd of no numbers is 0."}),
    fold_row("min", Op::other, "T -> T", called<extreme<-1>>, as_first, cpp::kLeastList,
             {"('the least '#1' over all '#2)"}),
    fold_row("max", Op::other, "T -> T", called<extreme<1>>, as_first, cpp::kGreatestList,
             {"('the greatest '#1' over all '#2)"}),
    fold_row("any", Op::any, "b -> b", called<quantified<true>>, true_or_false, cpp::kByOp,
             {"(#1' for some '#2)"}),
    fold_row("all", Op::all, "b -> b", called<quantified<false>>, true_or_false, cpp::kByOp,
             {"(#1' for all '#2)"}),
    fold_row("scan", Op::scan, "n -> [n]", called<scanned>, unbounded, cpp::kByOp,
             {.tex = "'scan'(#1' for each '#2)",
              .legend = "scan lists the values of its first variable, which starts as given and "
                        "becomes the expression at each step."}),
    fold_row("climb", Op::climb, "n -> [n]", called<climbed>, unbounded, cpp::kByOp,
             {.tex = "'climb'(#1' for each '#2)",
              .legend = "climb lists a value for each row, in order, where the variable holds the "
                        "values of the earlier rows that this one names."}),
    fold_row("", Op::collect, "T -> [T]", called<collected>, as_first, cpp::kByOp,
             {"('the list of '#1' for each '#2)"}),
    fold_row("", Op::bind, "T -> T", called<bound_result>, as_first, cpp::kByOp,
             {"(#1', where '#2)"}),
});

}  // namespace

std::span<const Builtin> fold_rows() {
  return kFoldRows;
}

}  // namespace referee::rules::builtins
