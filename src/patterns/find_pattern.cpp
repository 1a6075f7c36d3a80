#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "analysis/work.hpp"
#include "patterns/analysis.hpp"
#include "patterns/answers/strategy.hpp"
#include "patterns/by_items.hpp"
#include "patterns/by_runs.hpp"
#include "patterns/examples/evidence.hpp"
#include "patterns/leaves/leaves.hpp"
#include "patterns/proof_plan.hpp"
#include "patterns/specialise.hpp"
#include "patterns/synthesis/synthesiser.hpp"
#include "patterns/wording/wording.hpp"
#include "patterns/written_formula.hpp"
#include "rules/printer.hpp"
#include "text/display.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;
using synthesis::Depth;
using synthesis::Term;

constexpr int kMostGuesses = 14;
// A guess that keeps needing patches after the hard tests is not the rule.
constexpr int kMostHardFailures = 4;
constexpr int kMostUnproved = 3;
constexpr std::uint64_t kStepsForBetterFormula = 450'000'000;
constexpr int kLongFormula = 30;
constexpr std::size_t kRowsAttendedTo = 10;
constexpr std::size_t kMostTermsCompared = 16;
constexpr double kShareBeforeOthers = 0.65;
constexpr std::size_t kMissesShown = 3;

/// A draw has turned up, which a condition for losing cannot tell from a win.
struct MetDraw {};

class PatternSearch {
 public:
  PatternSearch(const std::shared_ptr<const rules::Game>& game, const Aim& aim,
                rules::Budget& budget, const AnalysisOptions& options)
      : options_(options),
        activity_(budget, [this] { return stage_; }),
        question_(game, aim, budget),
        plan_(question_, options, deadline_of(budget, options)),
        evidence_(question_, /*past_limits=*/true),
        tasks_(question_),
        synthesiser_(budget) {}

  /// `finding` always holds the best that is known, since the budget can end this at any point.
  void run(Finding& finding, double last_second_to_guess) {
    try {
      guess_and_test(finding, last_second_to_guess);
    } catch (const rules::OutOfBudget&) {
      finding.was_cut_short = question_.budget().seconds_spent() >= last_second_to_guess;
    }
    look_for_automaton(finding, options_.thoroughness > Thoroughness::quick ? Persistence::thorough
                                                                            : Persistence::brief);
    stage_ = "searching every position within the limits";
    if (finding.formula) return;
    if (std::optional<Finding> listed = plan_.find_listing()) finding = std::move(*listed);
  }

  [[nodiscard]] Hints hints() {
    Hints hints;
    for (const Term& decider : synthesiser_.deciders()) {
      rules::Game own = question_.game();
      if (const Expr written = written_out(decider, rules::Type::unknown, own))
        hints.deciders.push_back(with_names(written, own).in_one_line());
    }
    const Term miss = task_.size() > 0 ? synthesiser_.nearest_miss(task_) : Term();
    rules::Game own = question_.game();
    const Expr formula = miss ? written_out(miss, question_.aim().type(), own) : nullptr;
    const std::vector<std::size_t> misses =
        formula ? task_.misses_of(miss) : std::vector<std::size_t>();
    if (misses.empty()) return hints;
    hints.near_miss = with_names(formula, own).in_one_line();
    hints.near_miss_record = fmt::format("right on {} of {}", task_.size() - misses.size(),
                                         text::counted(task_.size(), "example"));
    for (const std::size_t place : std::span(misses).first(std::min(misses.size(), kMissesShown)))
      hints.wrong_at.push_back(question_.text_of(evidence_.examples()[task_.rows[place]].point));
    return hints;
  }

  [[nodiscard]] Question& question() { return question_; }
  [[nodiscard]] const synthesis::Task& task() const { return task_; }
  [[nodiscard]] const Evidence& evidence() const { return evidence_; }

