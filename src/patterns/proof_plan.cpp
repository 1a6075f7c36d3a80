#include "patterns/proof_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "patterns/by_automata.hpp"
#include "patterns/by_folds.hpp"
#include "patterns/proof/invariants.hpp"
#include "patterns/proof/isolated_solver.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

constexpr double kSmallDomain = 200'000;
constexpr double kLargeDomain = 30'000'000;
constexpr std::uint64_t kStepsForQuickProof = 200'000'000;
constexpr std::uint64_t kStepsForInstantProof = 1'000'000;
constexpr double kSecondsForSolver = 5;

}  // namespace

ProofPlan::ProofPlan(Question& question, const AnalysisOptions& options, double deadline)
    : question_(question),
      options_(options),
      deadline_(deadline),
      suits_induction_(options.thoroughness != Thoroughness::guess &&
                       is_arithmetic(question.game()) &&
                       theorem_for(question.game(), question.aim(), nullptr)) {}

bool ProofPlan::may_prove_another(const Finding& unproved) const {
  if (suits_induction_) return true;
  return options_.thoroughness != Thoroughness::guess &&
         summary_of(*unproved.game, unproved.aim, nullptr) &&
         !summary_of(*unproved.game, unproved.aim, unproved.formula);
}

double ProofPlan::solver_seconds() const {
  const double left = std::max(deadline_ - question_.budget().seconds_spent(), 0.0);
  // A formula that gets no proof must still be tested.
  const double share = options_.thoroughness == Thoroughness::full ? 0.25 : 1;
  return std::min(share * left, std::max(kSecondsForSolver, left / 4));
}

std::optional<Proof> ProofPlan::prove_at_once(Finding& finding) {
  rules::Budget& budget = question_.budget();
  if (!wants(Obligations::none)) return std::nullopt;
  std::optional<Proof> proof = budget.attempt(kStepsForInstantProof, [&] {
    return prove_by_period(question_, *finding.game, finding.formula).proof;
  });
  if (proof || !suits_induction_) return proof;
  Theorem theorem = *theorem_for(*finding.game, question_.aim(), finding.formula);
  const std::vector<rules::Expr> invariants = invariants_like_formula(theorem);
  return verdict_of(prove_by_automata(theorem, invariants, Persistence::brief, budget), finding)
      .proof;
}

Verdict ProofPlan::by_solver(const Theorem& theorem, const std::vector<rules::Expr>& invariants,
                             Finding& finding) {
  if (invariants.empty()) return {};
  const double seconds = solver_seconds();
  SolverResult result = in_isolation(question_.budget(), seconds, [&] {
    return prove_by_induction(theorem, invariants, seconds);
  });
  if (!result.smt2.empty()) finding.smt2 = std::move(result.smt2);
  return {std::move(result.proof)};
}

Verdict ProofPlan::by_wider_formula(Finding& finding) {
  if (options_.thoroughness == Thoroughness::guess ||
      !summary_of(*finding.game, finding.aim, finding.formula) ||
      std::exchange(has_tried_widening_, true))
    return {};
  return {prove_by_widening(finding, question_.budget(),
                            {.seconds = deadline_ - question_.budget().seconds_spent(),
                             .obligations = options_.obligations,
                             .thoroughness = Thoroughness::quick})};
}

Verdict ProofPlan::by_derived_invariant(Theorem theorem, Finding& finding) {
  if (theorem.is_of_parts || std::exchange(has_tried_deriving_, true)) return {};
  const rules::Expr invariant =
      derived_invariant(theorem, *finding.game, question_.budget(), solver_seconds());
  const auto is_it = [&](const rules::Expr& each) { return are_same(each, invariant); };
  if (!invariant || std::ranges::any_of(invariants_like_formula(theorem), is_it)) return {};
  return by_solver(theorem, {invariant}, finding);
}

Verdict ProofPlan::verdict_of(AutomataResult result, Finding& finding) {
  if (result.proof) {
    finding.smt2.clear();
    finding.mona = std::move(result.mona);
  }
  if (result.difference.empty() || !question_.is_numeric()) return {std::move(result.proof)};
  Point point = question_.origin();
  for (const auto& [slot, value] : result.difference) question_.set({.slot = slot}, value, point);
  const bool is_point = question_.is_within_limits(point) && question_.keeps_promises(point) &&
                        question_.is_covered(point.part);
  return is_point ? Verdict{.counterexample = Sample{point, result.answer}} : Verdict();
}

bool ProofPlan::learn(const Theorem& theorem, const rules::Game& written, Persistence persistence) {
  if (learned_ || is_past_learning_ ||
      !attempts_at_learning_.emplace(persistence, suggests_numeration(theorem.formula)).second)
    return false;
  Learning learning = learn_values(theorem, written, persistence, question_.budget());
  learned_ = std::move(learning.values);
  is_past_learning_ = learning.is_hopeless;
  return learned_.has_value();
}

