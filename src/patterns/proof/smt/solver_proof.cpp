#include "patterns/proof/solver_proof.hpp"

#include <algorithm>

#include "patterns/proof/smt/induction.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;
using smt::both;
using smt::either;
using smt::Encoder;
using smt::Inexpressible;
using smt::Limits;
using smt::Numbers;
using smt::Prover;
using smt::Region;
using smt::Slots;
using smt::Term;

/// The parts of the openings, on unbounded integers.
struct Openings {
  smt::Options parts;
  /// True of every case within the `read` limits.
  z3::expr is_within_limits;
  /// Whether it is true of no other.
  bool is_exact = true;
};

Openings encode_openings(Encoder& encoder, const rules::Game& game) {
  Openings openings{encoder.opening_parts(), encoder.element_limits()};
  for (const rules::Input& input : game.inputs) {
    if (input.length) {
      if (!smt::inputs_used(game, {input.low, input.high}).empty()) openings.is_exact = false;
      continue;
    }
    const z3::expr value = encoder.variable(input.slot);
    for (const bool is_low : {true, false}) {
      try {
        const Term limit = encoder.encode(is_low ? input.low : input.high);
        const z3::expr holds = is_low ? limit.value <= value : value <= limit.value;
        openings.is_within_limits = both(openings.is_within_limits, either(limit.fails, holds));
      } catch (const Inexpressible&) {
        openings.is_exact = false;
      }
    }
  }
  return openings;
}

bool prove_holds_openings(Prover& prover, const rules::Game& game, const Region& region) {
  Encoder encoder(Numbers(prover.context()), game, smt::opening_box(game));
  const Openings openings = encode_openings(encoder, game);
  const Term inside = encoder.encode(region.condition());
  z3::expr misses = openings.parts.fails;
  for (const smt::Option& option : openings.parts.all) {
    misses = either(
        misses, option.exists && smt::substituted(inside.fails || !inside.value,
                                                  encoder.variables(game.state), option.parts[0]));
  }
  return prover.rules_out("The domain holds every opening within the limits.",
                          openings.is_within_limits && misses);
}

bool has_lists(const rules::Game& game, const Slots& slots) {
  return std::ranges::any_of(slots, [&](std::size_t slot) {
    return game.variables[slot].role == rules::Role::input_list;
  });
}