 private:
  void guess_and_test(Finding& finding, double last_second_to_guess) {
    Depth depth = Depth::glance;
    std::optional<rules::Budget::Ration> ration;
    for (int round = 0; round < kMostGuesses && hard_failures_ < kMostHardFailures; ++round) {
      stop_at_draw();
      stage_ = fmt::format("guess {} at a formula, from {}", round + 1,
                           text::counted(evidence_.examples().size(), "example"));
      const Term guess = next_guess(depth, last_second_to_guess);
      if (guess ? try_guess(guess, finding) : depth != Depth::glance) return;
      // What is left of the time may be needed for using the formula.
      if (unproved_ > 0 && question_.budget().seconds_spent() > last_second_to_guess / 2) return;
      if (!guess || unproved_ > 0) look_for_automaton(finding, Persistence::brief);
      // With an answer in hand, a formula that is shorter or has a proof is worth only so much.
      if (finding.formula && !ration) ration.emplace(question_.budget(), kStepsForBetterFormula);
      if (guess) continue;
      depth = options_.thoroughness <= Thoroughness::quick || unproved_ > 0 ? Depth::quick
                                                                            : Depth::full;
      evidence_.enlarge();
      synthesiser_.forget_failures();
    }
  }

  Term next_guess(Depth depth, double last_second) {
    rules::Budget& budget = question_.budget();
    const rules::Budget::Ration ration(budget, UINT64_MAX, last_second - budget.seconds_spent());
    task_ = tasks_.task_for(evidence_.examples());
    task_.wants_itemwise = unproved_ > 0;
    const bool tries_runs = depth == Depth::full && !std::exchange(has_tried_runs_, true);
    const Term by_runs = tries_runs ? guess_by_runs(question_, task_) : Term();
    return by_runs ? by_runs : synthesiser_.guess(task_, depth);
  }

  void look_for_automaton(Finding& finding, Persistence persistence) {
    if (finding.proof) return;
    stage_ = "learning an automaton";
    std::optional<Finding> learned = plan_.find_automaton(persistence);
    if (learned) note_checked(std::exchange(finding, std::move(*learned)), finding);
  }

  /// The first formula that is only checked stands, unless an automaton is proved.
  static void note_checked(const Finding& checked, Finding& finding) {
    if (!finding.formula) finding = checked;
    if (checked.formula && finding.proof && finding.hints.unproved_formula.empty())
      finding.hints.unproved_formula = with_names(checked.formula, *checked.game).in_one_line();
  }

  /// The tests of a later guess may refute an earlier one.
  void drop_if_refuted(Finding& finding) {
    if (finding.status != Status::checked) return;
    PointFunction function(*finding.game, finding.formula, question_.budget(),
                           question_.subject() == Subject::outcome);
    const auto fits = [&](const Sample& each) { return function.try_at(each.point) == each.value; };
    if (!std::ranges::all_of(evidence_.examples(), fits))
      finding = {question_.shared_game(), question_.aim()};
  }

  void stop_at_draw() const {
    if (question_.has_met_a_draw()) throw MetDraw();
  }

  Expr written_out(const Term& term, rules::Type type, rules::Game& game) const {
    return written_formula(term, question_.aim().vocabulary(), type, game);
  }

  /// The shortest difference of two of the formula's own terms whose sign says as much, or else the
  /// formula.
  Expr as_difference(const Expr& formula, const rules::Game& game) {
    std::vector<Expr> terms;
    std::ignore = any_node(formula, [&](const Expr& node) {
      const auto is_it = [&](const Expr& each) { return are_same(each, node); };
      const bool has_no_loose_loop = std::ranges::includes(formula->free_slots, node->free_slots);
      if (node->type == rules::Type::integer && has_no_loose_loop &&
          std::ranges::none_of(terms, is_it))
        terms.push_back(node);
      return terms.size() == kMostTermsCompared;
    });
    Expr found = formula;
    for (const Expr& one : terms) {
      for (const Expr& other : terms) {
        const Expr difference = analysis::minus(one, other);
        if (difference->size >= found->size) continue;
        PointFunction sign(game, difference, question_.budget(), true);
        const auto fits = [&](const Sample& each) { return sign.try_at(each.point) == each.value; };
        if (std::ranges::all_of(evidence_.examples(), fits)) found = difference;
      }
    }
    return found;
  }

