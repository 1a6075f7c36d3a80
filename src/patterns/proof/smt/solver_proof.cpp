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
using smt::Numbers;
using smt::Prover;
using smt::Term;

/// Where, among the inputs that open in the domain, the formula says what the induction proved.
std::optional<Region> match_at_start(Prover& prover, const Numbers& numbers, const Theorem& theorem,
                                     const smt::Induction& induction, const Region& domain) {
  const rules::Game& game = theorem.game;
  std::vector<smt::Obligation>& obligations = prover.obligations();
  const auto earlier = static_cast<std::ptrdiff_t>(obligations.size());
  for (const std::optional<Limits> limits :
       {std::optional<Limits>(), {Limits::lower}, {Limits::small}, {Limits::all}}) {
    Region region = region_of_formula(theorem, domain, limits);
    // Bit vectors speak only of values that the region bounds.
    const auto is_bounded = [&](std::size_t slot) { return region.box[slot].is_bounded(); };
    if (numbers.are_bit_vectors() &&
        (!region.is_bounded() || !std::ranges::all_of(inputs_asked_about(theorem), is_bounded)))
      continue;
    try {
      Encoder encoder(numbers, game, region.box);
      const Term inside = encoder.encode(region.condition());
      const Term claimed =
          encoder.encode(theorem.sign < 0 ? make(Op::negate, {theorem.formula}) : theorem.formula);
      z3::expr fails = claimed.fails;
      std::vector<z3::expr> start;
      for (const Expr& value : game.start->operands) {
        const Term term = encoder.encode(value);
        start.push_back(term.value);
        fails = either(fails, term.fails);
      }
      const z3::expr differs =
          either(fails, !induction.is_in_domain(start) ||
                            induction.as_value(claimed.value) != induction.value_at(start));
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

void search_for_proof(Prover& prover, const Theorem& theorem, const Expr& invariant,
                      SolverResult& result) {
  const rules::Game& game = theorem.game;
  std::vector<Expr> expressions = expressions_of_play(game);
  expressions.push_back(invariant);
  const Slots constants = inputs_used(game, expressions);
  if (has_lists(game, constants)) return;
  expressions.push_back(theorem.formula);
  for (const Region& domain : candidate_domains(theorem, constants)) {
    const auto attempt = [&](const Numbers& numbers) {
      prover.obligations().clear();
      smt::Induction induction(prover, numbers, theorem, domain, invariant);
      if (!induction.prove_domain_sound() || !smt::prove_holds_openings(prover, game, domain) ||
          !induction.prove_values())
        return false;
      const std::optional<Region> proved =
          theorem.is_of_parts ? domain
                              : match_at_start(prover, numbers, theorem, induction, domain);
      if (proved) result = {proof_over(*proved, game, "induction, checked by Z3"), prover.script()};
      return proved.has_value();
    };
    if (smt::in_some_arithmetic(prover, domain, expressions, attempt)) return;
  }
}

}  // namespace

SolverResult prove_by_induction(const Theorem& theorem, const std::vector<Expr>& invariants,
                                double seconds) {
  SolverResult result;
  Prover prover(seconds);
  smt::until_given_up([&] {
    for (const Expr& invariant : invariants) {
      if (!result.proof) search_for_proof(prover, theorem, invariant, result);
    }
  });
  // An attempt that stopped early may have only true obligations, which would read as a proof.
  if (!result.proof && prover.ends_with_open_obligation()) result.smt2 = prover.script();
  return result;
}

}  // namespace referee::patterns
