#include <algorithm>

#include "analysis/context.hpp"
#include "analysis/loops/loops.hpp"
#include "analysis/simplify.hpp"

namespace referee::analysis {
namespace {

/// The most, or the least, that the integer is in any position of the case in hand. Null if its
/// form does not show that.
Expr extreme_value(const Expr& integer, bool is_most, const Model& model, const Bounds& bounds) {
  const Game& game = model.flat.game;
  const auto& operands = integer->operands;
  const Op op = integer->op;
  if (!game.uses_position(integer)) return integer;
  if (op == Op::variable) {
    const Extent& extent =
        model.region.extents[std::ranges::find(game.state, integer->slot) - game.state.begin()];
    return is_most ? extent.high : extent.low;
  }
  const auto is_positive = [&](const Expr& each) {
    return !game.uses_position(each) && bounds.of(each).low > 0;
  };
  const bool is_monotonic = op == Op::negate || op == Op::add || op == Op::subtract ||
                            op == Op::min || op == Op::max || op == Op::isqrt ||
                            (op == Op::divide && is_positive(operands[1])) ||
                            (op == Op::multiply && std::ranges::any_of(operands, is_positive));
  std::vector<Expr> extremes;
  for (std::size_t index = 0; is_monotonic && index < operands.size(); ++index) {
    extremes.push_back(extreme_value(
        operands[index], is_most != (op == Op::negate || (op == Op::subtract && index == 1)), model,
        bounds));
    if (!extremes.back()) return nullptr;
  }
  return is_monotonic ? make(op, std::move(extremes)) : nullptr;
}

/// What a state variable was before a move that gave it this value, in terms of what it is after.
Expr value_before(const Expr& after, std::size_t index, const Model& model, const Bounds& bounds) {
  const Game& game = model.flat.game;
  const Expr variable = rules::variable(game.state[index]);
  const bool wraps = after->op == Op::modulo && game.is_fixed(after->operands[1]);
  const Expr moved = wraps ? after->operands[0] : after;
  const Int128 factor = factor_in(moved, variable->slot).value_or(0);
  const Expr step = minus(moved, times(variable, factor));
  if ((factor != 1 && factor != -1) || game.uses_position(step)) return nullptr;
  Expr before = times(minus(variable, step), factor);
  if (!wraps) return before;
  const Expr& ring = after->operands[1];
  if (bounds.may_be_negative(variable) || !bounds.is_at_most(variable, ring, 1)) return nullptr;
  // Most steps are shorter than the ring, and then need no division.
  if (factor == 1 && !bounds.may_be_negative(step) && bounds.is_at_most(step, ring))
    return plus(before, make(Op::choose, {at_most(step, variable), number(0), ring}));
  return make(Op::modulo, {before, ring});
}

/// A loop over the arcs into a vertex, for one over those out of it.
struct ArcsBack {
  std::size_t index = 0;  ///< of the vertex, in Game::state
  std::vector<Clause> clauses;
  Expr tail;
};

std::optional<ArcsBack> arcs_back(const Clause& loop, const Expr& part, Game& game,
                                  const Bounds& bounds) {
  const Expr& set = loop.expression;
  if (set->form != rules::Form::call) return std::nullopt;
  const Expr& vertex = set->operands.back();
  const auto place = std::ranges::find(game.state, vertex->slot);
  const auto lists = std::span(set->operands).first(set->operands.size() - 1);
  if (vertex->op != Op::variable || place == game.state.end() ||
      !std::ranges::all_of(lists, [&](const Expr& list) { return game.is_fixed(list); }))
    return std::nullopt;
  const auto index = static_cast<std::size_t>(place - game.state.begin());
  const Expr& head = part->operands[index];
  const Expr member = rules::variable(*loop.slot);
  if (set->op == Op::where && head->op == Op::element && game.is_fixed(head->operands[0]) &&
      are_same(head->operands[1], member) &&
      are_same(bounds.length_of(lists[0]), bounds.length_of(head->operands[0])))
    return ArcsBack{index,
                    {{loop.slot, make(Op::where, {head->operands[0], vertex})}},
                    make(Op::element, {lists[0], member})};
  if (set->op != Op::element || set->type != rules::Type::integers || !are_same(head, member))
    return std::nullopt;

  // A list of neighbours for each vertex.
  const Expr from = new_variable(game, "from");
  const Expr to = new_variable(game, "to");
  const Expr arc = new_variable(game, "arc");
  const auto places_of = [&](const Expr& list) {
    return range(number(0), plus(bounds.length_of(list), -1));
  };
  const std::vector<Clause> arcs{{from->slot, places_of(lists[0])},
                                 {to->slot, make(Op::element, {lists[0], from})}};
  const Expr heads = fold(Op::collect, to, arcs);
  // So written, it is plainly as long as the heads.
  const Expr tails = fold(Op::collect, make(Op::element, {fold(Op::collect, from, arcs), arc}),
                          {{arc->slot, places_of(heads)}});
  const Expr taken = new_variable(game, "arc");
  return ArcsBack{index,
                  {{taken->slot, make(Op::where, {heads, vertex})}, binding(*loop.slot, vertex)},
                  make(Op::element, {tails, taken})};
}

/// `k for k in l..r` as `x - d for d in x - r..x - l`, so that x is still there to be found.
MoveRule by_steps(MoveRule move, Game& game) {
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    const Expr value = move.position->operands[index];
    const auto loop = std::ranges::find(move.clauses, value->slot, &Clause::slot);
    if (value->op != Op::variable || loop == move.clauses.end() ||
        loop->expression->op != Op::range)
      continue;
    const Expr variable = rules::variable(game.state[index]);
    const Expr step = new_variable(game, "step");
    const auto& ends = loop->expression->operands;
    *loop = {step->slot, range(minus(variable, ends[1]), minus(variable, ends[0]))};
    for_each_expression(
        move, [&](Expr& each) { each = replaced(each, value->slot, minus(variable, step)); });
  }
  return move;
}

}  // namespace

