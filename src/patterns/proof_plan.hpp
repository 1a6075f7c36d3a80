#pragma once

#include "patterns/analysis.hpp"
#include "patterns/proof/search_proofs.hpp"

namespace referee::patterns {

/// Tries each method of proof on one formula, cheapest first, within the time of an analysis.
class ProofPlan {
 public:
  /// The question and the options must outlive it. The analysis ends at `deadline` on the budget's
  /// clock.
  ProofPlan(Question& question, const AnalysisOptions& options, double deadline)
      : question_(question), options_(options), deadline_(deadline) {}

  /// Costs less than testing the formula would. Nothing if a solver's proof is wanted.
  [[nodiscard]] std::optional<Proof> prove_at_once(const rules::Game& game,
                                                   const rules::Expr& formula);

  /// By periodicity, induction, or a search of a small domain. Fills in the finding's obligations.
  [[nodiscard]] Verdict prove_quickly(Finding& finding);
  [[nodiscard]] Verdict search_large_domain(Finding& finding);

  /// What one call of the solver may take.
  [[nodiscard]] double solver_seconds() const;

 private:
  [[nodiscard]] Verdict search_domain(Finding& finding, std::uint64_t steps);

  Question& question_;
  const AnalysisOptions& options_;
  double deadline_;
};

/// Whether some method of proof could apply without a long search.
[[nodiscard]] bool may_be_proved(const rules::Game& game, const Aim& aim);

/// When an analysis that starts now must end, on the budget's clock.
[[nodiscard]] double deadline_of(const rules::Budget& budget, const AnalysisOptions& options);

/// Adds to the evidence what the finding holds fixed: the settings, and the parts that it covers.
void name_fixed_values(const Question& question, const search::Settings& settings,
                       Finding& finding);

/// Marks the finding as proved, and says for what and how.
void accept(Proof proof, Finding& finding);

}  // namespace referee::patterns
