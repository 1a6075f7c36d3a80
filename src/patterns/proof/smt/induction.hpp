#pragma once

#include <vector>

#include "patterns/proof/smt/encoder.hpp"
#include "patterns/proof/smt/prover.hpp"
#include "patterns/proof/smt/region.hpp"
#include "patterns/proof/solver_proof.hpp"

namespace referee::patterns::smt {

/// Induction over the play of an impartial game, in one domain. A game with sums must have no
/// endings and a Grundy formula, and a Grundy formula needs normal play.
class Induction {
 public:
  /// The invariant is over the domain's variables. Throws Inexpressible.
  Induction(Prover& prover, const Numbers& numbers, const rules::Game& game, const Region& domain,
            const Formula& invariant);

  /// Whether no move leaves the domain, and everything can be evaluated in it.
  [[nodiscard]] bool prove_domain_sound();
  /// Whether, given that, play ends and value_at() is right throughout the domain.
  [[nodiscard]] bool prove_values();

  /// Whether the player to move loses in that part, endings included, or its Grundy value.
  [[nodiscard]] z3::expr value_at(const std::vector<z3::expr>& part) const;

  [[nodiscard]] z3::expr is_in_domain(const std::vector<z3::expr>& part) const {
    return at(domain_.value, part);
  }

 private:
  /// Compared lexicographically.
  using Ranking = std::vector<z3::expr>;

  void encode_endings();
  [[nodiscard]] z3::expr at(const z3::expr& term, const std::vector<z3::expr>& part) const;
  [[nodiscard]] std::vector<Ranking> rankings() const;
  [[nodiscard]] z3::expr fails_to_descend(const Ranking& ranking) const;
  [[nodiscard]] std::vector<z3::expr> ingredients(const std::optional<z3::expr>& target) const;
  [[nodiscard]] bool prove_play_ends();
  [[nodiscard]] bool prove_outcomes();
  [[nodiscard]] bool prove_grundy_values();

  Prover& prover_;
  Numbers numbers_;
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
};

}  // namespace referee::patterns::smt