std::optional<MoveRule> inverse_of(const MoveRule& written, Model& model, rules::Budget& budget) {
  Game& game = model.flat.game;
  if (written.position->op != Op::part || model.flat.game.has_list_in_state()) return std::nullopt;
  const MoveRule move = by_steps(written, game);
  const Bounds in_position = model.in_position(budget);
  MoveRule inverse{.where = move.where, .again = move.again};
  std::vector<Expr> conditions = model.region.conditions(game);
  std::vector<Expr> before(game.state.size());
  for (const auto& [slot, set] : move.clauses) {
    if (!slot) conditions.push_back(set);
    if (!slot) continue;
    if (!game.uses_position(set)) {
      inverse.clauses.push_back({slot, set});
      continue;
    }
    if (const auto back = arcs_back({slot, set}, move.position, game, in_position)) {
      if (before[back->index]) return std::nullopt;
      inverse.clauses.insert(inverse.clauses.end(), back->clauses.begin(), back->clauses.end());
      before[back->index] = back->tail;
      continue;
    }
    if (set->op != Op::range && set->op != Op::primes && set->op != Op::powers) return std::nullopt;
    std::vector<Expr> ends = set->operands;
    const Expr member = rules::variable(*slot);
    conditions.push_back(at_most(member, ends.back()));
    ends.back() = extreme_value(ends.back(), true, model, in_position);
    if (set->op == Op::range) {
      conditions.push_back(at_most(ends.front(), member));
      ends.front() = extreme_value(ends.front(), false, model, in_position);
    }
    if (std::ranges::any_of(ends, [&](const Expr& end) { return !end || game.uses_position(end); }))
      return std::nullopt;
    inverse.clauses.push_back({slot, make(set->op, std::move(ends))});
  }

  Bounds inside = in_position;
  inside.enter(inverse.clauses);
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (!before[index])
      before[index] = value_before(move.position->operands[index], index, model, inside);
    if (!before[index]) return std::nullopt;
  }
  inverse.position = make(Op::part, std::move(before));
  for (const Expr& test : conditions)
    inverse.clauses.push_back(condition(in_part(test, inverse.position, game)));
  const std::vector<MoveRule> plain = simplified(std::move(inverse), game, in_position);
  if (plain.size() != 1 || may_fail(plain[0], in_position, Failures::in_play)) return std::nullopt;
  return clipped(plain[0], in_position);
}

}  // namespace referee::analysis
