#include "patterns/proof/smt/induction.hpp"

#include <algorithm>

#include "patterns/proof/smt/witnesses.hpp"

namespace referee::patterns::smt {
namespace {

constexpr std::size_t kMostIngredients = 16;
constexpr std::size_t kMostVariablesToPair = 4;

}  // namespace

Induction::Induction(Prover& prover, const Numbers& numbers, const rules::Game& game,
                     const Region& domain, const Formula& invariant)
    : prover_(prover),
      numbers_(numbers),
      game_(game),
      subject_(invariant.subject),
      encoder_(numbers, game, domain.box),
      state_(encoder_.variables(game.state)),
      variables_(encoder_.variables(domain.slots)),
      domain_(encoder_.encode(domain.condition())),
      invariant_(encoder_.encode(invariant.expression)),
      invariant_range_(encoder_.range_of(invariant.expression)),
      moves_(encoder_.moves()),
      is_over_(numbers.exact(numbers.truth(false))),
      ends_in_loss_(numbers.truth(false)),
      ends_in_draw_(numbers.truth(false)),
      is_in_play_(domain_.value) {
  encode_endings();
}

void Induction::encode_endings() {
  for (const rules::Ending& ending : game_.endings) {
    const Term holds = encoder_.encode(ending.condition);
    const z3::expr is_first = !is_over_.value && holds.value;
    if (ending.outcome == rules::Outcome::loss) ends_in_loss_ = either(ends_in_loss_, is_first);
    if (ending.outcome == rules::Outcome::draw) ends_in_draw_ = either(ends_in_draw_, is_first);
    is_over_ = {either(is_over_.value, holds.value),
                either(is_over_.fails, both(!is_over_.value, holds.fails))};
    is_in_play_ = domain_.value && !is_over_.value;
  }
}

z3::expr Induction::at(const z3::expr& term, const std::vector<z3::expr>& part) const {
  return substituted(term, state_, part);
}

z3::expr Induction::value_at(const std::vector<z3::expr>& part) const {
  if (subject_ == Subject::grundy || game_.endings.empty()) return at(invariant_.value, part);
  return at(z3::ite(is_over_.value, ends_in_loss_, invariant_.value), part);
}

bool Induction::prove_domain_sound() {
  z3::expr leaves = numbers_.truth(false);
  for (const Option& move : moves_.all) {
    for (const auto& part : move.parts) leaves = either(leaves, move.exists && !is_in_domain(part));
  }
  const z3::expr needs_invariant = subject_ == Subject::grundy ? domain_.value : is_in_play_;
  const z3::expr fails =
      either(either(domain_.fails, both(domain_.value, is_over_.fails)),
             either(both(is_in_play_, moves_.fails), both(needs_invariant, invariant_.fails)));
  return prover_.rules_out("No move leaves the domain.", is_in_play_ && leaves) &&
         prover_.rules_out("In the domain, nothing fails to evaluate and nothing wraps around.",
                           fails) &&
         (ends_in_draw_.is_false() ||
          prover_.rules_out("No ending is a draw.", domain_.value && ends_in_draw_));
}

std::vector<Induction::Ranking> Induction::rankings() const {
  z3::expr sum = numbers_.number(0);
  for (const z3::expr& each : state_) sum = sum + each;
  std::vector<Ranking> all{state_, {sum}, {-sum}, Ranking(state_.rbegin(), state_.rend())};
  for (const z3::expr& one : state_) {
    for (const z3::expr& rank : {one, -one, sum + one, sum + 3 * one, sum + 15 * one})
      all.push_back({rank});
    all.push_back({sum, one});
    if (state_.size() > kMostVariablesToPair) continue;
    for (const z3::expr& other : state_) {
      if (z3::eq(one, other)) continue;
      all.insert(all.end(), {{one, other}, {-one, other}, {one, -other}, {other - one}});
    }
  }
  return all;
}

z3::expr Induction::fails_to_descend(const Ranking& ranking) const {
  // Any floor that play cannot change will do. Bit vectors have one of their own.
  std::optional<z3::expr> floor;
  if (!numbers_.are_bit_vectors()) {
    z3::expr size = numbers_.number(1);
    for (std::size_t index = state_.size(); index < variables_.size(); ++index)
      size = size + numbers_.apply(rules::Op::abs, {variables_[index], {}}).value;
    floor = numbers_.number(-(Int128{1} << 64)) * size;
  }
  z3::expr fails = numbers_.truth(false);
  for (const Option& move : moves_.all) {
    for (const auto& part : move.parts) {
      z3::expr descends = at(is_over_.value, part);
      z3::expr is_tied = numbers_.truth(true);
      for (const z3::expr& rank : ranking) {
        const z3::expr next = at(rank, part);
        descends =
            either(descends, both(is_tied, floor ? next < rank && rank >= *floor : next < rank));
        is_tied = both(is_tied, next == rank);
      }
      fails = either(fails, move.exists && !descends);
    }
  }
  return is_in_play_ && fails;
}

bool Induction::prove_play_ends() {
  const std::string statement = "Play ends: each part that a move leaves is over or ranks lower.";
  std::vector<z3::model> examples;
  for (const Ranking& ranking : rankings()) {
    prover_.check_time();
    const z3::expr query = fails_to_descend(ranking);
    const auto refutes = [&](const z3::model& model) { return model.eval(query, true).is_true(); };
    if (std::ranges::any_of(examples, refutes)) continue;
    const Answer answer = prover_.ask(query);
    if (answer.is_impossible) {
      prover_.obligations().push_back({statement, answer.asked, true});
      return true;
    }
    if (answer.example) examples.push_back(*answer.example);
  }
  prover_.obligations().push_back({statement, fails_to_descend(state_)});
  return false;
}

std::vector<z3::expr> Induction::ingredients(const std::optional<z3::expr>& target) const {
  std::vector<z3::expr> terms = variables_;
  if (target) terms.insert(terms.end(), {*target, invariant_.value});
  for_each_subterm(invariant_.value, [&](const z3::expr& term) {
    const Z3_decl_kind kind = term.decl().decl_kind();
    if (terms.size() >= kMostIngredients) return;
    if (kind == Z3_OP_MOD || kind == Z3_OP_IDIV || kind == Z3_OP_MUL || kind == Z3_OP_BAND ||
        kind == Z3_OP_BSMOD) {
      terms.push_back(term);
    }
    // These undo a division, and a xor.
    if (kind == Z3_OP_IDIV && target) terms.push_back(*target * term.arg(1));
    if (kind != Z3_OP_BXOR) return;
    for (const z3::expr& each : state_)
      terms.push_back(target ? each ^ term ^ *target : each ^ term);
  });
  return terms;
}

bool Induction::prove_outcomes() {
  const z3::expr& loses = invariant_.value;
  std::vector<Goal> any_moves;
  std::vector<Goal> winning_moves;
  z3::expr can_move = numbers_.truth(false);
  z3::expr can_win = numbers_.truth(false);
  for (const Option& move : moves_.all) {
    any_moves.push_back({move.choices, move.exists});
    winning_moves.push_back({move.choices, move.exists && value_at(move.parts.at(0))});
    can_move = either(can_move, move.exists);
    can_win = either(can_win, winning_moves.back().is_met);
  }
  const std::vector<z3::expr> terms = ingredients(std::nullopt);
  if (!prover_.rules_out("No move goes from a losing position to a losing one.",
                         is_in_play_ && loses && can_win)) {
    return false;
  }
  if (game_.misere && !prove_some_goal(prover_, numbers_, "Each losing position has a move.",
                                       is_in_play_ && loses, any_moves, terms)) {
    return false;
  }
  const z3::expr needs_move = game_.misere ? !loses && can_move : !loses;
  return prove_some_goal(prover_, numbers_,
                         "Each other position in play has a move to a losing one.",
                         is_in_play_ && needs_move, winning_moves, terms);
}

bool Induction::prove_grundy_values() {
  const z3::expr& value = invariant_.value;
  const z3::expr target = numbers_.variable("smaller!value");
  z3::expr is_invalid =
      domain_.value && (value < 0 || (is_over_.value && !(ends_in_loss_ && value == 0)));
  z3::expr keeps_value = numbers_.truth(false);
  std::vector<Goal> reaching_moves;
  for (const Option& move : moves_.all) {
    z3::expr total = move.parts.empty() ? numbers_.number(0) : value_at(move.parts[0]);
    for (std::size_t index = 1; index < move.parts.size(); ++index) {
      const Term next = numbers_.apply(rules::Op::bit_xor, {total, {}},
                                       {value_at(move.parts[index]), {0, invariant_range_.high}});
      total = next.value;
      is_invalid = either(is_invalid, both(is_in_play_ && move.exists, next.fails));
    }
    keeps_value = either(keeps_value, move.exists && total == value);
    reaching_moves.push_back({move.choices, move.exists && total == target});
  }
  return prover_.rules_out("No value is negative, and each ending is a loss worth 0.",
                           is_invalid) &&
         prover_.rules_out("No move keeps the value.", is_in_play_ && keeps_value) &&
         prove_some_goal(prover_, numbers_, "Some move reaches each smaller value.",
                         is_in_play_ && 0 <= target && target < value, reaching_moves,
                         ingredients(target));
}

bool Induction::prove_values() {
  return prove_play_ends() &&
         (subject_ == Subject::grundy ? prove_grundy_values() : prove_outcomes());
}

}  // namespace referee::patterns::smt
