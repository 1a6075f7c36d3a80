// The part of Question that is about boxes of integers.

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/question.hpp"
#include "search/survey.hpp"

namespace referee::patterns {

using rules::Expr;
using rules::Interval;
using rules::Op;

void Question::set(const Variable& variable, Int128 value, Point& point) const {
  const std::size_t index = game_->variables[variable.slot].index;
  (game_->is_state(variable.slot) ? point.part : point.inputs.values)[index] = value;
}

Interval Question::limits_of(const Variable& variable, const Point& so_far) {
  if (game_->is_state(variable.slot)) return variable.limits;
  const rules::Input& input = game_->input_at(variable.slot);
  if (input.low->op == Op::number && input.high->op == Op::number)
    return {input.low->value, input.high->value};
  walker_.stand_at(so_far.inputs, {});
  return {walker_.evaluator().value(input.low), walker_.evaluator().value(input.high)};
}

// Inputs are chosen before the state, so that neighbouring points share the engine's tables.
bool Question::walk(bool past_limits, const Chooser& choose,
                    const std::function<bool(const Point&)>& visit) {
  // An input with fewer values than this is a flag, and means nothing past its limits.
  constexpr Int128 kFewestValuesOfANumber = 8;
  std::vector<Variable> order = variables_;
  std::ranges::rotate(order, std::ranges::find_if(order, [&](const Variable& each) {
                        return !game_->is_state(each.slot);
                      }));
  Point point = origin_;
  const std::function<bool(std::size_t)> choose_from = [&](std::size_t next) {
    if (next == order.size()) return visit(point);
    Interval limits = limits_of(order[next], point);
    const Interval widest = order[next].limits;
    const bool is_bounded_by_others = limits.high != widest.high;
    if (past_limits && !is_bounded_by_others && widest.low + kFewestValuesOfANumber <= widest.high)
      limits.high = kInt128Max;
    return limits.is_empty() || choose(limits, [&](Int128 value) {
             return set(order[next], value, point), choose_from(next + 1);
           });
  };
  return choose_from(0);
}

bool Question::for_each_point(const Box& box, const std::function<bool(const Point&)>& visit) {
  const auto choose_each = [&](Interval limits, const std::function<bool(Int128)>& take) {
    // A range around zero is sampled around zero.
    if (box.side != kInt128Max && limits.low < 0 && limits.high > 0)
      limits.low = std::max(limits.low, -box.side / 2);
    for (Int128 value = limits.low, left = box.side; left > 0; ++value, --left) {
      budget_.spend(8);
      if (!take(value)) return false;
      if (value == limits.high) break;
    }
    return true;
  };
  return walk(box.past_limits, choose_each, visit);
}

std::optional<Point> Question::random_point(int bits, format::Random& random) {
  const auto choose_one = [&](Interval limits, const std::function<bool(Int128)>& take) {
    // One value in three is small, since patterns often need one variable far above another.
    const Int128 span = Int128{1} << (random.one_in(3) ? random.between(1, bits) : bits);
    const Int128 centre = std::clamp<Int128>(0, limits.low, limits.high);
    return take(random.between(limits.low < centre - span ? centre - span : limits.low,
                               limits.high - span > centre ? centre + span : limits.high));
  };
  std::optional<Point> chosen;
  walk(false, choose_one, [&](const Point& point) { return chosen = point, false; });
  return chosen;
}

bool Question::is_within_limits(const Point& point) {
  return std::ranges::all_of(variables_, [&](const Variable& each) {
    const Interval limits = limits_of(each, point);
    return value_of(each, point) >= limits.low && value_of(each, point) <= limits.high;
  });
}

Expr Question::is_other_than(const Point& point) const {
  Expr differs = rules::truth(false);
  for (const Variable& each : variables_) {
    differs = make(Op::logical_or,
                   {differs, make(Op::not_equal, {rules::variable(each.slot),
                                                  rules::number(value_of(each, point))})});
  }
  return differs;
}

Expr Question::covered_parts() const {
  Expr all;
  for (std::size_t index = 0; index < origin_.part.size(); ++index) {
    const std::size_t slot = game_->state[index];
    if (std::ranges::count(variables_, slot, &Variable::slot) == 0)
      all = analysis::both(all,
                           analysis::equal(rules::variable(slot),
                                           rules::number(std::get<Int128>(origin_.part[index]))));
  }
  return all;
}

Expr Question::limits_as_condition() const {
  Expr all = covered_parts();
  const auto require = [&](std::size_t slot, const Expr& low, const Expr& high) {
    all = analysis::both(all,
                         make(Op::member, {rules::variable(slot), make(Op::range, {low, high})}));
  };
  for (const Variable& each : variables_) {
    if (game_->is_state(each.slot)) {
      require(each.slot, rules::number(each.limits.low), rules::number(each.limits.high));
    } else {
      const rules::Input& input = game_->input_at(each.slot);
      require(each.slot, input.low, input.high);
    }
  }
  for (const Expr& promise : promises_) all = analysis::both(all, promise);
  return all ? all : rules::truth(true);
}

search::HeapSequence* Question::heap_sequence() {
  const bool is_the_heap =
      subject() == Subject::grundy || (subject() == Subject::losing && aim_.is_of_opening() &&
                                       search::inputs_that_are_the_state(*game_));
  if (!is_numeric_ || !game_->is_plain() || variables_.size() != 1 || !is_the_heap ||
      !game_->constants().empty())
    return nullptr;
  engine_.bind(origin_.inputs);
  return engine_.heap_sequence();
}

}  // namespace referee::patterns
