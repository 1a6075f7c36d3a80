#pragma once

#include "patterns/proof/automata/translator.hpp"
#include "patterns/proof/region.hpp"
#include "patterns/proof/theorem.hpp"

namespace referee::patterns::automata {

struct Obligation {
  std::string statement;
  Sentence denial;  ///< it holds nowhere if the statement is true
};

/// For each value from 0 on, the positions that have it. Where only the outcome is asked, there is
/// just the first: the lost ones.
using Labelling = std::vector<PredicateRef>;

/// Induction over the play of an impartial game, in one domain and one numeration. A position is
/// the first tracks: the state, and then the constants. It throws Inexpressible and OutOfBudget.
class Induction {
 public:
  /// All must outlive it.
  Induction(const Theorem& theorem, const Region& domain, Decider& decider);

  [[nodiscard]] const std::vector<Obligation>& obligations() const { return obligations_; }

  /// Whether the domain holds the openings, no move leaves it, nothing fails in it, and play ends.
  [[nodiscard]] bool prove_domain_sound();
  /// What the invariant says, with the endings; nothing if it may fail.
  [[nodiscard]] std::optional<Labelling> labelling_by(const rules::Expr& invariant);
  /// What a machine says whose labels are each value plus 1.
  [[nodiscard]] Labelling labelling_by(const Automaton& machine);
  /// A position whose label does not follow from those of its options. If there is none, and the
  /// domain is sound, all the labels are right.
  [[nodiscard]] std::optional<std::vector<Int128>> misfit_of(const Labelling& labelling);

  // These are for a labelling that is right.

  struct Match {
    std::optional<Region> region;  ///< of the formula's variables, if it is right there
    /// Or else, perhaps, values within the limits at which it is wrong, by slot.
    std::vector<std::pair<std::size_t, Int128>> difference;
    Int128 answer = 0;  ///< there
  };
  [[nodiscard]] Match match(const rules::Expr& formula, const Labelling& labelling);

  /// What a formula would use, in the order of their tracks.
  [[nodiscard]] Slots variables() const;
  /// Where they lie if the game opens in the domain, within those limits if any. None is negative.
  [[nodiscard]] Region region_of_variables(std::optional<Limits> limits) const;
  /// Reads those variables, and gives what a formula should.
  [[nodiscard]] Automaton answer(const Labelling& labelling);

 private:
  using AboutParts = std::function<Sentence(const std::vector<Tracks>& positions)>;

  bool rules_out(std::string statement, const Sentence& denial);
  [[nodiscard]] Sentence in_some(const Layouts& layouts, const AboutParts& about);
  [[nodiscard]] Sentence moves_to(int value, const Labelling& labelling);
  [[nodiscard]] Sentence fails_to_descend(const Ranking& ranking);
  [[nodiscard]] Sentence falls_for_ever(const Ranking& ranking);
  [[nodiscard]] Sentence within(Limits limits);
  [[nodiscard]] Tracks tracks_of_variables() const;
  /// Where a formula should give that value.
  [[nodiscard]] Sentence is_answer(const PredicateRef& label);

  const Theorem& theorem_;
  const rules::Game& game_;
  const Region& region_;
  Decider& decider_;
  Slots slots_;  // by track
  Logic logic_;
  Translator translator_;
  Tracks position_;
  Sentence in_domain_;
  Sentence domain_fails_;
  PredicateRef domain_;
  Truth is_over_{verum(false)};
  PredicateRef over_;
  Sentence ends_in_loss_ = verum(false);
  Sentence ends_in_draw_ = verum(false);
  Sentence in_play_;
  Layouts moves_;
  Layouts start_;
  std::vector<Obligation> obligations_;
};

}  // namespace referee::patterns::automata