Verdict ProofPlan::by_induction(Finding& finding) {
  rules::Budget& budget = question_.budget();
  Theorem theorem = *theorem_for(*finding.game, question_.aim(), finding.formula);
  const std::vector<rules::Expr> invariants = invariants_like_formula(theorem);
  Verdict verdict;
  if (wants(Obligations::smt2)) {
    verdict = by_solver(theorem, invariants, finding);
    if (!verdict) verdict = by_derived_invariant(theorem, finding);
  }
  // Automata take no clock, and a wrong formula gets a counterexample from them.
  if (!verdict && learned_)
    verdict = verdict_of(compare_with_learned(theorem, *learned_, budget), finding);
  if (!verdict)
    verdict =
        verdict_of(prove_by_automata(theorem, invariants, Persistence::thorough, budget), finding);
  if (!verdict && wants(Obligations::none)) verdict = by_solver(theorem, invariants, finding);
  if (!verdict && learn(theorem, *finding.game, Persistence::brief))
    verdict = verdict_of(compare_with_learned(theorem, *learned_, budget), finding);
  if (!verdict && wants(Obligations::mona)) verdict = by_solver(theorem, invariants, finding);
  return verdict;
}

Verdict ProofPlan::prove_quickly(Finding& finding) {
  if (options_.thoroughness == Thoroughness::guess) return {};
  Verdict verdict = question_.budget().attempt(kStepsForQuickProof, [&] {
    return prove_by_period(question_, *finding.game, finding.formula);
  });
  if (verdict.counterexample || (verdict.proof && wants(Obligations::none))) return verdict;
  if (Verdict inductive =
          suits_induction_ ? by_induction(finding)
                           : Verdict{prove_by_folds(finding, question_.budget(), solver_seconds())})
    return inductive;
  // Obligations that do not hold would discredit a formula that was proved another way.
  if (verdict.proof) finding.smt2.clear();
  if (verdict.proof || size_of_domain(question_) > kSmallDomain) return verdict;
  return search_domain(finding, kStepsForQuickProof);
}

Verdict ProofPlan::prove_slowly(Finding& finding) {
  if (suits_induction_ && !learned_) {
    const Theorem theorem = *theorem_for(*finding.game, question_.aim(), finding.formula);
    if (Verdict verdict = by_derived_invariant(theorem, finding)) return verdict;
  }
  if (!may_search_large_domain()) return {};
  Verdict verdict = search_domain(finding, UINT64_MAX);
  has_tried_large_domain_ = !verdict;
  return verdict;
}

std::optional<Finding> ProofPlan::find_automaton(Persistence persistence) {
  const rules::Game& game = question_.game();
  const Aim& aim = question_.aim();
  if (options_.thoroughness == Thoroughness::guess) return std::nullopt;
  if (!suits_induction_) {
    for (const Persistence each : {Persistence::brief, persistence}) {
      if (!attempts_at_learning_.emplace(each, false).second) continue;
      if (auto found = find_lost_words(game, aim, each, question_.budget())) return found;
    }
    return std::nullopt;
  }
  const Theorem theorem = *theorem_for(game, aim, nullptr);
  learn(theorem, game, Persistence::brief);
  learn(theorem, game, persistence);
  std::optional<AutomatonAnswer> answer =
      learned_ ? answer_from(theorem, *learned_, question_.budget()) : std::nullopt;
  return answer ? finding_from(std::move(*answer), game, aim) : std::nullopt;
}

std::optional<Finding> ProofPlan::find_listing() {
  if (!may_search_large_domain()) return std::nullopt;
  Finding finding{.game = question_.shared_game(),
                  .aim = question_.aim(),
                  .formula = listing_of_domain(question_)};
  Verdict verdict = finding.formula ? search_domain(finding, UINT64_MAX) : Verdict();
  if (!verdict.proof) return std::nullopt;
  accept(std::move(*verdict.proof), finding);
  return finding;
}

bool ProofPlan::may_search_large_domain() const {
  return options_.thoroughness == Thoroughness::report && !has_tried_large_domain_ &&
         size_of_domain(question_) <= kLargeDomain;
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
  return (game.is_plain() && aim.subject == Subject::grundy) || theorem_for(game, aim, nullptr) ||
         summary_of(game, aim, nullptr) ||
         (aim.subject != Subject::grundy && std::ranges::all_of(game.inputs, is_number) &&
          game.has_plain_state());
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
    const bool is_in_opening = !question.aim().names_state() && finding.game->start &&
                               rules::can_be_sum(finding.game->start);
    if (finding.game->reads(name)) {
      fixed.push_back(fmt::format("{} = {}", name, fmt::join(values, ",")));
    } else if (is_in_opening) {
      fixed.push_back(fmt::format("{} = {} in every part of the opening", name, values.front()));
    }
  }
  if (!fixed.empty()) finding.evidence += fmt::format("; with {}", fmt::join(fixed, ", "));
}

}  // namespace referee::patterns
