#include "patterns/proof/region.hpp"

#include <algorithm>
#include <utility>

#include "analysis/terms.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Interval;
using rules::Op;

constexpr Int128 kSmallBound = 100;

Interval common(Interval one, Interval other) {
  return {std::max(one.low, other.low), std::min(one.high, other.high)};
}

void add_bounds(const Expr& value, Interval range, std::vector<Expr>& conditions) {
  if (range.low != kInt128Min)
    conditions.push_back(rules::make(Op::greater_equal, {value, rules::number(range.low)}));
  if (range.high != kInt128Max)
    conditions.push_back(rules::make(Op::less_equal, {value, rules::number(range.high)}));
}

void widen_to_parts(const rules::Game& game, const Expr& position, std::vector<Interval>& box) {
  if (position->type != rules::Type::position) return;
  if (position->op != Op::part) {
    if (!rules::bound_clauses(position->clauses, box)) return;
    for (const Expr& operand : position->operands) widen_to_parts(game, operand, box);
    return;
  }
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    const Interval value = rules::interval_of(*position->operands[index], box);
    Interval& all = box[game.state[index]];
    all = {std::min(all.low, value.low), std::max(all.high, value.high)};
  }
}

Int128 largest_number(const Expr& expression) {
  Int128 largest = expression->value < 0 ? ~expression->value : expression->value;
  for (const Expr& operand : expression->operands)
    largest = std::max(largest, largest_number(operand));
  for (const rules::Clause& clause : expression->clauses)
    largest = std::max(largest, largest_number(clause.expression));
  return largest;
}

/// A comparison that every prover has an encoding of, so that it can only help.
bool is_plain_relation(const Expr& condition) {
  constexpr std::array kPlain{Op::number,     Op::variable,    Op::add,        Op::subtract,
                              Op::min,        Op::max,         Op::abs,        Op::negate,
                              Op::logical_or, Op::logical_and, Op::logical_not};
  return !any_node(condition, [&](const Expr& node) {
    const bool is_by_number =
        (node->op == Op::modulo || node->op == Op::multiply) &&
        std::ranges::count(node->operands, Op::number, &rules::Expression::op) > 0;
    return node->type.is_list() ||
           (!is_comparison(node->op) && !is_by_number && std::ranges::count(kPlain, node->op) == 0);
  });
}

/// What the limits say of the inputs that the state starts at, said of the state.
std::vector<Expr> relations_in_state(const Theorem& theorem, const Slots& constants) {
  const rules::Game& game = theorem.game;
  std::vector<Expr> relations;
  if (theorem.is_of_parts || has_lists(game, inputs_used(game, {game.start}))) return relations;
  Slots inputs = inputs_used(game, {game.start});
  inputs.insert(inputs.end(), constants.begin(), constants.end());
  for (const Expr& relation : region_within(game, inputs, Limits::small).relations) {
    const Expr of_state = in_terms_of_state(relation, game);
    if (game.uses_position(of_state) && is_plain_relation(of_state) &&
        std::ranges::includes(constants, inputs_used(game, {of_state})))
      relations.push_back(of_state);
  }
  return relations;
}

/// The inputs with which a game of one part opens in the domain.
Region openings_in(const rules::Game& game, const Region& domain) {
  Region inputs = domain;
  std::erase_if(inputs.slots, [&](std::size_t slot) { return game.is_state(slot); });
  for (Expr& relation : inputs.relations) relation = analysis::in_part(relation, game.start, game);
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    const Expr& value = game.start->operands[index];
    const Interval range = domain.box[game.state[index]];
    if (value->op == Op::variable) {
      if (std::ranges::count(inputs.slots, value->slot) == 0) inputs.slots.push_back(value->slot);
      inputs.box[value->slot] = common(inputs.box[value->slot], range);
    } else if (value->op != Op::number || value->value < range.low || value->value > range.high) {
      add_bounds(value, range, inputs.relations);
    }
  }
  std::ranges::sort(inputs.slots);
  return inputs;
}

}  // namespace

