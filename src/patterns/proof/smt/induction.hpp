#pragma once

#include <vector>

#include "patterns/proof/region.hpp"
#include "patterns/proof/smt/encoder.hpp"
#include "patterns/proof/smt/prover.hpp"

namespace referee::patterns::smt {

/// Induction over the play of an impartial game, in one domain.
class Induction {
 public:
  /// The invariant is over the domain's variables. Throws Inexpressible.
  Induction(Prover& prover, const Numbers& numbers, const Theorem& theorem, const Region& domain,
            const rules::Expr& invariant);

  /// Whether no move leaves the domain, and everything can be evaluated in it.
  [[nodiscard]] bool prove_domain_sound();
  /// Whether, given that, play ends and value_at() is right throughout the domain.
  [[nodiscard]] bool prove_values();

  /// What a formula's value says: of an outcome, only its sign.
  [[nodiscard]] z3::expr as_value(const z3::expr& said) const;
  /// What holds of the player to move in that part, endings included.
  [[nodiscard]] z3::expr value_at(const std::vector<z3::expr>& part) const;

  [[nodiscard]] z3::expr is_in_domain(const std::vector<z3::expr>& part) const {
    return at(domain_.value, part);
  }

 private:
  void encode_endings();
  [[nodiscard]] z3::expr at(const z3::expr& term, const std::vector<z3::expr>& part) const;
  [[nodiscard]] z3::expr fails_to_descend(const Ranking& ranking);
  [[nodiscard]] std::vector<z3::expr> ingredients(const std::optional<z3::expr>& target) const;
  [[nodiscard]] bool prove_play_ends();
  [[nodiscard]] bool prove_outcomes();
  /// That each smaller value is reached, by counting, given that no move keeps the value.
  [[nodiscard]] bool prove_all_values_taken();
  [[nodiscard]] bool prove_grundy_values();
  [[nodiscard]] bool prove_best_values();

  Prover& prover_;
  Numbers numbers_;
  const Theorem& theorem_;
  const rules::Game& game_;
  Subject subject_;
  Encoder encoder_;
  std::vector<z3::expr> state_;
  std::vector<z3::expr> variables_;  // the state, then the constants
  Term domain_;
  Term invariant_;
  rules::Interval invariant_range_;
  Options moves_;
  Term is_over_;
  z3::expr ends_in_loss_;
  z3::expr ends_in_draw_;
  z3::expr is_in_play_;
  Term if_stuck_;    // what a position with no move is worth
  z3::expr is_tie_;  // of a comparison in the invariant, and shown never to hold in play
};

}  // namespace referee::patterns::smt
