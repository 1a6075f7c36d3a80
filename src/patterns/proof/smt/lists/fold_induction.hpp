#pragma once

#include "patterns/proof/smt/lists/likely_moves.hpp"
#include "patterns/proof/smt/lists/termination.hpp"

namespace referee::patterns::smt {

/// Induction over the play of a game of lists, whatever their length. Where the turn matters, a
/// step of it is a move and the reply. It throws Inexpressible.
class FoldInduction {
 public:
  /// All must outlive it. For each list it starts from the facts that are there, if any, and leaves
  /// those that hold.
  FoldInduction(Prover& prover, const Numbers& numbers, const Summary& summary,
                const ListDomain& domain, std::vector<Clauses>& facts);

  /// Whether nothing fails in the domain, no move leaves it, play ends, and the formula is right.
  [[nodiscard]] bool prove();
  /// Those of the summary's that the proof is limited to.
  [[nodiscard]] const std::vector<Relation>& relations() const { return relations_; }

 private:
  struct Verdict {
    Term is_over;
    z3::expr worth;  // if it is over
    Term if_stuck;
  };

  [[nodiscard]] Verdict verdict_at(const Situation& situation);
  [[nodiscard]] z3::expr keeps(std::span<const Relation> relations, const Situation& situation);
  [[nodiscard]] z3::expr is_in_domain();
  /// That play goes on after the line.
  [[nodiscard]] z3::expr goes_on(const Line& line);
  /// The lines of no moves, of one, and so on up to a whole step.
  [[nodiscard]] std::vector<std::vector<Line>> lines_from_root();

  [[nodiscard]] bool prove_limits_kept();
  [[nodiscard]] bool prove_facts_of(std::size_t list);
  [[nodiscard]] bool prove_relations_kept();
  [[nodiscard]] bool prove_play_ends();
  [[nodiscard]] bool prove_nothing_fails();
  [[nodiscard]] bool prove_worth();

  /// Follows from the position's being worth more than the bound, or less, if the formula is right
  /// after that many more moves.
  [[nodiscard]] z3::expr may_differ(const Situation& situation, const z3::expr& bound, bool is_more,
                                    int moves);

  Prover& prover_;
  Numbers numbers_;
  const Summary& summary_;
  std::vector<Clauses>& facts_;
  ListPlay play_;
  LikelyMoves likely_;
  std::vector<Relation> relations_;
  int moves_in_step_;
};

}  // namespace referee::patterns::smt