  /// True if there is no more to look for.
  bool try_guess(const Term& guess, Finding& finding) {
    const bool is_outcome = question_.subject() == Subject::outcome;
    rules::Game own = question_.game();
    Expr formula = written_out(guess, question_.aim().type(), own);
    if (!formula) return synthesiser_.rule_out(guess), false;
    if (is_outcome) formula = as_difference(formula, own);
    Finding tried{std::make_shared<const rules::Game>(std::move(own)), question_.aim(),
                  Status::table, formula};
    if (const std::optional<Proof> proof = plan_.prove_at_once(tried))
      return accept(*proof, finding = tried), true;

    stage_ = "testing " + text::printable(to_text(formula, *tried.game).substr(0, 60));
    const std::size_t fitted = evidence_.examples().size();
    // A proof may give the finding a game with more slots.
    const std::shared_ptr<const rules::Game> game = tried.game;
    PointFunction function(*game, formula, question_.budget(), is_outcome);
    Evidence::Refutation refutation = evidence_.test_quickly(formula, function);
    const auto settle = [&](const Verdict& verdict) {
      if (verdict.proof) accept(*verdict.proof, tried);
      if (verdict.counterexample) refutation = {{evidence_.add(*verdict.counterexample)}};
    };
    stop_at_draw();
    if (!refutation) settle(plan_.prove_quickly(tried));
    if (!refutation && !tried.proof) settle(plan_.by_wider_formula(tried));
    if (!refutation && !tried.proof) {
      // A long formula has more corners to be wrong in, and so has one that has been patched.
      refutation = evidence_.test_hard(
          function, 1 + (guess.length() > kLongFormula ? 1 : 0) + (hard_failures_ > 0 ? 1 : 0));
      hard_failures_ += refutation ? 1 : 0;
    }
    stop_at_draw();
    if (!refutation && !tried.proof) {
      tried.status = Status::checked;
      tried.evidence = evidence_.describe();
      Finding before = finding;
      note_checked(tried, finding);
      settle(plan_.prove_slowly(tried));
      finding = std::move(before);
      stop_at_draw();
    }
    if (tried.proof) return finding = std::move(tried), true;
    drop_if_refuted(finding);
    if (!refutation) {
      note_checked(tried, finding);
      synthesiser_.rule_out(guess);
      synthesiser_.forget_failures();
      return !plan_.may_prove_another(tried) || ++unproved_ == kMostUnproved;
    }

    const bool is_new =
        std::ranges::any_of(refutation.wrong, [&](std::size_t place) { return place >= fitted; });
    if (!is_new) synthesiser_.rule_out(guess);
    if (evidence_.examples().size() > 2 * fitted) synthesiser_.forget_failures();
    refutation.wrong.resize(std::min(refutation.wrong.size(), kRowsAttendedTo));
    synthesiser_.attend_to({refutation.wrong.begin(), refutation.wrong.end()});
    return false;
  }

  const AnalysisOptions& options_;
  std::string stage_ = "making examples";
  rules::Budget::Activity activity_;
  Question question_;
  ProofPlan plan_;
  Evidence evidence_;
  TaskMaker tasks_;
  synthesis::Task task_;
  synthesis::Synthesiser synthesiser_;
  int hard_failures_ = 0;
  int unproved_ = 0;  // guesses that passed every test
  bool has_tried_runs_ = false;
};

