#pragma once

#include <set>

#include "patterns/analysis.hpp"
#include "patterns/proof/automata_proof.hpp"
#include "patterns/proof/search_proofs.hpp"

namespace referee::patterns {

/// Tries each method of proof on the formulas for one question, cheapest first, within the time of
/// an analysis. Each fills in the finding's obligations, and may give it a game with more slots.
class ProofPlan {
 public:
  /// The question and the options must outlive it. The analysis ends at `deadline` on the budget's
  /// clock.
  ProofPlan(Question& question, const AnalysisOptions& options, double deadline);

  /// Costs less than testing the formula would.
  [[nodiscard]] std::optional<Proof> prove_at_once(Finding& finding);

  /// By periodicity, induction, or a search of a small domain.
  [[nodiscard]] Verdict prove_quickly(Finding& finding);
  /// By induction from an invariant that is derived for it, or a search of a large domain.
  [[nodiscard]] Verdict prove_slowly(Finding& finding);

  /// Replaces the formula with one that has a proof, if one that holds of more openings does.
  [[nodiscard]] Verdict by_wider_formula(Finding& finding);

  /// Whether an induction might prove a formula that is written otherwise.
  [[nodiscard]] bool may_prove_another(const Finding& unproved) const;
  /// The proved finding whose formula runs an automaton, if one can be learned.
  [[nodiscard]] std::optional<Finding> find_automaton(Persistence persistence);

  /// The proved finding whose formula lists the few lost positions within the limits, or the few
  /// won.
  [[nodiscard]] std::optional<Finding> find_listing();

  /// What one call of the solver may take.
  [[nodiscard]] double solver_seconds() const;

 private:
  [[nodiscard]] bool wants(Obligations obligations) const {
    return options_.obligations == obligations;
  }
  [[nodiscard]] Verdict by_induction(Finding& finding);
  [[nodiscard]] Verdict by_solver(const Theorem& theorem,
                                  const std::vector<rules::Expr>& invariants, Finding& finding);
  [[nodiscard]] Verdict by_derived_invariant(Theorem theorem, Finding& finding);
  [[nodiscard]] Verdict verdict_of(AutomataResult result, Finding& finding);
  /// True only the first time that it succeeds.
  bool learn(const Theorem& theorem, const rules::Game& written, Persistence persistence);
  [[nodiscard]] bool may_search_large_domain() const;
  [[nodiscard]] Verdict search_domain(Finding& finding, std::uint64_t steps);

  Question& question_;
  const AnalysisOptions& options_;
  double deadline_;
  bool suits_induction_;
  /// With each persistence, and whether a formula was there to suggest a numeration.
  std::set<std::pair<Persistence, bool>> attempts_at_learning_;
  std::optional<LearnedValues> learned_;
  bool is_past_learning_ = false;
  bool has_tried_deriving_ = false;
  bool has_tried_widening_ = false;
  bool has_tried_large_domain_ = false;
};

/// Whether some method of proof could apply without a long search.
[[nodiscard]] bool may_be_proved(const rules::Game& game, const Aim& aim);

/// Adds to the evidence what the finding holds fixed: the settings, and the parts that it covers.
void name_fixed_values(const Question& question, const search::Settings& settings,
                       Finding& finding);

}  // namespace referee::patterns
