#pragma once

#include <deque>

#include "patterns/proof/smt/clauses.hpp"
#include "patterns/proof/smt/fold_terms.hpp"

namespace referee::patterns::smt {

/// Induction over the play of a game of one list, whatever its length. It throws Inexpressible.
class FoldInduction {
 public:
  /// The invariants of a proof, in the order of their use.
  using Lemmas = std::deque<Clauses>;

  /// All must outlive it. It starts from the lemmas that are there, and adds those that are not.
  FoldInduction(Prover& prover, const Numbers& numbers, const Summary& summary,
                const ListDomain& domain, Lemmas& lemmas);

  /// Whether nothing fails in the domain, no move leaves it, play ends, and the formula is right.
  [[nodiscard]] bool prove();

 private:
  /// A move from the whole list, with its choices and the items that it touches left open.
  struct Step {
    const ListMove* move;
    std::vector<Cell> before;
    std::vector<Cell> after;
    z3::expr is_allowed;  // by the clauses
    z3::expr fails;
    z3::expr exists;
    z3::expr are_items;
    z3::expr parts_whole;  // the whole list is those cells and a rest
    Totals next;
    Term loses_next;
  };
  enum class Wanted { any_move, winning_move };

  [[nodiscard]] Clauses& next_lemma(std::size_t atoms);
  [[nodiscard]] z3::expr is_list(const Totals& totals) const;
  [[nodiscard]] Step step_of(const ListMove& move);
  [[nodiscard]] bool prove_facts_of_lists();
  void make_steps();
  [[nodiscard]] bool prove_domain_closed();
  [[nodiscard]] bool prove_nothing_fails();
  [[nodiscard]] bool prove_play_ends();
  /// That some move is as wanted, wherever the premise holds.
  [[nodiscard]] bool prove_some_move(const std::string& where, const z3::expr& premise,
                                     Wanted wanted);
  /// What is true of a cell and the one before, if no move that touches only them is as wanted.
  [[nodiscard]] z3::expr has_none_at(const Cell& last, const Cell& cell, Wanted wanted);
  /// Sets of values that are worth trying for the choices that are no places.
  [[nodiscard]] std::vector<std::vector<z3::expr>> likely_choices(const Step& step);

  Prover& prover_;
  Numbers numbers_;
  const Summary& summary_;
  const ListDomain& domain_;
  FoldTerms terms_;
  Totals whole_;
  Lemmas& lemmas_;
  std::size_t lemmas_used_ = 0;
  Clauses* facts_ = nullptr;  // of the totals of any items
  Term loses_;
  Term is_over_;
  z3::expr ends_in_loss_;
  z3::expr in_domain_;
  z3::expr in_play_;
  std::vector<Step> steps_;
};

}  // namespace referee::patterns::smt