/// Guesses are made only in that share of the time, but one that is made may be tested to the end.
Finding search_for(const std::shared_ptr<const rules::Game>& game, Aim aim, rules::Budget& budget,
                   const AnalysisOptions& options, double share = 1) {
  constexpr double kSecondsForHints = 1;
  const double deadline = deadline_of(budget, options);
  const double last_second_to_guess = std::lerp(budget.seconds_spent(), deadline, share);
  Finding finding{game, aim};
  std::optional<PatternSearch> search;
  try {
    const rules::Budget::Ration ration(budget, UINT64_MAX, options.seconds);
    search.emplace(game, aim, budget, options).run(finding, last_second_to_guess);
  } catch (const MetDraw&) {
    search.reset();
    AnalysisOptions rest = options;
    rest.seconds = deadline - budget.seconds_spent();
    aim.subject = Subject::outcome;
    return search_for(game, aim, budget, rest, share);
  } catch (const text::Error&) {
    // Out of time, or at a value that the limits of the game fail on: what was found stands.
    finding.was_cut_short = budget.seconds_spent() >= last_second_to_guess;
  }
  if (finding.status == Status::table) {
    finding.evidence = search && search->evidence().examples().empty()
                           ? "no formula was found, since search reached no case"
                       : finding.was_cut_short
                           ? "no formula was found in the time; --max-time looks further"
                           : "no formula was found";
  }
  if (!search) return finding;
  name_fixed_values(search->question(), options.settings, finding);
  try {
    const rules::Budget::Ration ration(budget, UINT64_MAX, kSecondsForHints);
    if (finding.status == Status::table) finding.hints = search->hints();
    if (finding.formula)
      finding.strategy =
          short_strategy(finding, search->evidence().examples(), search->task(), budget);
  } catch (const rules::OutOfBudget&) {
    finding.was_cut_short = true;
  }
  return finding;
}

}  // namespace

Finding find_pattern(const rules::Game& game, const Aim& aim, rules::Budget& budget,
                     const AnalysisOptions& options) {
  Aim own = aim;
  own.about = specialised(aim.about, game, options.settings);
  return search_for(std::make_shared<const rules::Game>(specialised(game, options.settings)), own,
                    budget, options);
}

Findings find_patterns(const rules::Game& original, rules::Budget& budget,
                       const AnalysisOptions& options, Findings known) {
  const double deadline = deadline_of(budget, options);
  auto game = known.empty()
                  ? std::make_shared<const rules::Game>(specialised(original, options.settings))
                  : known.back().game;
  std::vector<Asking> askings = askings_of(*game);
  if (askings.empty() && game->start)
    askings.push_back({make(game->objective ? Op::value : Op::wins, {}), game->start});
  Findings tried = known;
  for (const Asking& asking : askings) {
    const auto is_answer = [&](const Finding& each) {
      return each.is_usable() && would_answer(each.aim, asking, *game);
    };
    if (std::ranges::any_of(known, is_answer)) continue;
    std::optional<Finding> best;
    const std::vector<Aim> aims = aims_for(asking, *game, budget);
    const auto in_time = [&](double share) {
      AnalysisOptions own = options;
      own.seconds = (deadline - budget.seconds_spent()) * share;
      return own;
    };
    if (would_answer({Subject::losing}, asking, *game))
      best = find_by_items(*game, budget, in_time(kShareBeforeOthers));
    for (std::size_t index = 0; index < aims.size() && !(best && best->formula); ++index) {
      const auto has_failed = [&](const Finding& each) {
        return each.aim.is_like(aims[index]) && !each.formula;
      };
      if (std::ranges::any_of(tried, has_failed) ||
          (options.thoroughness == Thoroughness::quick && !may_be_proved(*game, aims[index])))
        continue;
      const Finding& found =
          tried.emplace_back(search_for(game, aims[index], budget, in_time(1),
                                        index + 1 == aims.size() ? 1 : kShareBeforeOthers));
      if (!best || found.formula) best = found;
    }
    if (!best) continue;
    game = best->game;
    known.push_back(std::move(*best));
  }
  if (known.empty())
    known.push_back(
        {.evidence =
             "no formula was looked for, since the output asks nothing that one could answer"});
  const bool was_cut_short = std::ranges::any_of(tried, &Finding::was_cut_short);
  for (Finding& each : known) {
    each.game = game;
    each.was_cut_short = was_cut_short;
  }
  return known;
}

}  // namespace referee::patterns