Expr Region::condition() const {
  std::vector<Expr> conditions;
  for (const std::size_t slot : slots) add_bounds(rules::variable(slot), box[slot], conditions);
  conditions.insert(conditions.end(), relations.begin(), relations.end());
  Expr all;
  for (const Expr& each : conditions) all = all ? rules::make(Op::logical_and, {all, each}) : each;
  return all ? all : rules::truth(true);
}

bool Region::is_bounded() const {
  return std::ranges::all_of(slots, [&](std::size_t slot) { return box[slot].is_bounded(); });
}

bool Region::has_large_bounds() const {
  return std::ranges::any_of(slots, [&](std::size_t slot) {
    return box[slot].high > kSmallBound && box[slot].high != kInt128Max;
  });
}

void Region::intersect(const Region& other) {
  for (const std::size_t slot : other.slots) {
    if (std::ranges::count(slots, slot) == 0) slots.push_back(slot);
    box[slot] = common(box[slot], other.box[slot]);
  }
  // The other's relations go first: they may be what lets these be evaluated.
  std::erase_if(relations, [&](const Expr& relation) {
    return std::ranges::any_of(other.relations,
                               [&](const Expr& each) { return rules::are_same(each, relation); });
  });
  relations.insert(relations.begin(), other.relations.begin(), other.relations.end());
  has_upper_bounds = has_upper_bounds || other.has_upper_bounds;
}

std::vector<Interval> opening_box(const rules::Game& game) {
  std::vector<Interval> box(game.variables.size());
  for (const rules::Input& input : game.inputs) {
    box[input.slot] = {rules::interval_of(*input.low, box).low,
                       rules::interval_of(*input.high, box).high};
  }
  for (const std::size_t slot : game.state) box[slot] = {kInt128Max, 0};
  widen_to_parts(game, game.start, box);
  for (const std::size_t slot : game.state)
    box[slot].low = std::clamp<Int128>(box[slot].low, 0, box[slot].high);
  return box;
}

std::vector<Interval> box_with_flags(const rules::Game& game) {
  std::vector<Interval> box = opening_box(game);
  std::vector<Interval> in_play = box;
  for (const std::size_t slot : game.state) in_play[slot] = {0, kInt128Max};
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    Interval& values = box[game.state[index]];
    Int128 highest = values.high;
    for (const rules::MoveRule& move : game.moves) {
      const Expr set = move.position->op == Op::part ? move.position->operands[index] : nullptr;
      if (set && !are_same(set, rules::variable(game.state[index])) &&
          bound_clauses(move.clauses, in_play))
        highest = std::max(highest, interval_of(*set, in_play).high);
    }
    if (highest <= kSmallBound) values.high = highest;
  }
  return box;
}

Region region_within(const rules::Game& game, const Slots& slots, Limits limits) {
  const std::vector<Interval> box = opening_box(game);
  Region region{slots, std::vector<Interval>(box.size())};
  const auto add_relation = [&](const Expr& relation, bool narrows) {
    const auto is_in_region = [&](std::size_t each) { return std::ranges::count(slots, each) > 0; };
    if (!std::ranges::all_of(relation->free_slots, is_in_region)) return;
    region.relations.push_back(relation);
    region.has_upper_bounds = region.has_upper_bounds || narrows;
  };
  for (const std::size_t slot : slots) {
    const bool keeps_high =
        limits == Limits::all || (limits == Limits::small && box[slot].high <= kSmallBound);
    region.box[slot] = {box[slot].low, keeps_high ? box[slot].high : kInt128Max};
    region.has_upper_bounds = region.has_upper_bounds || keeps_high;
    if (game.is_state(slot)) continue;
    const rules::Input& input = game.input_at(slot);
    if (!input.low->free_slots.empty())
      add_relation(make(Op::greater_equal, {rules::variable(slot), input.low}), false);
    if (!input.high->free_slots.empty() && limits != Limits::lower)
      add_relation(make(Op::less_equal, {rules::variable(slot), input.high}), true);
  }
  for (const Expr& promise : limits == Limits::lower ? std::vector<Expr>() : game.promises) {
    for (const Expr& each : conjuncts_of(promise)) {
      if (is_plain_relation(each)) add_relation(each, true);
    }
  }
  return region;
}

