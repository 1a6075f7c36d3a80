#include <fmt/format.h>

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/analysis.hpp"
#include "patterns/answers/strategy.hpp"
#include "patterns/examples/evidence.hpp"
#include "patterns/leaves/leaves.hpp"
#include "patterns/proof/isolated_solver.hpp"
#include "patterns/proof_plan.hpp"
#include "patterns/specialise.hpp"
#include "search/tables.hpp"
#include "text/decoder.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

bool has_grundy_sum(const rules::Game& game) {
  return game.start && rules::can_be_sum(game.start) && game.endings.empty() &&
         search::Traits(game).has_grundy_values;
}

/// For a claim `xor(F(h) for h in heaps) == 0` about an opening that is just those heaps: F.
Expr grundy_value_in(const Expr& claim, const rules::Game& game) {
  if (claim->op != Op::equal || claim->operands[0]->op != Op::xor_all ||
      !rules::is_number(claim->operands[1], 0) || !has_grundy_sum(game))
    return nullptr;
  const rules::Expression& sum = *claim->operands[0];
  const rules::Expression& start = *game.start;
  if (game.state.size() != 1 || start.op != Op::comprehension || sum.clauses.size() != 1 ||
      start.clauses.size() != 1 || !sum.clauses[0].slot ||
      !are_same(sum.clauses[0].expression, start.clauses[0].expression) ||
      !are_same(start.operands[0], make(Op::part, {rules::variable(*start.clauses[0].slot)}))) {
    return nullptr;
  }
  return analysis::replaced(sum.operands[0], *sum.clauses[0].slot, rules::variable(game.state[0]));
}

class ClaimTest {
 public:
  ClaimTest(Finding& finding, const rules::SourceText& source, rules::Budget& budget,
            const AnalysisOptions& options)
      : finding_(finding),
        claim_(finding.formula),
        budget_(budget),
        options_(options),
        deadline_(deadline_of(budget, options)),
        activity_(budget, [] { return "testing the claim"; }),
        question_(finding.game, finding.aim, budget, claim_),
        plan_(question_, options, deadline_),
        evidence_(question_, /*past_limits=*/false),
        function_(*finding.game, claim_, budget, false, &source) {}

  void run() {
    if (refute_by(evidence_.test_quickly(claim_, function_)) || evidence_.examples().empty())
      return;
    if (prove_as_nim_sum() || settle(plan_.prove_quickly(finding_)) ||
        refute_by(evidence_.test_hard(function_)))
      return;
    finding_.status = Status::checked;
    finding_.evidence = evidence_.describe();
    finding_.hides_draws = question_.has_met_a_draw();
    if (!compare_with_pattern()) settle(plan_.prove_slowly(finding_));
  }

  void add_strategy() {
    if (!finding_.is_usable() || options_.thoroughness != Thoroughness::report) return;
    finding_.strategy =
        short_strategy(finding_, evidence_.examples(),
                       TaskMaker(question_).task_for(evidence_.examples()), budget_);
  }

  [[nodiscard]] const Question& question() const { return question_; }

 private:
  void refute(const Point& point, const std::string& reason) {
    finding_.status = Status::refuted;
    finding_.counterexample = question_.spell(point);
    finding_.evidence = finding_.counterexample.empty()
                            ? reason
                            : fmt::format("at {} {}", question_.text_of(point), reason);
  }

  void refute(const Sample& sample) {
    // A claim that fails to evaluate there is a mistake in the claim, and this throws to say so.
    const Int128 claimed = function_.at(sample.point.inputs, sample.point.part);
    refute(sample.point, question_.subject() != Subject::losing
                             ? fmt::format("the {}value is {}, not {}",
                                           question_.subject() == Subject::grundy ? "Grundy " : "",
                                           sample.value, claimed)
                         : sample.value != 0
                             ? "the player to move loses, but the claim is false"
                             : "the claim is true, but the player to move does not lose");
  }

  bool refute_by(const Evidence::Refutation& refutation) {
    if (!refutation.wrong.empty()) {
      refute(evidence_.smallest_like(refutation.wrong.front(), function_));
    } else if (refutation.point) {
      std::ignore = function_.at(refutation.point->inputs, refutation.point->part);
      refute(*refutation.point, "or one move on, the claim is wrong: " + refutation.contradiction);
    }
    return static_cast<bool>(refutation);
  }

  bool settle(const Verdict& verdict) {
    if (verdict.proof) accept(*verdict.proof, finding_);
    const bool is_refuted =
        verdict.counterexample && question_.keeps_promises(verdict.counterexample->point);
    if (is_refuted) refute(*verdict.counterexample);
    return verdict.proof || is_refuted;
  }

