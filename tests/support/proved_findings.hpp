#pragma once

#include <string>

#include "patterns/analysis.hpp"
#include "patterns/proof_plan.hpp"
#include "rules/parser.hpp"

namespace referee::testing {

/// So long that nothing is cut short, however busy the machine.
inline constexpr double kTimeForProofs = 600;

/// What the provers alone make of a formula. No test has had a chance to refute it.
inline patterns::Finding put_to_provers(const std::string& rules, const std::string& formula,
                                        patterns::Subject subject = patterns::Subject::losing) {
  rules::Game game = rules::parse_game(rules);
  const patterns::Aim aim{subject};
  const rules::Expr parsed =
      parse_expression(game, {"formula", formula}, aim.type(), aim.vocabulary());
  patterns::Finding finding{std::make_shared<const rules::Game>(std::move(game)), aim,
                            patterns::Status::checked, parsed};
  rules::Budget budget({.seconds = kTimeForProofs});
  patterns::Question question(finding.game, aim, budget, parsed);
  const patterns::AnalysisOptions options{.seconds = kTimeForProofs};
  const patterns::Verdict verdict =
      patterns::ProofPlan(question, options, kTimeForProofs).prove_quickly(finding);
  if (verdict.proof) accept(*verdict.proof, finding);
  if (verdict.counterexample) {
    finding.status = patterns::Status::refuted;
    finding.evidence = question.text_of(verdict.counterexample->point);
  }
  return finding;
}

}  // namespace referee::testing