std::vector<Region> candidate_domains(const Theorem& theorem, const Slots& constants) {
  const rules::Game& game = theorem.game;
  const std::vector<Interval> opening = box_with_flags(game);
  Int128 largest = 0;
  for (const std::size_t slot : game.state) largest = std::max(largest, opening[slot].high);
  const std::vector<Expr> relations = relations_in_state(theorem, constants);
  std::vector<Region> domains;
  const auto add = [&](Region domain) {
    const bool is_new = std::ranges::none_of(domains, [&](const Region& earlier) {
      return rules::are_same(earlier.condition(), domain.condition());
    });
    if (is_new) domains.push_back(std::move(domain));
  };
  const auto add_each = [&](Limits limits, const auto& high_of) {
    for (const Int128 highest_low : {Int128{0}, Int128{1}, kInt128Max}) {
      Region domain = region_within(game, constants, limits);
      domain.slots.insert(domain.slots.begin(), game.state.begin(), game.state.end());
      for (const std::size_t slot : game.state) {
        domain.box[slot] = {std::min(opening[slot].low, highest_low), high_of(opening[slot])};
        if (domain.box[slot].high != kInt128Max && slot != theorem.turn)
          domain.has_upper_bounds = true;
      }
      if (theorem.turn) domain.box[*theorem.turn] = {0, 1};
      add(domain);
      domain.relations.insert(domain.relations.end(), relations.begin(), relations.end());
      add(domain);
    }
  };
  const auto unbounded = [](Interval) { return kInt128Max; };
  add_each(Limits::lower, unbounded);
  // A count that runs up to a value that is read.
  for (const std::size_t slot : game.state) {
    if (opening[slot].low != opening[slot].high || slot == theorem.turn) continue;
    for (const std::size_t constant : constants) {
      Region domain = domains.front();
      domain.relations.push_back(
          rules::make(Op::less_equal, {rules::variable(slot), rules::variable(constant)}));
      add(std::move(domain));
    }
  }
  add_each(Limits::small, unbounded);
  add_each(Limits::small, [](Interval at_start) {
    return at_start.high <= kSmallBound && at_start.low < at_start.high ? at_start.high
                                                                        : kInt128Max;
  });
  add_each(Limits::small, [](Interval at_start) {
    return at_start.high <= kSmallBound ? at_start.high : kInt128Max;
  });
  add_each(Limits::all, unbounded);
  add_each(Limits::all, [&](Interval) { return largest; });
  add_each(Limits::all, [](Interval at_start) { return at_start.high; });
  return domains;
}

Region region_of_formula(const Theorem& theorem, const Region& domain,
                         std::optional<Limits> limits) {
  const rules::Game& game = theorem.game;
  Region region = theorem.is_of_parts ? domain : openings_in(game, domain);
  if (!limits) return region;
  Slots slots = region.slots;
  for (const std::size_t slot : inputs_asked_about(theorem)) {
    if (std::ranges::count(slots, slot) == 0) slots.push_back(slot);
  }
  if (!theorem.is_of_parts) std::ranges::sort(slots);
  region.intersect(region_within(game, slots, *limits));
  return region;
}

Proof proof_over(const Region& region, const rules::Game& game, std::string method) {
  const bool bounds_state = std::ranges::any_of(region.relations, [&](const Expr& relation) {
    return rules::uses(relation, [&](std::size_t slot) { return game.is_state(slot); });
  });
  return {!region.has_upper_bounds && !bounds_state, std::move(method), region.condition()};
}

std::optional<unsigned> width_for(const Region& region, const std::vector<Expr>& expressions) {
  constexpr int kSpareBits = 4;
  constexpr int kWidest = 120;
  if (!region.is_bounded()) return std::nullopt;
  Int128 largest = std::max<Int128>(largest_number(region.condition()), 15);
  for (const Expr& each : expressions) largest = std::max(largest, largest_number(each));
  const int width = rules::bit_length(largest) + kSpareBits;
  return width <= kWidest ? std::optional<unsigned>(width) : std::nullopt;
}

}  // namespace referee::patterns
