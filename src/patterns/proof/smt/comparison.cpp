#include <algorithm>

#include "patterns/proof/smt/attempts.hpp"
#include "patterns/proof/smt/encoder.hpp"
#include "patterns/proof/smt/openings.hpp"
#include "patterns/proof/solver_proof.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using smt::either;
using smt::Encoder;
using smt::Numbers;
using smt::Prover;
using smt::Term;

/// Fixes the variables one after another at the least values that keep the query satisfiable.
std::vector<std::pair<std::size_t, Int128>> least_example(Prover& prover, const Numbers& numbers,
                                                          const Encoder& encoder,
                                                          const Region& region, z3::expr query) {
  std::optional<z3::model> example = prover.ask(query).example;
  if (!example) return {};
  std::vector<std::pair<std::size_t, Int128>> values;
  for (const std::size_t slot : region.slots) {
    const z3::expr variable = encoder.variable(slot);
    const auto value = [&] { return smt::value_of(example->eval(variable, true)).value(); };
    // Differences tend to be small, so the steps start at 1 and grow.
    UInt128 step = 1;
    for (Int128 low = region.box[slot].low; low < value();
         step = std::min(step * 4, ~UInt128{0} / 4)) {
      const UInt128 gap = static_cast<UInt128>(value()) - static_cast<UInt128>(low);
      const Int128 bound = low + static_cast<Int128>(std::min(step, gap - gap / 2) - 1);
      const smt::Answer answer = prover.ask(query && variable <= numbers.number(bound));
      if (answer.example) {
        example = answer.example;
      } else {
        low = bound + 1;
      }
    }
    values.emplace_back(slot, value());
    query = query && variable == numbers.number(value());
  }
  return values;
}

void compare(Prover& prover, const Theorem& claim, const Expr& proved, const Proof& proof,
             SolverResult& result) {
  const rules::Game& game = claim.game;
  const std::vector<Expr> expressions{claim.formula, proved, proof.domain};
  Slots slots = inputs_used(game, expressions);
  if (has_lists(game, slots)) return;
  Region whole{{}, std::vector<rules::Interval>(game.variables.size()), {proof.domain}, false};
  if (claim.is_of_parts) {
    slots.insert(slots.begin(), game.state.begin(), game.state.end());
    const std::vector<rules::Interval> opening = opening_box(game);
    for (const std::size_t slot : game.state) {
      // A formula that leaves out a variable may speak only of its opening value.
      const bool is_pinned = opening[slot].low == opening[slot].high && !rules::uses(proved, slot);
      whole.slots.push_back(slot);
      whole.box[slot] = is_pinned ? opening[slot] : rules::Interval{0, kInt128Max};
    }
  }
  Region limited = whole;
  limited.intersect(region_within(game, slots, Limits::all));
  for (const Region* region : {&whole, &limited}) {
    const auto attempt = [&](const Numbers& numbers) {
      if (numbers.are_bit_vectors() && region == &whole) return false;
      Encoder encoder(numbers, game, region->box);
      const Term inside = encoder.encode(region->condition());
      const Term one = encoder.encode(claim.formula);
      const Term other = encoder.encode(proved);
      const z3::expr fails = either(one.fails, other.fails);
      const z3::expr differs = one.value != other.value;
      prover.obligations().clear();
      const bool is_equal =
          prover.rules_out("The claim can be evaluated, and equals the formula that was proved.",
                           either(inside.fails, inside.value && either(fails, differs)));
      result.smt2 = prover.script();
      if (is_equal) {
        result.proof =
            Proof{proof.for_all_values && !region->has_upper_bounds,
                  proof.method + ", of a formula that Z3 shows to be equal", region->condition()};
      } else if (region == &limited && limited.is_bounded()) {
        auto values = least_example(prover, numbers, encoder, limited,
                                    !inside.fails && inside.value && !fails && differs);
        if (!values.empty() && smt::is_an_opening(prover, game, values))
          result.difference = std::move(values);
      }
      return is_equal;
    };
    if (smt::in_some_arithmetic(prover, *region, expressions, attempt)) return;
  }
}

}  // namespace

SolverResult compare_with_proved(const Theorem& theorem, const Expr& proved, const Proof& proof,
                                 double seconds) {
  SolverResult result;
  Prover prover(seconds);
  smt::until_given_up([&] { compare(prover, theorem, proved, proof, result); });
  return result;
}

}  // namespace referee::patterns
