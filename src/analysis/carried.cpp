// The part of Bounds that follows a value which a scan or a climb feeds back into its own step.

#include <algorithm>

#include "analysis/bounds.hpp"

namespace referee::analysis {
namespace {

constexpr int kRoundsToSettle = 8;

Int128 sum_of_sizes(Int128 one, Int128 other) {
  return rules::plus({0, one}, {0, other}).high;
}

/// How far the size of a number can pass that of the variable, or of all its items together, for
/// each of them. A list counts as the sum of its items' sizes. kInt128Max if nothing bounds it.
Int128 growth_of(const Expr& expression, std::size_t slot, const Bounds& bounds) {
  const Interval values = bounds.of(expression);
  if (values.is_bounded() && (!expression->type.is_list() || bounds.most_members(expression) <= 1))
    return rules::largest_magnitude(values);
  const Op op = expression->op;
  const std::vector<Expr>& operands = expression->operands;
  const auto inner = [&](std::size_t index) { return growth_of(operands[index], slot, bounds); };
  if (op == Op::variable) return expression->slot == slot ? 0 : kInt128Max;
  if (op == Op::negate || op == Op::abs || op == Op::divide) return inner(0);
  if (op == Op::min || op == Op::max) return std::max(inner(0), inner(1));
  if (op == Op::choose) return std::max(inner(1), inner(2));
  const bool adds = op == Op::add || op == Op::subtract || op == Op::bit_xor || op == Op::bit_or ||
                    op == Op::join;
  if (adds && (!depends_on(operands[0], slot) || !depends_on(operands[1], slot)))
    return sum_of_sizes(sum_of_sizes(inner(0), inner(1)), 1);
  if (expression->form != rules::Form::fold || expression->clauses.size() != 1 ||
      depends_on(operands[0], slot))
    return kInt128Max;
  const std::string_view name = expression->builtin->name;
  if (op != Op::sum && op != Op::xor_all && name != "min" && name != "max") return kInt128Max;
  const Clause& loop = expression->clauses.front();
  Bounds inside = bounds;
  inside.enter(loop);
  // The list may hold one item more than the variable does.
  const Int128 of_item = sum_of_sizes(growth_of(operands[0], *loop.slot, inside), 1);
  return sum_of_sizes(growth_of(loop.expression, slot, bounds), sum_of_sizes(of_item, of_item));
}

}  // namespace

Interval Bounds::of_carried(const Expr& fold) const {
  const std::size_t carried = *fold->clauses.front().slot;
  const Expr& step = fold->operands[0];
  const Interval start = fold->op == Op::scan ? of(rules::start_of_scan(*fold)) : Interval{0, 0};
  Bounds inside = *this;
  const Int128 steps = inside.enter_and_count(fold->clauses);
  Interval values = start;
  for (int round = 0; round < kRoundsToSettle; ++round) {
    inside.slot(carried) = values;
    const Interval next = hull(values, inside.of(step));
    if (next.low == values.low && next.high == values.high) return values;
    values = round < 2 ? next : rules::same_width(next);
  }
  // Only in a tree does each value count once.
  if (fold->op == Op::climb && fold->clauses.front().expression->operands[0]->op != Op::children)
    return {};
  inside.slot(carried) = {};
  const Interval gained =
      rules::times({0, growth_of(step, carried, inside)}, rules::times({0, steps}, {2, 2}));
  const Int128 size = sum_of_sizes(rules::largest_magnitude(start), gained.high);
  return size == kInt128Max ? Interval{} : rules::either_sign(size);
}

}  // namespace referee::analysis
