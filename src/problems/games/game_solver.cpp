#include "problems/games/game_solver.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "patterns/analysis.hpp"
#include "patterns/formula_solver.hpp"
#include "problems/explanations/game.hpp"
#include "rules/printer.hpp"
#include "search/engine.hpp"

namespace referee::problems {
namespace {

using format::Case;
using rules::Outcome;

// The outcome can be known long before a Grundy value or a move is, so the witness gives them up
// rather than the answer. The allowance grows with the work that the answers took.
constexpr std::uint64_t kStepsForWitness = 20'000'000;

// Looking for a formula takes a fraction of a second, so search gets about a second first, over all
// cases together. It gets far less for numbers that no table could reach.
constexpr std::uint64_t kStepsBeforeAnalysis = 150'000'000;
constexpr std::uint64_t kStepsForHugeCase = 2'000'000;
constexpr Int128 kHuge = 20'000'000;
constexpr double kSecondsForAnalysis = 10;

// For a test's opening or formula, whose work is little more than that of reading the case.
constexpr std::uint64_t kStepsWithoutSearch = 200'000'000;

bool has_huge_number(const Case& asked, const search::Position& opening) {
  const auto is_huge_input = [](const format::Value& value) {
    return std::holds_alternative<Int128>(value) && std::get<Int128>(value) > kHuge;
  };
  return std::ranges::any_of(opening.parts.values, [](Int128 value) { return value > kHuge; }) ||
         std::ranges::any_of(asked.values, is_huge_input);
}

class GameSolver : public Solver {
 public:
  GameSolver(const rules::Game& game, const SolverOptions& options)
      : options_(options),
        budget_(options.limits, options.progress),
        engine_(game, budget_, {.warn = options.warn}),
        has_analysed_(options.formulas == SolverOptions::Formulas::none) {}

  std::string_view answer(const Case& asked) override {
    budget_.restart_clock();
    return line_ = line_for(outcome_of(asked, opening_of(asked)), asked);
  }

  Explanation explain(const Case& asked) override {
    budget_.restart_clock();
    SolvedGame solved{asked, opening_of(asked)};
    solved.outcome = outcome_of(asked, solved.opening);
    if (by_formula_) {
      solved.formula = &*formula_;
      solved.is_guess = !by_formula_->is_proved;
    }
    // Where a formula stood in for search, more search is unlikely to get anywhere.
    const std::uint64_t steps = by_formula_ ? kStepsForWitness : witness_allowance();
    const std::uint64_t steps_before = budget_.steps_spent();
    Explanation explanation{line_for(solved.outcome, asked),
                            explain_game(solved, engine_, budget_, steps)};
    witness_steps_ += budget_.steps_spent() - steps_before;
    // The explanation may have run out of time, which a witness should not pay for.
    budget_.restart_clock();
    return explanation;
  }

  std::optional<std::string_view> answer_within(const Case& asked, std::uint64_t& steps) override {
    const std::optional<search::Position> opening = quick_opening(asked);
    if (!opening) return std::nullopt;
    const auto search = [&] { return std::optional(engine_.outcome(*opening)); };
    std::optional<Outcome> outcome;
    if (!has_analysed_) {
      outcome = spending(steps, kStepsForHugeCase, search);
      if (!outcome) analyse();
    }
    if (const auto proved = proved_answer(asked, *opening)) outcome = proved->outcome;
    if (!outcome) outcome = spending(steps, steps, search);
    if (!outcome) return std::nullopt;
    return engine_.game().answer_for(*outcome);
  }

  std::optional<Int128> grundy_within(const Case& asked, std::uint64_t& steps) override {
    const std::optional<search::Position> opening = quick_opening(asked);
    if (!opening) return std::nullopt;
    if (const auto proved = proved_answer(asked, *opening)) {
      if (proved->grundy) return proved->grundy;
    }
    return spending(steps, steps, [&] { return engine_.grundy_value(opening->parts); });
  }

  Json witness(const Case& asked) override {
    const search::Position opening = opening_of(asked);
    const Outcome outcome = outcome_of(asked, opening);
    Json witness{
        {"winner",
         outcome == Outcome::draw ? Json() : Json(outcome == Outcome::win ? "first" : "second")},
        {"outcome", name_of(outcome)},
        {"method", !by_formula_             ? "search"
                   : by_formula_->is_proved ? "proved"
                                            : "checked"},
        {"grundy", nullptr},
        {"move", nullptr}};
    if (by_formula_) {
      const patterns::Finding& finding = formula_->finding();
      witness["formula"] = to_text(finding.formula->expression, *finding.game);
      if (by_formula_->grundy && fits_int64(*by_formula_->grundy))
        witness["grundy"] = nearest_int64(*by_formula_->grundy);
    }
    if (const auto value = if_affordable([&] { return engine_.grundy_value(opening.parts); }))
      witness["grundy"] = *value;

    std::optional<search::Move> move;
    if (options_.with_length) {
      const search::PerfectPlay play = engine_.perfect_play(opening);
      witness["length"] = play.length ? Json(*play.length) : Json();
      move = play.move;
    } else if (outcome != Outcome::loss) {
      move = if_affordable([&] { return engine_.best_move(opening); });
    }
    if (move) {
      witness["move"] = {
          {"from", search::to_text(search::position_of(opening.parts.part(move->part)).parts)},
          {"to", search::to_text(move->result)}};
    }
    return witness;
  }

