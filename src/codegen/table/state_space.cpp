#include <algorithm>
#include <numeric>

#include "codegen/program.hpp"
#include "codegen/table/plan.hpp"
#include "rules/moves.hpp"

namespace referee::codegen {
namespace {

using rules::make;

constexpr int kNarrowingRounds = 4;

/// One part that a move leaves, and what is known when it does.
struct Step {
  Expr part;
  Bounds bounds;
};

/// The sum of some state variables, which moves may lower or raise.
struct Measure {
  std::vector<std::size_t> indices;
  bool falls = true;
};

Expr with_value_added(const Expr& position, const Expr& value) {
  std::vector<Expr> operands = position->operands;
  if (position->op == Op::part) {
    operands.push_back(value);
  } else {
    for (const std::size_t branch : {1, 2})
      operands[branch] = with_value_added(operands[branch], value);
  }
  return make(position->op, std::move(operands));
}

void add_turn(rules::Game& game) {
  const Expr turn = rules::variable(game.variables.size());
  game.variables.push_back({"turn", rules::Role::state, game.state.size()});
  game.state.push_back(turn->slot);
  game.start = with_value_added(game.start, rules::number(0));
  for (rules::MoveRule& move : game.moves) {
    move.position = with_value_added(move.position, make(Op::subtract, {rules::number(1), turn}));
    if (!move.only_for) continue;
    const Expr mover = rules::number(*move.only_for == rules::Player::first ? 0 : 1);
    move.clauses.insert(move.clauses.begin(), {.expression = make(Op::equal, {turn, mover})});
    move.only_for.reset();
  }
}

/// In `x - k for k in l..r`, k need not pass x.
void clip_ranges(rules::MoveRule& move, const rules::Game& game, Bounds bounds) {
  const std::vector<Expr> values =
      rules::fixed_values_of(move.position).value_or(std::vector<Expr>{});
  for (rules::Clause& clause : move.clauses) {
    for (const Expr& value : values) {
      if (!clause.slot || clause.expression->op != Op::range || value->op != Op::subtract) continue;
      const Expr heap = value->operands[0];
      const Expr last = clause.expression->operands[1];
      if (heap->op != Op::variable || !game.is_state(heap->slot) ||
          !rules::are_same(value->operands[1], rules::variable(*clause.slot)) ||
          bounds.largest_gap(last, heap) <= 0) {
        continue;
      }
      clause.expression =
          make(Op::range, {clause.expression->operands[0], make(Op::min, {last, heap})});
    }
    bounds.enter(clause);
  }
}

std::vector<Step> steps_within(const rules::Game& game, const std::vector<Interval>& box,
                               Bounds bounds) {
  for (std::size_t index = 0; index < box.size(); ++index)
    bounds.slot(game.state[index]) = box[index];
  for (const rules::Ending& ending : game.endings) bounds.assume(ending.condition, false);
  std::vector<Step> steps;
  for (const rules::MoveRule& move : game.moves) {
    Bounds inside = bounds;
    for (const rules::Clause& clause : move.clauses) inside.enter(clause);
    for (const Expr& value : rules::fixed_values_of(move.position).value_or(std::vector<Expr>{}))
      inside.assume(make(Op::greater_equal, {value, rules::number(0)}));
    inside.for_each_part(move.position, [&](const Expr& part, const Bounds& there) {
      steps.push_back({part, there});
    });
  }
  return steps;
}

/// The most by which a step can go against the measure. Negative if it always makes progress.
Int128 setback(const rules::Game& game, const Step& step, const Measure& measure) {
  Expr before;
  Expr after;
  for (const std::size_t index : measure.indices) {
    const Expr variable = rules::variable(game.state[index]);
    before = before ? make(Op::add, {before, variable}) : variable;
    after = after ? make(Op::add, {after, step.part->operands[index]}) : step.part->operands[index];
  }
  return measure.falls ? step.bounds.largest_gap(after, before)
                       : step.bounds.largest_gap(before, after);
}

bool all_respect(const rules::Game& game, const std::vector<Step>& steps, const Measure& measure) {
  return std::ranges::all_of(steps,
                             [&](const Step& step) { return setback(game, step, measure) <= 0; });
}

Measure whole_sum(const rules::Game& game) {
  Measure sum{std::vector<std::size_t>(game.state.size())};
  std::iota(sum.indices.begin(), sum.indices.end(), 0);
  return sum;
}

/// A box for the openings and for whatever the steps lead to.
std::vector<Interval> box_after(const rules::Game& game, const std::vector<Step>& steps,
                                std::vector<Interval> box) {
  for (const Step& step : steps) {
    for (std::size_t index = 0; index < box.size(); ++index) {
      const Interval values = step.bounds.of(step.part->operands[index]);
      if (setback(game, step, {{index}, true}) > 0)
        box[index].high = std::max(box[index].high, values.high);
      if (setback(game, step, {{index}, false}) > 0)
        box[index].low = std::min(box[index].low, std::max<Int128>(values.low, 0));
    }
  }
  return box;
}

/// Finds measures such that each step makes progress in one and respects those before it.
std::vector<Axis> order_of(const rules::Game& game, std::vector<Step> steps) {
  std::vector<Measure> measures;
  for (const bool falls : {true, false}) {
    for (std::size_t index = 0; index < game.state.size(); ++index)
      measures.push_back({{index}, falls});
  }
  measures.push_back(whole_sum(game));
  std::vector<Axis> axes;
  bool has_loops = true;
  while (!steps.empty()) {
    const auto usable = std::ranges::find_if(
        measures, [&](const Measure& measure) { return all_respect(game, steps, measure); });
    if (usable == measures.end()) {
      throw text::LimitError(
          "the rules do not show that every move makes progress, so play may go round in a cycle");
    }
    const Measure& measure = *usable;
    std::erase_if(steps, [&](const Step& step) { return setback(game, step, measure) < 0; });
    has_loops = has_loops && measure.indices.size() == 1;
    axes.push_back({measure.indices.front(), measure.falls});
    std::erase_if(measures,
                  [used = measure.indices](const Measure& each) { return each.indices == used; });
  }
  if (!has_loops) return {};
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    if (std::ranges::count(axes, index, &Axis::index) == 0) axes.push_back({index});
  }
  return axes;
}

}  // namespace

