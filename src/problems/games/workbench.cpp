#include "problems/games/workbench.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "patterns/answers/move_finder.hpp"
#include "problems/games/finding_cache.hpp"
#include "rules/printer.hpp"

namespace referee::problems {
namespace {

using patterns::Thoroughness;
using patterns::Trust;
using rules::Outcome;

// Search gets about half a second before a formula is looked for, over all cases together. It gets
// far less for numbers that no table could reach.
constexpr std::uint64_t kStepsBeforeAnalysis = 100'000'000;
constexpr std::uint64_t kStepsForHugeCase = 2'000'000;
constexpr std::uint64_t kStepsBeforePlanning = 100'000;
// Compiled tables get longer, since they are likelier to finish, and longer still before a guess.
constexpr double kSecondsForTables = 3;
constexpr double kShareBeforeGuess = 0.35;
// An exact answer that comes cheaply is better than a guess.
constexpr std::uint64_t kStepsBesideGuess = 200'000;
constexpr std::uint64_t kStepsBesideAllGuesses = 40'000'000;
constexpr std::uint64_t kStepsForMove = 100'000'000;
constexpr Int128 kHuge = 20'000'000;
constexpr double kSecondsForFormula = 19;
constexpr double kShareForPattern = 0.7;

}  // namespace

Workbench::Workbench(std::shared_ptr<const rules::Game> game, SolverOptions options)
    : game_(std::move(game)),
      options_(std::move(options)),
      budget_(options_.limits, options_.progress),
      engine_(*game_, budget_, {.warn = options_.warn}),
      accelerator_(engine_, budget_, {.compiles = options_.compiles}),
      report_(engine_, budget_) {
  if (options_.formulas == SolverOptions::Formulas::none) looked_ = Thoroughness::full;
}

void Workbench::take_case(const format::Case& asked) {
  budget_.restart_clock();
  asked_ = &asked;
  engine_.bind(asked);
}

patterns::Findings Workbench::analyse(const search::Settings& settings,
                                      const std::optional<patterns::Claim>& claim,
                                      patterns::Obligations obligations) {
  const patterns::AnalysisOptions options{.settings = settings,
                                          .seconds = budget_.limits().seconds * kShareForPattern,
                                          .obligations = obligations};
  return claim ? patterns::Findings{remembered_claim(*game_, *claim, budget_, options)}
               : remembered_patterns(*game_, budget_, options);
}

patterns::Finding Workbench::generalise(const search::Settings& settings,
                                        const patterns::Sweep& sweep) {
  return generalised(
      *game_, sweep, budget_,
      {.settings = settings, .seconds = budget_.limits().seconds * kShareForPattern});
}

std::optional<Workbench::PeriodSearch> Workbench::find_period() {
  search::HeapSequence* sequence = engine_.heap_sequence();
  if (sequence == nullptr) return std::nullopt;
  try {
    const std::optional<search::Period> found = sequence->find_period();
    if (!found) return std::nullopt;
    return PeriodSearch{found, sequence->computed()};
  } catch (const rules::OutOfBudget&) {
    return PeriodSearch{std::nullopt, sequence->computed()};
  }
}

void Workbench::look_for_formula(Thoroughness thoroughness) {
  looked_ = thoroughness;
  const double left = budget_.limits().seconds - budget_.seconds_spent();
  const double seconds =
      std::min(kSecondsForFormula,
               thoroughness == Thoroughness::quick ? budget_.limits().seconds / 2 : 0.85 * left);
  patterns::Findings findings = remembered_patterns(
      *game_, budget_, {.seconds = seconds, .thoroughness = thoroughness}, options_.claim.get());
  formula_.reset();
  if (std::ranges::any_of(findings, &patterns::Finding::is_usable))
    formula_.emplace(std::move(findings), engine_, budget_);
}

bool Workbench::has_huge_number() const {
  return std::ranges::any_of(asked_->values, [&](const format::Value& value) {
    const bool may_be_state =
        std::holds_alternative<Int128>(value) || (game_->is_plain() && game_->has_sums());
    return may_be_state && hull_of(value).high > kHuge;
  });
}

template <class Search>
auto Workbench::search_briefly(const Search& search, std::uint64_t steps, double seconds)
    -> std::optional<decltype(search())> {
  try {
    const rules::Budget::Ration ration(
        budget_, steps, std::min(seconds, budget_.limits().seconds * kShareBeforeGuess));
    return search();
  } catch (const text::LimitError&) {
    return std::nullopt;
  }
}

/// Nothing once search has had its turn, and as much has been looked for as the options allow.
template <class Search>
auto Workbench::search_or_analyse(const Search& search) -> std::optional<decltype(search())> {
  const Thoroughness wanted = may_guess() ? Thoroughness::full : Thoroughness::quick;
  if (looked_ >= wanted) return std::nullopt;
  const auto by_tables = [&](double seconds) {
    const double start = budget_.seconds_spent();
    auto searched = seconds > seconds_of_tables_
                        ? search_briefly(search, UINT64_MAX, seconds - seconds_of_tables_)
                        : std::nullopt;
    seconds_of_tables_ += budget_.seconds_spent() - start;
    return searched;
  };
  const std::uint64_t left =
      kStepsBeforeAnalysis - std::min(kStepsBeforeAnalysis, budget_.steps_spent());
  if (!looked_) {
    // Very many small cases are also worth a formula.
    if (auto searched = search_briefly(search, std::min(left, kStepsBeforePlanning)))
      return searched;
    const bool is_promising = accelerator_.is_promising();
    if (auto searched =
            is_promising
                ? by_tables(kSecondsForTables)
                : search_briefly(search,
                                 has_huge_number() ? std::min(left, kStepsForHugeCase) : left))
      return searched;
    look_for_formula(is_promising ? Thoroughness::quick : wanted);
  }
  const auto is_proved = [](const patterns::Finding& each) { return each.proof.has_value(); };
  if (looked_ >= wanted || (formula_ && std::ranges::all_of(formula_->findings(), is_proved)))
    return std::nullopt;
  if (auto searched = by_tables(kShareBeforeGuess * budget_.limits().seconds)) return searched;
  look_for_formula(wanted);
  return std::nullopt;
}

void Workbench::warn_of_guess() {
  if (std::exchange(has_warned_of_guess_, true) || !options_.warn) return;
  std::vector<std::string> formulas;
  for (const patterns::Finding& each : formula_->findings()) {
    if (each.is_usable()) formulas.push_back(to_text(each.formula, *each.game));
  }
  options_.warn(
      fmt::format("warning: case {} and perhaps later ones are answered by a formula that is "
                  "unproved for them, only checked: {}",
                  asked_->number, fmt::join(formulas, "; ")));
}

/// `from_formula` takes a Trust and gives an optional.
template <class Search, class ByFormula>
auto Workbench::settle(const Search& search, const ByFormula& from_formula) -> decltype(search()) {
  last_trust_.reset();
  if (auto searched = search_or_analyse(search)) return std::move(*searched);
  if (auto proved = formula_ ? from_formula(Trust::proved) : std::nullopt)
    return last_trust_ = Trust::proved, std::move(*proved);
  if (formula_ && may_guess()) {
    const std::uint64_t before = budget_.steps_spent();
    auto searched = steps_beside_guess_ < kStepsBesideAllGuesses
                        ? search_briefly(search, kStepsBesideGuess)
                        : std::nullopt;
    steps_beside_guess_ += budget_.steps_spent() - before;
    if (searched) return std::move(*searched);
    if (auto guessed = from_formula(Trust::checked)) {
      warn_of_guess();
      last_trust_ = Trust::checked;
      return std::move(*guessed);
    }
  }
  try {
    return search();
  } catch (const rules::OutOfBudget& error) {
    if (options_.formulas != SolverOptions::Formulas::proved) throw;
    throw rules::OutOfBudget(
        std::string(error.what()) +
        (formula_ ? "; --unproved would use a formula that is not proved for this case"
                  : "; --unproved would look for a formula, which may be wrong"));
  }
}

std::string Workbench::output() {
  const auto search = [&] {
    // Where formulas answer only some of the questions, search need not.
    auto lines =
        formula_ ? formula_->output(*asked_, Trust::proved, /*may_search=*/true) : std::nullopt;
    return lines ? std::move(*lines) : report_.lines(*asked_);
  };
  return settle(search, [&](Trust trust) {
    return formula_->output(*asked_, trust, /*may_search=*/trust == Trust::checked);
  });
}

Workbench::Standing Workbench::solve_opening() {
  return settle([&] { return Standing{engine_.outcome(engine_.opening())}; },
                [&](Trust trust) {
                  const auto answer = formula_->at_opening(*asked_, trust);
                  return answer ? std::optional(Standing{answer->outcome, answer}) : std::nullopt;
                });
}

std::optional<patterns::FormulaSolver::Answer> Workbench::by_formula(
    const search::Position& position, Trust trust) {
  if (!formula_) return std::nullopt;
  return formula_->at(*asked_, patterns::parts_of(position.parts, engine_), position.mover, trust);
}

Workbench::Standing Workbench::solve(const search::Position& position) {
  return settle([&] { return Standing{engine_.outcome(position)}; },
                [&](Trust trust) {
                  const auto answer = by_formula(position, trust);
                  return answer ? std::optional(Standing{answer->outcome, answer}) : std::nullopt;
                });
}

std::optional<Int128> Workbench::grundy_value(const search::Position& position) {
  using Found = std::optional<Int128>;
  return settle([&] { return Found(engine_.grundy_value(position.parts)); },
                [&](Trust trust) {
                  const auto answer = by_formula(position, trust);
                  return answer && answer->grundy ? std::make_optional(answer->grundy)
                                                  : std::nullopt;
                });
}

Int128 Workbench::value(const search::Position& position) {
  return settle([&] { return engine_.value(position); },
                [&](Trust trust) {
                  const auto answer = by_formula(position, trust);
                  return answer ? answer->value : std::nullopt;
                });
}

std::optional<search::Move> Workbench::move_by_formula(const search::Position& position,
                                                       Trust trust) {
  if (!formula_ || engine_.ending(position) != nullptr) return std::nullopt;
  return within(kStepsForMove, [&] {
    const auto answer = by_formula(position, trust);
    if (!answer || answer->outcome != Outcome::loss || game_->objective)
      return patterns::move_by_formula(*formula_, engine_, *asked_, position, trust, budget_);
    std::optional<search::Move> any;
    engine_.for_each_move(position, [&](const search::Move& move) { return any = move, false; });
    return any;
  });
}

std::optional<search::Move> Workbench::move_by_period(const search::Position& position) {
  constexpr Int128 kLargestListed = 10'000;
  const std::optional<search::Period> period = engine_.report().period;
  if (!period || position.parts.size() == 0 ||
      std::ranges::max(position.parts.values) <= kLargestListed)
    return std::nullopt;
  return within(kStepsForMove, [&] {
    return engine_.outcome(position) == Outcome::win
               ? patterns::move_by_period(engine_, *asked_, position, *period, budget_)
               : std::nullopt;
  });
}

std::optional<search::Move> Workbench::best_move(const search::Position& position) {
  if (auto move = move_by_period(position)) return move;
  using Found = std::optional<search::Move>;
  return settle([&] { return engine_.best_move(position); },
                [&](Trust trust) {
                  const Found move = move_by_formula(position, trust);
                  return move ? std::optional<Found>(move) : std::nullopt;
                });
}

}  // namespace referee::problems
