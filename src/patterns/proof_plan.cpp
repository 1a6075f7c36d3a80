#include "patterns/proof_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "patterns/proof/invariants.hpp"
#include "patterns/proof/solver_proof.hpp"
#include "patterns/specialise.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

constexpr double kSmallDomain = 200'000;
constexpr double kLargeDomain = 30'000'000;
constexpr std::uint64_t kStepsForQuickProof = 200'000'000;
constexpr std::uint64_t kStepsForInstantProof = 1'000'000;
constexpr double kSecondsForSolver = 5;

}  // namespace

double ProofPlan::solver_seconds() const {
  return std::clamp(deadline_ - question_.budget().seconds_spent(), 0.0, kSecondsForSolver);
}

std::optional<Proof> ProofPlan::prove_at_once(const rules::Game& game, const rules::Expr& formula) {
  if (options_.wants_smt2) return std::nullopt;
  return question_.budget().attempt(
      kStepsForInstantProof, [&] { return prove_by_period(question_, game, formula).proof; });
}

Verdict ProofPlan::prove_quickly(Finding& finding) {
  const rules::Expr& formula = finding.formula;
  rules::Budget& budget = question_.budget();
  Verdict verdict = budget.attempt(
      kStepsForQuickProof, [&] { return prove_by_period(question_, *finding.game, formula); });
  if (verdict.counterexample || (verdict.proof && !options_.wants_smt2)) return verdict;

  const Aim& aim = question_.aim();
  const bool suits_solver =
      aim.subject == Subject::grundy || (aim.subject == Subject::losing && aim.is_of_opening());
  if (solver_seconds() > 0 && suits_solver && finding.game->is_plain()) {
    rules::Game game = *finding.game;
    const rules::Expr invariant =
        aim.subject == Subject::losing ? invariant_for_bands(formula, game) : nullptr;
    InductionResult induction = prove_by_induction(game, {aim.subject, without_tables(formula)},
                                                   invariant, solver_seconds());
    // Obligations that do not hold would discredit a formula that was proved another way.
    if (induction.proof || !verdict.proof) finding.smt2 = std::move(induction.smt2);
    if (induction.proof) return {std::move(induction.proof)};
  }
  if (verdict.proof || size_of_domain(question_) > kSmallDomain) return verdict;
  return search_domain(finding, kStepsForQuickProof);
}

Verdict ProofPlan::search_large_domain(Finding& finding) {
  if (options_.thoroughness != Thoroughness::report || size_of_domain(question_) > kLargeDomain)
    return {};
  return search_domain(finding, UINT64_MAX);
}

Verdict ProofPlan::search_domain(Finding& finding, std::uint64_t steps) {
  Verdict verdict = question_.budget().attempt(
      steps, [&] { return prove_by_searching_domain(question_, *finding.game, finding.formula); });
  if (verdict.proof) finding.smt2.clear();
  return verdict;
}

bool may_be_proved(const rules::Game& game, const Aim& aim) {
  const auto is_number = [&](const rules::Input& input) {
    return game.variables[input.slot].type == rules::Type::integer;
  };
  return (game.is_plain() && aim.subject == Subject::grundy) ||
         (aim.subject != Subject::grundy && std::ranges::all_of(game.inputs, is_number) &&
          game.has_plain_state());
}

double deadline_of(const rules::Budget& budget, const AnalysisOptions& options) {
  return std::min(budget.seconds_spent() + options.seconds, budget.limits().seconds);
}

void name_fixed_values(const Question& question, const search::Settings& settings,
                       Finding& finding) {
  if (finding.status != Status::proved && finding.status != Status::checked) return;
  const rules::Expr covered = question.covered_parts();
  finding.parts_meant = covered || !question.is_numeric() ? covered : rules::truth(true);
  const std::string parts = finding.proof && finding.proof->for_all_values
                                ? ""
                                : question.describe_parts(/*only_fixed=*/!finding.proof);
  if (!parts.empty()) finding.evidence += "; only for parts with " + parts;
  std::vector<std::string> fixed;
  for (const auto& [name, values] : settings) {
    const auto is_read = [&, &set = name](const rules::Input& input) {
      return finding.game->name_of(input.slot) == set;
    };
    const bool is_in_opening = !question.aim().names_state() && finding.game->start &&
                               rules::can_be_sum(finding.game->start);
    if (std::ranges::any_of(finding.game->inputs, is_read)) {
      fixed.push_back(fmt::format("{} = {}", name, fmt::join(values, ",")));
    } else if (is_in_opening) {
      fixed.push_back(fmt::format("{} = {} in every part of the opening", name, values.front()));
    }
  }
  if (!fixed.empty()) finding.evidence += fmt::format("; with {}", fmt::join(fixed, ", "));
}

void accept(Proof proof, Finding& finding) {
  const std::string where =
      proof.domain->op == rules::Op::truth ? "" : " with " + to_text(proof.domain, *finding.game);
  finding.evidence = (proof.for_all_values ? "for all values" + where
                                           : "for all positions within the read limits") +
                     ", by " + proof.method;
  finding.status = Status::proved;
  finding.proof = std::move(proof);
}

}  // namespace referee::patterns