double StateSpace::positions() const {
  double count = 1;
  for (const Interval& values : box) count *= static_cast<double>(values.high) + 1;
  return count;
}

rules::Game prepared_for_table(const rules::Game& game, rules::Budget& budget) {
  rules::Game prepared = game;
  if (game.is_partizan()) add_turn(prepared);
  const Bounds bounds(prepared, budget);
  for (rules::MoveRule& move : prepared.moves) clip_ranges(move, prepared, bounds);
  return prepared;
}

StateSpace state_space_of(const rules::Game& game, rules::Budget& budget) {
  const Bounds bounds(game, budget);
  const std::vector<Interval> openings = opening_box(game, bounds);
  // Each round starts from a box that holds all of play, and so gives another.
  StateSpace space{.box = std::vector<Interval>(openings.size(), {.low = 0})};
  std::vector<Step> steps = steps_within(game, space.box, bounds);
  for (int round = 0; round < kNarrowingRounds; ++round) {
    space.box = box_after(game, steps, openings);
    steps = steps_within(game, space.box, bounds);
  }
  const auto is_inside = [](Interval inner, Interval outer) {
    return inner.low >= outer.low && inner.high <= outer.high && outer.is_bounded();
  };
  const bool is_closed = std::ranges::equal(box_after(game, steps, openings), space.box, is_inside);

  // Where moves only shift or remove counters, no variable passes the total of an opening.
  const bool total_fits = std::ranges::all_of(openings, fits_int64, &Interval::high);
  const bool keeps_total = total_fits && all_respect(game, steps, whole_sum(game));
  Int128 total = 0;
  for (const Interval& values : openings) total += keeps_total ? values.high : 0;
  for (std::size_t index = 0; index < space.box.size(); ++index) {
    if (!is_closed && keeps_total) space.box[index].high = std::min(space.box[index].high, total);
    if (!space.box[index].is_bounded()) {
      throw text::LimitError("there is no known bound on how large " +
                             game.name_of(game.state[index]) + " can grow");
    }
    space.never_rises.push_back(all_respect(game, steps, {{index}, true}));
  }
  space.axes = order_of(game, std::move(steps));
  if (!is_closed) space.axes.clear();
  return space;
}

}  // namespace referee::codegen