std::vector<Expr> expressions_of_play(const rules::Game& game) {
  std::vector<Expr> all;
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

/// Calls `attempt` with integers, and if they cannot express it, with bit vectors.
template <class Attempt>
bool in_some_arithmetic(Prover& prover, const Region& region, const std::vector<Expr>& expressions,
                        const Attempt& attempt) {
  std::vector<unsigned> widths{0};
  if (const auto width = smt::width_for(region, expressions)) widths.push_back(*width);
  for (const unsigned width : widths) {
    prover.check_time();
    try {
      return attempt(Numbers(prover.context(), width));
    } catch (const Inexpressible&) {
      continue;
    }
  }
  return false;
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
          prove_holds_openings(prover, game, region)) {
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
  if (has_lists(game, constants)) return;
  expressions.push_back(formula.expression);
  for (const Region& domain : smt::candidate_domains(game, constants)) {
    const auto attempt = [&](const Numbers& numbers) {
      prover.obligations().clear();
      smt::Induction induction(prover, numbers, game, domain, invariant);
      if (!induction.prove_domain_sound() || !prove_holds_openings(prover, game, domain))
        return false;
      std::optional<Region> proved;
      if (induction.prove_values()) {
        proved = formula.subject == Subject::grundy
                     ? domain
                     : match_at_start(prover, numbers, game, induction, domain, formula.expression);
      }
      if (!proved) return false;
      result = {Proof{!proved->has_upper_bounds, "induction, checked by Z3", proved->condition()},
                prover.script()};
      return true;
    };
    if (in_some_arithmetic(prover, domain, expressions, attempt)) return;
  }
}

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

bool is_an_opening(Prover& prover, const rules::Game& game,
                   const std::vector<std::pair<std::size_t, Int128>>& values) {
  const Numbers numbers(prover.context());
  Encoder encoder(numbers, game, smt::opening_box(game));
  const Openings openings = encode_openings(encoder, game);
  z3::expr has_values = numbers.truth(true);
  for (const auto& [slot, value] : values)
    has_values = both(has_values, encoder.variable(slot) == numbers.number(value));
  z3::expr is_found = numbers.truth(false);
  for (const smt::Option& option : openings.parts.all) {
    const z3::expr here =
        smt::substituted(has_values, encoder.variables(game.state), option.parts[0]);
    is_found = either(is_found, option.exists && here);
  }
  return openings.is_exact && prover.ask(openings.is_within_limits && is_found).example;
}

void compare(Prover& prover, const rules::Game& game, const Formula& claim, const Formula& proved,
             const Proof& proof, Comparison& result) {
  const std::vector<Expr> expressions{claim.expression, proved.expression, proof.domain};
  Slots slots = smt::inputs_used(game, expressions);
  if (has_lists(game, slots)) return;
  Region whole{{}, std::vector<rules::Interval>(game.variables.size()), {proof.domain}, false};
  if (claim.subject == Subject::grundy) {
    slots.insert(slots.begin(), game.state.begin(), game.state.end());
    const std::vector<rules::Interval> opening = smt::opening_box(game);
    for (const std::size_t slot : game.state) {
      // A formula that leaves out a variable may speak only of its opening value.
      const bool is_pinned =
          opening[slot].low == opening[slot].high && !rules::uses(proved.expression, slot);
      whole.slots.push_back(slot);
      whole.box[slot] = is_pinned ? opening[slot] : rules::Interval{0, kInt128Max};
    }
  }
  Region limited = whole;
  limited.intersect(smt::region_within(game, slots, Limits::all));
  for (const Region* region : {&whole, &limited}) {
    const auto attempt = [&](const Numbers& numbers) {
      if (numbers.are_bit_vectors() && region == &whole) return false;
      Encoder encoder(numbers, game, region->box);
      const Term inside = encoder.encode(region->condition());
      const Term one = encoder.encode(claim.expression);
      const Term other = encoder.encode(proved.expression);
      const z3::expr fails = either(one.fails, other.fails);
      const z3::expr differs = one.value != other.value;
      prover.obligations().clear();
      const bool is_equal =
          prover.rules_out("The claim can be evaluated, and equals the formula that was proved.",
                           either(inside.fails, inside.value && either(fails, differs)));
      result.smt2 = prover.script();
      if (is_equal) {
        result.equal =
            Proof{proof.for_all_values && !region->has_upper_bounds,
                  proof.method + ", of a formula that Z3 shows to be equal", region->condition()};
      } else if (region == &limited && limited.is_bounded()) {
        auto values = least_example(prover, numbers, encoder, limited,
                                    !inside.fails && inside.value && !fails && differs);
        if (!values.empty() && is_an_opening(prover, game, values))
          result.difference = std::move(values);
      }
      return is_equal;
    };
    if (in_some_arithmetic(prover, *region, expressions, attempt)) return;
  }
}

/// Giving up and a fault in the solver both leave what was to be shown unproved.
template <class Work>
void until_given_up(const Work& work) {
  try {
    work();
  } catch (const smt::GaveUp&) {
    return;
  } catch (const z3::exception&) {
    return;
  }
}

}  // namespace

InductionResult prove_by_induction(const rules::Game& game, const Formula& formula,
                                   const Expr& invariant, double seconds) {
  if (!suits_induction(game, formula.subject)) return {};
  Formula guess = formula;
  if (formula.subject == Subject::losing)
    guess.expression = invariant ? invariant : invariant_from(game, formula.expression);
  InductionResult result;
  Prover prover(seconds);
  until_given_up([&] { search_for_proof(prover, game, formula, guess, result); });
  // An attempt that stopped early may have only true obligations, which would read as a proof.
  if (!result.proof && prover.ends_with_open_obligation()) result.smt2 = prover.script();
  return result;
}

Comparison compare_with_proved(const rules::Game& game, const Formula& claim, const Formula& proved,
                               const Proof& proof, double seconds) {
  Comparison result;
  if (claim.subject != proved.subject) return result;
  Prover prover(seconds);
  until_given_up([&] { compare(prover, game, claim, proved, proof, result); });
  return result;
}

}  // namespace referee::patterns