  bool prove_as_nim_sum() {
    const bool is_of_opening =
        question_.subject() == Subject::losing && question_.aim().is_of_opening();
    const Expr value = is_of_opening ? grundy_value_in(claim_, *finding_.game) : nullptr;
    if (!value) return false;
    Question parts(finding_.game, {Subject::grundy}, budget_, value);
    Finding of_parts{finding_.game, parts.aim(), Status::checked, value};
    const Verdict verdict = ProofPlan(parts, options_, deadline_).prove_quickly(of_parts);
    if (!verdict.proof) return false;
    finding_.smt2 = of_parts.smt2;
    finding_.mona = of_parts.mona;
    const rules::Game& game = *finding_.game;
    const Expr domain = analysis::fold(
        Op::all, analysis::in_part(verdict.proof->domain, game.start->operands[0], game),
        game.start->clauses);
    return settle({Proof{
        false, "the Sprague-Grundy theorem, with each heap's value by " + verdict.proof->method,
        domain}});
  }

  /// The game's own pattern may be easier to prove than the claim, and then it settles the claim.
  bool compare_with_pattern() {
    const rules::Game& game = *finding_.game;
    if (!game.is_plain() || !question_.is_numeric() ||
        question_.subject() != (has_grundy_sum(game) ? Subject::grundy : Subject::losing))
      return false;
    const Finding pattern = find_pattern(game, finding_.aim, budget_,
                                         {.seconds = (deadline_ - budget_.seconds_spent()) / 2,
                                          .obligations = options_.obligations,
                                          .thoroughness = Thoroughness::quick});
    if (!pattern.proof || pattern.aim.subject != question_.subject()) return false;
    PointFunction proved(*pattern.game, pattern.formula, budget_);
    PointFunction domain(*pattern.game, pattern.proof->domain, budget_);
    const auto refute_at = [&](const Point& point) {
      const auto value = question_.is_within_limits(point) && domain.try_at(point) == 1
                             ? proved.try_at(point)
                             : std::nullopt;
      return value && function_.try_at(point) != value &&
             settle({.counterexample = Sample{point, *value}});
    };
    const std::optional<Theorem> theorem = theorem_for(*pattern.game, finding_.aim, claim_);
    const double seconds = theorem ? plan_.solver_seconds() : 0;
    const SolverResult comparison = in_isolation(budget_, seconds, [&] {
      return compare_with_proved(*theorem, without_tables(pattern.formula), *pattern.proof,
                                 seconds);
    });
    if (comparison.proof) {
      finding_.game = pattern.game;
      finding_.mona = pattern.mona;
      finding_.smt2 =
          pattern.smt2.empty() ? comparison.smt2 : pattern.smt2 + "(reset)\n" + comparison.smt2;
      return settle({comparison.proof});
    }
    Point point = evidence_.examples().front().point;
    for (const auto& [slot, value] : comparison.difference)
      question_.set({.slot = slot}, value, point);
    if (refute_at(point)) return true;
    constexpr int kPointsOfEachSize = 24;
    format::Random random(1);
    for (int count = 0; count < 62 * kPointsOfEachSize; ++count) {
      const std::optional<Point> far =
          question_.random_point(1 + count / kPointsOfEachSize, random);
      if (far && refute_at(*far)) return true;
    }
    return false;
  }

  Finding& finding_;
  Expr claim_;
  rules::Budget& budget_;
  const AnalysisOptions& options_;
  double deadline_;
  rules::Budget::Activity activity_;
  Question question_;
  ProofPlan plan_;
  Evidence evidence_;
  PointFunction function_;
};

}  // namespace

Finding test_claim(const rules::Game& game, const Claim& claim, rules::Budget& budget,
                   const AnalysisOptions& options) {
  Aim aim = aim_of_claim(claim.subject, game);
  rules::Game own = game;
  const rules::SourceText source{
      "<claim>",
      text::read_text(text::string_source("the claim", claim.text), rules::kMaxRulesBytes)};
  const Expr parsed = parse_expression(own, source, aim.type(), aim.vocabulary());
  const Expr formula = specialised(parsed, own, options.settings);
  aim.about = specialised(aim.about, own, options.settings);
  Finding finding{
      std::make_shared<const rules::Game>(specialised(std::move(own), options.settings)), aim,
      Status::table, formula};
  std::optional<ClaimTest> test;
  try {
    const rules::Budget::Ration ration(budget, UINT64_MAX, options.seconds);
    test.emplace(finding, source, budget, options).run();
    test->add_strategy();
  } catch (const rules::OutOfBudget&) {
    if (finding.status == Status::table) throw;
    finding.was_cut_short = true;
  }
  if (finding.status == Status::table)
    throw text::LimitError(
        "no position within the read limits could be solved, so the claim was not tested");
  name_fixed_values(test->question(), options.settings, finding);
  return finding;
}

}  // namespace referee::patterns
