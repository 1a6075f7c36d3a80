#include "patterns/proof/smt/induction.hpp"

#include <algorithm>

#include "patterns/proof/smt/descent.hpp"
#include "patterns/proof/smt/witnesses.hpp"

namespace referee::patterns::smt {
namespace {

constexpr std::size_t kMostIngredients = 16;

}  // namespace

Induction::Induction(Prover& prover, const Numbers& numbers, const Theorem& theorem,
                     const Region& domain, const rules::Expr& invariant)
    : prover_(prover),
      numbers_(numbers),
      theorem_(theorem),
      game_(theorem.game),
      subject_(theorem.subject),
      encoder_(numbers, game_, domain.box),
      state_(encoder_.variables(game_.state)),
      variables_(encoder_.variables(domain.slots)),
      domain_(encoder_.encode(domain.condition())),
      invariant_(encoder_.encode(invariant)),
      invariant_range_(encoder_.range_of(invariant)),
      moves_(encoder_.moves()),
      is_over_(numbers.exact(numbers.truth(false))),
      ends_in_loss_(numbers.truth(false)),
      ends_in_draw_(numbers.truth(false)),
      is_in_play_(domain_.value),
      if_stuck_(encoder_.encode(game_.objective ? game_.objective->at_end
                                                : rules::number(game_.misere ? 1 : -1))),
      is_tie_(numbers.truth(false)) {
  invariant_.value = as_value(invariant_.value);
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

z3::expr Induction::as_value(const z3::expr& said) const {
  if (subject_ != Subject::outcome) return said;
  return z3::ite(said < 0, numbers_.number(-1), z3::ite(said > 0, numbers_.number(1), said));
}

z3::expr Induction::value_at(const std::vector<z3::expr>& part) const {
  if (subject_ == Subject::grundy || game_.endings.empty()) return at(invariant_.value, part);
  const z3::expr at_end =
      subject_ == Subject::losing ? ends_in_loss_
      : subject_ == Subject::value
          ? if_stuck_.value
          : z3::ite(ends_in_loss_, numbers_.number(-1),
                    z3::ite(ends_in_draw_, numbers_.number(0), numbers_.number(1)));
  return at(z3::ite(is_over_.value, at_end, invariant_.value), part);
}

bool Induction::prove_domain_sound() {
  z3::expr leaves = numbers_.truth(false);
  for (const Option& move : moves_.all) {
    for (const auto& part : move.parts) leaves = either(leaves, move.exists && !is_in_domain(part));
  }
  const z3::expr needs_invariant = theorem_.is_of_parts ? domain_.value : is_in_play_;
  const z3::expr fails =
      either(either(domain_.fails, both(domain_.value, either(is_over_.fails, if_stuck_.fails))),
             either(both(is_in_play_, moves_.fails), both(needs_invariant, invariant_.fails)));
  return prover_.rules_out("No move leaves the domain.", is_in_play_ && leaves) &&
         prover_.rules_out("In the domain, nothing fails to evaluate and nothing wraps around.",
                           fails) &&
         (ends_in_draw_.is_false() || subject_ == Subject::outcome || subject_ == Subject::value ||
          prover_.rules_out("No ending is a draw.", domain_.value && ends_in_draw_));
}

z3::expr Induction::fails_to_descend(const Ranking& ranking) {
  // Any function of the state will do, so it may even wrap around.
  std::vector<z3::expr> ranks;
  for (const rules::Expr& rank : ranking) ranks.push_back(encoder_.encode(rank).value);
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
      for (const z3::expr& rank : ranks) {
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
  for (const Ranking& ranking : rankings_for(theorem_)) {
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
  prover_.obligations().push_back({statement, fails_to_descend(rankings_for(theorem_).front())});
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
    winning_moves.push_back({move.choices, move.exists && either(value_at(move.parts.at(0)),
                                                                 at(is_tie_, move.parts[0]))});
    can_move = either(can_move, move.exists);
    can_win =
        either(can_win, move.exists && value_at(move.parts[0]) && !at(is_tie_, move.parts[0]));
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
                         is_in_play_ && needs_move && !is_tie_, winning_moves, terms);
}

// If of any two options one is a move from the other, a position and its n options have n + 1
// different values. If none is above n, all of 0..n are there.
bool Induction::prove_all_values_taken() {
  if (moves_.all.size() != 1 || moves_.all[0].choices.size() != 1 ||
      moves_.all[0].parts.size() != 1)
    return false;
  const Option& move = moves_.all[0];
  const auto& [choice, first, last] = move.choices[0];
  const z3::expr other = numbers_.variable("other!choice");
  const auto choosing = [&, &open = choice](const z3::expr& chosen, const z3::expr& term) {
    return substituted(term, {open}, {chosen});
  };
  const auto part_after = [&](const z3::expr& chosen) {
    std::vector<z3::expr> part = move.parts[0];
    for (z3::expr& each : part) each = choosing(chosen, each);
    return part;
  };
  const auto leads_to = [&, &open = choice](const z3::expr& from, const z3::expr& to) {
    std::vector<z3::expr> names = state_;
    names.push_back(open);
    z3::expr leads = numbers_.truth(false);
    for (const z3::expr& step : {to, to - from}) {
      std::vector<z3::expr> values = part_after(from);
      values.push_back(step);
      z3::expr is_move = substituted(move.exists && !is_over_.value, names, values);
      for (std::size_t index = 0; index < state_.size(); ++index)
        is_move =
            is_move && substituted(move.parts[0][index], names, values) == part_after(to)[index];
      leads = leads || is_move;
    }
    return leads;
  };
  const z3::expr is_chosen = is_in_play_ && first <= choice && choice <= last;
  const Term span = numbers_.apply(rules::Op::subtract, {last, {}}, {first, {}});
  const auto is_too_large = [&](const z3::expr& value) {
    return value > 0 && (span.fails || value - 1 > span.value);
  };
  const auto earlier = std::ssize(prover_.obligations());
  const bool is_proved =
      prover_.rules_out(
          "Each choice is a move, and of two options one is a move from the other.",
          is_chosen && (!move.exists || (first <= other && other < choice &&
                                         !leads_to(choice, other) && !leads_to(other, choice)))) &&
      prover_.rules_out("No value of a position or an option is above the number of options.",
                        (is_in_play_ && is_too_large(invariant_.value)) ||
                            (is_chosen && is_too_large(value_at(move.parts[0]))));
  if (!is_proved)
    prover_.obligations().erase(prover_.obligations().begin() + earlier,
                                prover_.obligations().end());
  return is_proved;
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
         (prove_all_values_taken() ||
          prove_some_goal(prover_, numbers_, "Some move reaches each smaller value.",
                          is_in_play_ && 0 <= target && target < value, reaching_moves,
                          ingredients(target)));
}

bool Induction::prove_best_values() {
  const z3::expr& value = invariant_.value;
  std::vector<Goal> best_moves;
  z3::expr can_move = numbers_.truth(false);
  z3::expr does_better = numbers_.truth(false);
  for (const Option& move : moves_.all) {
    const Term worth =
        numbers_.apply(rules::Op::subtract, {*move.score, {}}, {value_at(move.parts.at(0)), {}});
    can_move = either(can_move, move.exists);
    does_better = either(does_better, move.exists && either(worth.fails, worth.value > value));
    best_moves.push_back({move.choices, move.exists && worth.value == value});
  }
  const std::vector<z3::expr> terms = ingredients(std::nullopt);
  return prover_.rules_out("No move does better than the value.", is_in_play_ && does_better) &&
         prove_some_goal(prover_, numbers_,
                         "Some move does as well, unless there is none and the value says so.",
                         is_in_play_ && (can_move || value != if_stuck_.value), best_moves, terms);
}

bool Induction::prove_values() {
  const bool must_match_endings =
      theorem_.is_of_parts && subject_ != Subject::grundy && !game_.endings.empty();
  if (!prove_play_ends() ||
      (must_match_endings &&
       !prover_.rules_out("The formula agrees with the endings.",
                          domain_.value && value_at(state_) != invariant_.value)))
    return false;
  if (subject_ == Subject::grundy) return prove_grundy_values();
  if (subject_ != Subject::losing) return prove_best_values();
  if (!numbers_.are_bit_vectors())
    is_tie_ = impossible_ties(prover_, invariant_.value, is_in_play_, variables_);
  return prove_outcomes();
}

}  // namespace referee::patterns::smt
