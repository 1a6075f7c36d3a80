#include "patterns/proof/smt/openings.hpp"

#include "patterns/proof/smt/encoder.hpp"

namespace referee::patterns::smt {
namespace {

/// The parts of the openings, on unbounded integers.
struct Openings {
  Options parts;
  /// True of every case within the `read` limits.
  z3::expr is_within_limits;
  /// Whether it is true of no other.
  bool is_exact = true;
};

Openings encode_openings(Encoder& encoder, const rules::Game& game) {
  Openings openings{encoder.opening_parts(), encoder.element_limits()};
  for (const rules::Input& input : game.inputs) {
    if (input.length) {
      if (!inputs_used(game, {input.low, input.high}).empty()) openings.is_exact = false;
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
  for (const rules::Expr& promise : game.promises) {
    for (const rules::Expr& each : conjuncts_of(promise)) {
      try {
        if (has_lists(game, inputs_used(game, {each}))) throw Inexpressible();
        const Term kept = encoder.encode(each);
        openings.is_within_limits = both(openings.is_within_limits, either(kept.fails, kept.value));
      } catch (const Inexpressible&) {
        openings.is_exact = false;
      }
    }
  }
  return openings;
}

}  // namespace

bool prove_holds_openings(Prover& prover, const rules::Game& game, const Region& region) {
  Encoder encoder(Numbers(prover.context()), game, opening_box(game));
  const Openings openings = encode_openings(encoder, game);
  const Term inside = encoder.encode(region.condition());
  z3::expr misses = openings.parts.fails;
  for (const Option& option : openings.parts.all) {
    misses = either(misses,
                    option.exists && substituted(inside.fails || !inside.value,
                                                 encoder.variables(game.state), option.parts[0]));
  }
  return prover.rules_out("The domain holds every opening within the limits.",
                          openings.is_within_limits && misses);
}

bool is_an_opening(Prover& prover, const rules::Game& game,
                   const std::vector<std::pair<std::size_t, Int128>>& values) {
  const Numbers numbers(prover.context());
  Encoder encoder(numbers, game, opening_box(game));
  const Openings openings = encode_openings(encoder, game);
  z3::expr has_values = numbers.truth(true);
  for (const auto& [slot, value] : values)
    has_values = both(has_values, encoder.variable(slot) == numbers.number(value));
  z3::expr is_found = numbers.truth(false);
  for (const Option& option : openings.parts.all) {
    const z3::expr here = substituted(has_values, encoder.variables(game.state), option.parts[0]);
    is_found = either(is_found, option.exists && here);
  }
  return openings.is_exact && prover.ask(openings.is_within_limits && is_found).example;
}

}  // namespace referee::patterns::smt
