#include "patterns/proof/solver_proof.hpp"

#include <algorithm>

#include "patterns/proof/smt/attempts.hpp"
#include "patterns/proof/smt/induction.hpp"
#include "patterns/proof/smt/openings.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;
using smt::either;
using smt::Encoder;
using smt::Inexpressible;
using smt::Limits;
using smt::Numbers;
using smt::Prover;
using smt::Region;
using smt::Slots;
using smt::Term;

std::vector<Expr> expressions_of_play(const rules::Game& game) {
  std::vector<Expr> all;
  all.reserve(game.endings.size() + game.moves.size());
  for (const rules::Ending& ending : game.endings) all.push_back(ending.condition);
  for (const rules::MoveRule& move : game.moves) {
    all.push_back(move.position);
    for (const rules::Clause& clause : move.clauses) all.push_back(clause.expression);
  }
  return all;
}

bool suits_induction(const rules::Game& game, Subject subject) {
  if (game.is_partizan()) return false;
  if (subject == Subject::losing) return !game.has_sums() && game.start->op == Op::part;
  return !game.misere && (game.endings.empty() || !game.has_sums());
}

/// The formula with each input read as the state variable that starts at it, or at it plus or
/// minus a number. This is only a guess, which the proof checks like any other.
Expr invariant_from(const rules::Game& game, const Expr& formula) {
  const Slots constants = game.constants();
  return rules::substitute(formula, [&](std::size_t slot) -> Expr {
    if (std::ranges::count(constants, slot) > 0) return nullptr;
    for (std::size_t index = 0; index < game.state.size(); ++index) {
      const Expr& start = game.start->operands[index];
      Expr state = rules::variable(game.state[index]);
      if (rules::are_same(start, rules::variable(slot))) return state;
      if ((start->op == Op::add || start->op == Op::subtract) &&
          rules::are_same(start->operands[0], rules::variable(slot)) &&
          start->operands[1]->op == Op::number) {
        return rules::make(start->op == Op::add ? Op::subtract : Op::add,
                           {state, start->operands[1]});
      }
    }
    return nullptr;
  });
}

/// Where the state is a count that starts at a number, it may be that what matters is how far it is
/// from a value that is read.
std::vector<Expr> invariants_from(const rules::Game& game, const Expr& formula) {
  const Expr& start = game.start->operands[0];
  if (game.state.size() > 1 || start->op != Op::number) return {invariant_from(game, formula)};
  const Expr played = rules::make(Op::subtract, {rules::variable(game.state[0]), start});
  std::vector<Expr> guesses;
  for (const std::size_t goal : smt::inputs_used(game, {formula})) {
    const Expr left = rules::make(Op::subtract, {rules::variable(goal), played});
    guesses.push_back(rules::substitute(
        formula, [&](std::size_t slot) { return slot == goal ? left : nullptr; }));
  }
  return guesses;
}

/// Where, among the inputs that open in the domain, the formula says what the induction proved.
std::optional<Region> match_at_start(Prover& prover, const Numbers& numbers,
                                     const rules::Game& game, const smt::Induction& induction,
                                     const Region& domain, const Expr& formula) {
  Region inputs = smt::openings_in(game, domain);
  const Slots used = smt::inputs_used(game, {formula, game.start, inputs.condition()});
  std::vector<Region> regions{inputs};
  for (const Limits limits : {Limits::lower, Limits::all}) {
    inputs.intersect(smt::region_within(game, used, limits));
    regions.push_back(inputs);
  }
  std::vector<smt::Obligation>& obligations = prover.obligations();
  const auto earlier = static_cast<std::ptrdiff_t>(obligations.size());
  for (const Region& region : regions) {
    // Bit vectors speak only of values that the region bounds.
    const auto is_bounded = [&](std::size_t slot) { return region.box[slot].is_bounded(); };
    if (numbers.are_bit_vectors() && !std::ranges::all_of(used, is_bounded)) continue;
    try {
      Encoder encoder(numbers, game, region.box);
      const Term inside = encoder.encode(region.condition());
      const Term claimed = encoder.encode(formula);
      z3::expr fails = claimed.fails;
      std::vector<z3::expr> start;
      for (const Expr& value : game.start->operands) {
        const Term term = encoder.encode(value);
        start.push_back(term.value);
        fails = either(fails, term.fails);
      }
      const z3::expr differs = either(
          fails, !induction.is_in_domain(start) || claimed.value != induction.value_at(start));
      obligations.erase(obligations.begin() + earlier, obligations.end());
      if (prover.rules_out("The formula can be evaluated, and equals the invariant at the start.",
                           either(inside.fails, inside.value && differs)) &&
          smt::prove_holds_openings(prover, game, region)) {
        return region;
      }
    } catch (const Inexpressible&) {
      continue;
    }
  }
  return std::nullopt;
}

void search_for_proof(Prover& prover, const rules::Game& game, const Formula& formula,
                      const Formula& invariant, InductionResult& result) {
  std::vector<Expr> expressions = expressions_of_play(game);
  expressions.push_back(invariant.expression);
  const Slots constants = smt::inputs_used(game, expressions);
  if (smt::has_lists(game, constants)) return;
  expressions.push_back(formula.expression);
  for (const Region& domain : smt::candidate_domains(game, constants)) {
    const auto attempt = [&](const Numbers& numbers) {
      prover.obligations().clear();
      smt::Induction induction(prover, numbers, game, domain, invariant);
      if (!induction.prove_domain_sound() || !smt::prove_holds_openings(prover, game, domain))
        return false;
      std::optional<Region> proved;
      if (induction.prove_values()) {
        proved = formula.subject == Subject::grundy
                     ? domain
                     : match_at_start(prover, numbers, game, induction, domain, formula.expression);
      }
      if (!proved) return false;
      const bool bounds_state = std::ranges::any_of(proved->relations, [&](const Expr& relation) {
        return rules::uses(relation, [&](std::size_t slot) { return game.is_state(slot); });
      });
      result = {Proof{!proved->has_upper_bounds && !bounds_state, "induction, checked by Z3",
                      proved->condition()},
                prover.script()};
      return true;
    };
    if (smt::in_some_arithmetic(prover, domain, expressions, attempt)) return;
  }
}

}  // namespace

InductionResult prove_by_induction(const rules::Game& game, const Formula& formula,
                                   const Expr& invariant, double seconds) {
  if (!suits_induction(game, formula.subject)) return {};
  std::vector<Expr> guesses{formula.expression};
  if (formula.subject == Subject::losing)
    guesses = invariant ? std::vector{invariant} : invariants_from(game, formula.expression);
  InductionResult result;
  Prover prover(seconds);
  smt::until_given_up([&] {
    for (const Expr& guess : guesses) {
      if (!result.proof) search_for_proof(prover, game, formula, {formula.subject, guess}, result);
    }
  });
  // An attempt that stopped early may have only true obligations, which would read as a proof.
  if (!result.proof && prover.ends_with_open_obligation()) result.smt2 = prover.script();
  return result;
}

}  // namespace referee::patterns