 private:
  std::string line_for(Outcome outcome, const Case& asked) const {
    return rules::with_case_number(engine_.game().answer_for(outcome), asked.number);
  }

  std::uint64_t witness_allowance() const {
    return kStepsForWitness + 2 * (budget_.steps_spent() - witness_steps_);
  }

  search::Position opening_of(const Case& asked) {
    engine_.bind(asked);
    return engine_.opening();
  }

  std::optional<search::Position> quick_opening(const Case& asked) {
    budget_.restart_clock();
    return within(kStepsWithoutSearch, [&] { return std::optional(opening_of(asked)); });
  }

  std::optional<patterns::FormulaSolver::Answer> proved_answer(const Case& asked,
                                                               const search::Position& opening) {
    if (!formula_) return std::nullopt;
    return within(kStepsWithoutSearch,
                  [&] { return formula_->answer(asked, opening.parts, /*unproved=*/false); });
  }

  /// What the work gives within `most` of the steps, or nothing.
  template <class Work>
  auto spending(std::uint64_t& steps, std::uint64_t most, const Work& work) -> decltype(work()) {
    budget_.restart_clock();
    const std::uint64_t steps_before = budget_.steps_spent();
    const auto result = within(std::min(steps, most), work);
    steps -= std::min(steps, budget_.steps_spent() - steps_before);
    return result;
  }

  template <class Work>
  auto within(std::uint64_t steps, const Work& work) -> decltype(work()) {
    try {
      return budget_.attempt(steps, work);
    } catch (const text::LimitError&) {
      return std::nullopt;
    }
  }

  std::optional<Outcome> search_briefly(const search::Position& opening, std::uint64_t steps) {
    try {
      const rules::Budget::Ration ration(budget_, steps, budget_.limits().seconds / 4);
      return engine_.outcome(opening);
    } catch (const text::LimitError&) {
      return std::nullopt;
    }
  }

  void analyse() {
    has_analysed_ = true;
    patterns::Finding finding = patterns::find_pattern(
        engine_.game(), budget_,
        {.seconds = std::min(kSecondsForAnalysis, budget_.limits().seconds / 2),
         .may_search_whole_domain = false});
    if (finding.formula) formula_.emplace(std::move(finding), budget_);
  }

  Outcome outcome_of(const Case& asked, const search::Position& opening) {
    by_formula_.reset();
    if (!has_analysed_) {
      const std::uint64_t left =
          kStepsBeforeAnalysis - std::min(kStepsBeforeAnalysis, budget_.steps_spent());
      const std::uint64_t steps =
          has_huge_number(asked, opening) ? kStepsForHugeCase : std::max(left, kStepsForHugeCase);
      if (const auto searched = search_briefly(opening, steps)) return *searched;
      analyse();
    }
    if (formula_)
      by_formula_ = formula_->answer(asked, opening.parts,
                                     options_.formulas == SolverOptions::Formulas::checked);
    if (!by_formula_) return search_fully(opening);
    if (by_formula_->is_proved) return by_formula_->outcome;

    // An exact answer that comes cheaply is better than a guess.
    if (const auto searched = search_briefly(opening, kStepsForHugeCase / 10)) {
      by_formula_.reset();
      return *searched;
    }
    if (!std::exchange(has_warned_, true) && options_.warn) {
      const patterns::Finding& finding = formula_->finding();
      options_.warn(
          fmt::format("warning: case {} and perhaps later ones are answered by a formula that is "
                      "unproved for them, only checked: {}",
                      asked.number, to_text(finding.formula->expression, *finding.game)));
    }
    return by_formula_->outcome;
  }

  Outcome search_fully(const search::Position& opening) {
    try {
      return engine_.outcome(opening);
    } catch (const rules::OutOfBudget& error) {
      if (!formula_ || options_.formulas == SolverOptions::Formulas::checked) throw;
      throw rules::OutOfBudget(std::string(error.what()) +
                               "; --unproved would use a formula that is not proved for this case");
    }
  }

  template <class Work>
  auto if_affordable(const Work& work) -> decltype(work()) {
    const std::uint64_t steps_before = budget_.steps_spent();
    const auto result = within(witness_allowance(), work);
    witness_steps_ += budget_.steps_spent() - steps_before;
    return result;
  }

  SolverOptions options_;
  rules::Budget budget_;
  search::Engine engine_;
  bool has_analysed_;
  std::optional<patterns::FormulaSolver> formula_;
  std::optional<patterns::FormulaSolver::Answer> by_formula_;  // for the last case
  bool has_warned_ = false;
  std::uint64_t witness_steps_ = 0;
  std::string line_;
};

}  // namespace

std::unique_ptr<Solver> game_solver(const rules::Game& game, const SolverOptions& options) {
  return std::make_unique<GameSolver>(game, options);
}

}  // namespace referee::problems
