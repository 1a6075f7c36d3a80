#include "patterns/proof/theorem.hpp"

#include <algorithm>

#include "analysis/flat.hpp"
#include "analysis/terms.hpp"
#include "patterns/specialise.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

Expr parts_asked_about(const rules::Game& game, const Aim& aim) {
  std::vector<Expr> positions;
  for (const Asking& asking : askings_of(game)) {
    if (!asking.position || !would_answer(aim, asking, game)) continue;
    const bool varies = !game.is_fixed(asking.position);
    positions.push_back(varies ? analysis::fold(Op::comprehension, asking.position, asking.clauses)
                               : asking.position);
  }
  if (positions.empty()) return game.start;
  return positions.size() == 1 ? positions[0] : make(Op::side_by_side, std::move(positions));
}

/// `x * y % m` as `x % m * (y % m) % m`, whose factors have few enough values for a case each.
Expr with_small_factors(const Expr& formula) {
  return rewritten(formula, [](const Expr& node) {
    if (node->op != Op::modulo || node->operands[1]->op != Op::number ||
        node->operands[0]->op != Op::multiply)
      return node;
    std::vector<Expr> factors = node->operands[0]->operands;
    if (std::ranges::count(factors, Op::number, &rules::Expression::op) > 0) return node;
    for (Expr& factor : factors) factor = make(Op::modulo, {factor, node->operands[1]});
    return make(Op::modulo, {make(Op::multiply, std::move(factors)), node->operands[1]});
  });
}

bool suits_induction(const rules::Game& game, const Aim& aim) {
  if (!game.has_plain_state() || game.has_extra_turns() ||
      !std::ranges::all_of(game.inputs, &rules::Input::is_numbers) ||
      aim.subject > Subject::grundy ||
      game.objective.has_value() != (aim.subject == Subject::value))
    return false;
  if (aim.subject == Subject::grundy)
    return game.has_plain_play() && !game.is_partizan() && !game.misere &&
           (game.endings.empty() || !game.has_sums());
  const Expr& opening = aim.about ? aim.about : game.start;
  return !game.has_splits() && (aim.is_of_any_part ? !game.is_partizan() && !game.objective
                                                   : opening && opening->op == Op::part);
}

}  // namespace

Expr positions_asked_about(const rules::Game& game, const Aim& aim) {
  return aim.names_state() ? parts_asked_about(game, aim) : aim.about ? aim.about : game.start;
}

std::optional<Theorem> theorem_for(const rules::Game& game, const Aim& aim, const Expr& formula) {
  if (!suits_induction(game, aim)) return std::nullopt;
  rules::Game own = game;
  own.start = positions_asked_about(game, aim);
  own.outputs.clear();
  if (!own.start) return std::nullopt;
  Theorem theorem{analysis::as_impartial(own), aim.subject, aim.names_state(),
                  formula ? with_small_factors(without_tables(formula)) : nullptr};
  const bool opener_moves = aim.mover == rules::Player::first;
  if (game.objective && game.objective->maximizes != opener_moves) theorem.sign = -1;
  if (theorem.game.state.size() > game.state.size()) {
    theorem.turn = theorem.game.state.back();
    std::vector<Expr> values = theorem.game.start->operands;
    values.back() = rules::number(opener_moves ? 0 : 1);
    theorem.game.start = make(Op::part, std::move(values));
  }
  return theorem;
}

std::vector<Expr> expressions_of_play(const rules::Game& game) {
  rules::Game play{.moves = game.moves, .endings = game.endings, .objective = game.objective};
  std::vector<Expr> all;
  analysis::for_each_expression(play, [&](Expr& each) { all.push_back(each); });
  return all;
}

bool is_arithmetic(const rules::Game& game) {
  constexpr std::array kBeyond{Op::other, Op::gcd,    Op::isqrt,         Op::is_prime,
                               Op::scan,  Op::primes, Op::prime_factors, Op::divisors};
  return std::ranges::none_of(expressions_of_play(game), [&](const Expr& each) {
    return any_node(each, [&](const Expr& node) {
      return !node->free_slots.empty() &&
             (std::ranges::count(kBeyond, node->op) > 0 || rules::is_list_variable(node));
    });
  });
}

Slots inputs_used(const rules::Game& game, const std::vector<Expr>& users) {
  Slots slots;
  for (const rules::Input& input : game.inputs) {
    const auto uses_it = [&](const Expr& user) { return user && rules::uses(user, input.slot); };
    if (std::ranges::any_of(users, uses_it)) slots.push_back(input.slot);
  }
  return slots;
}

Slots inputs_asked_about(const Theorem& theorem) {
  return inputs_used(theorem.game,
                     {theorem.formula, theorem.is_of_parts ? nullptr : theorem.game.start});
}

bool has_lists(const rules::Game& game, const Slots& slots) {
  return std::ranges::any_of(
      slots, [&](std::size_t slot) { return game.variables[slot].is_input_list(); });
}

Expr in_terms_of_state(const Expr& expression, const rules::Game& game) {
  const Slots constants = game.constants();
  return rules::substitute(expression, [&](std::size_t slot) -> Expr {
    if (std::ranges::count(constants, slot) > 0 || game.start->op != Op::part) return nullptr;
    for (std::size_t index = 0; index < game.state.size(); ++index) {
      const auto offset =
          analysis::constant_difference(game.start->operands[index], rules::variable(slot));
      if (offset) return analysis::plus(rules::variable(game.state[index]), -*offset);
    }
    return nullptr;
  });
}

std::vector<Ranking> rankings_for(const Theorem& theorem) {
  constexpr std::size_t kMostVariablesToPair = 4;
  using analysis::plus;
  using analysis::times;
  Ranking state;
  Expr sum = rules::number(0);
  Expr spread = sum;
  for (const std::size_t slot : theorem.game.state) {
    if (slot == theorem.turn) continue;
    const Expr each = rules::variable(slot);
    for (const Expr& other : state)
      spread = plus(spread, make(Op::abs, {analysis::minus(each, other)}));
    sum = plus(sum, state.emplace_back(each));
  }
  const bool are_few = state.size() <= kMostVariablesToPair;
  std::vector<Ranking> all{{sum}, state, {times(sum, -1)}, {state.rbegin(), state.rend()}};
  for (const Expr& one : state) {
    all.insert(all.end(), {{one}, {times(one, -1)}, {sum, one}});
    for (const int more : {1, 3, 15}) all.push_back({plus(sum, times(one, more))});
    for (const Expr& other : state) {
      if (one == other || !are_few) continue;
      all.insert(all.end(), {{one, other},
                             {times(one, -1), other},
                             {one, times(other, -1)},
                             {analysis::minus(other, one)}});
    }
  }
  if (are_few && state.size() > 1) all.push_back({sum, spread});
  return all;
}

}  // namespace referee::patterns
