#include "patterns/by_items.hpp"

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/simplify.hpp"
#include "patterns/answers/rewriting.hpp"
#include "patterns/proof_plan.hpp"
#include "patterns/wording/wording.hpp"

namespace referee::patterns {
namespace {

std::optional<rules::Game> as_sum_of_items(const rules::Game& game, rules::Budget& budget) {
  if (!game.start || game.has_plain_state()) return std::nullopt;
  analysis::Representation written{.game = game};
  simplify_play(written.game, written.bounds(budget));
  std::optional<analysis::Representation> split = with_independent_items(written, budget);
  return split && split->game.has_plain_state() ? std::optional(std::move(split->game))
                                                : std::nullopt;
}

}  // namespace

std::optional<Finding> find_by_items(const rules::Game& game, rules::Budget& budget,
                                     const AnalysisOptions& options) {
  const std::optional<rules::Game> sum = as_sum_of_items(game, budget);
  if (!sum) return std::nullopt;
  AnalysisOptions own = options;
  own.settings.clear();
  Finding finding = find_pattern(*sum, {Subject::grundy}, budget, own);
  if (!finding.formula) return std::nullopt;

  rules::Game items = *finding.game;
  rules::Game whole = game;
  const auto of_whole = [&](const rules::Expr& condition) {
    return restated(condition, items, rules::Type::condition, whole);
  };
  // With a proof, the question becomes `DOMAIN ? FORMULA : QUESTION`.
  const rules::Expr answer = with_formulas(make(rules::Op::loses, {}), {&finding, 1},
                                           finding.proof ? Trust::proved : Trust::checked, items);
  Finding lifted{.aim = {Subject::losing},
                 .status = finding.status,
                 .formula = of_whole(finding.proof ? answer->operands[1] : answer),
                 .evidence = "for single items, " + finding.evidence,
                 .smt2 = finding.smt2,
                 .mona = finding.mona,
                 .was_cut_short = finding.was_cut_short,
                 .strategy = finding.strategy};
  std::optional<Proof> proof = finding.proof;
  if (proof) {
    proof->domain = of_whole(answer->operands[0]);
    proof->method = "the Sprague-Grundy theorem, with each item's value by " + proof->method;
  }
  lifted.game = std::make_shared<const rules::Game>(std::move(whole));
  if (proof) accept(*proof, lifted);
  return lifted;
}

}  // namespace referee::patterns
