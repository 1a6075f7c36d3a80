#include "problems/explanations/reason.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "patterns/answers/move_finder.hpp"
#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"
#include "rules/printer.hpp"

namespace referee::problems {
namespace {

using rules::Outcome;

constexpr std::size_t kMostValuesShown = 4;
constexpr std::uint64_t kLongestPeriodShown = 40;
constexpr std::uint64_t kStepsForReading = 20'000'000;

std::string verdict_text(Workbench& bench, const search::Position& position,
                         const Workbench::Standing& standing) {
  const std::string from = "From " + mentioned(bench.engine(), position.parts);
  const auto& by_formula = standing.by_formula;
  if (bench.game().objective && (!by_formula || by_formula->value))
    return fmt::format("{} the value is {}", from,
                       by_formula ? *by_formula->value : bench.engine().value(position));
  if (standing.outcome == Outcome::draw) return from + " neither player can force a win";
  return fmt::format("{} the {} player {}", from, name_of(position.mover),
                     verb_for(standing.outcome));
}

std::string aims_text(const rules::Game& game) {
  if (!game.objective) return "";
  return fmt::format(" The first player {} {}, and the second wants the opposite.",
                     game.objective->maximizes ? "maximizes" : "minimizes",
                     quotation(to_text(game.objective->written, game)));
}

/// " Here n % 4 is 1.", if the formula compares a few such things.
std::string sides_text(Workbench& bench, const search::Position& position,
                       const patterns::FormulaSolver::Answer& answer) {
  const auto sides = bench.budget().attempt(kStepsForReading, [&] {
    return bench.formula()->sides_at(answer, bench.asked(),
                                     patterns::parts_of(position.parts, bench.engine()));
  });
  if (sides.empty() || sides.size() > kMostValuesShown) return "";
  std::vector<std::string> clauses;
  clauses.reserve(sides.size());
  for (const auto& [side, value] : sides)
    clauses.push_back(
        fmt::format("{} is {}", quotation(to_text(side, *answer.finding->game)), value));
  return fmt::format(" Here {}.", fmt::join(clauses, ", and "));
}

/// The values over one period, if it is short.
std::string repeated_text(Workbench& bench, const search::TableReport& table) {
  const auto [period, preperiod] = *table.period;
  std::vector<std::string> values;
  for (Int128 heap = preperiod; period <= kLongestPeriodShown && values.size() < period; ++heap) {
    const auto worth = glance_at(bench, search::position_of({&heap, 1}), kStepsForReading);
    if (!worth || (table.is_period_of_grundy && !worth->grundy)) return "";
    values.emplace_back(table.is_period_of_grundy ? fmt::to_string(*worth->grundy)
                                                  : name_of(worth->outcome));
  }
  return values.empty() ? "" : fmt::format(": {}", fmt::join(values, ", "));
}

/// Empty unless a heap lies past the first round of a certified period.
std::string period_text(Workbench& bench, const search::Position& position,
                        const search::TableReport& table) {
  if (!table.period || position.parts.size() == 0) return "";
  const auto [period, preperiod] = *table.period;
  const Int128 heap = std::ranges::max(position.parts.values);
  if (heap < preperiod + period) return "";
  return fmt::format(
      "by a period that a theorem certifies. From a heap of {} on, the {} repeat every {}{}. So a "
      "heap of {} is like one of {}",
      preperiod, table.is_period_of_grundy ? "Grundy values" : "outcomes", period,
      repeated_text(bench, table), heap, preperiod + (heap - preperiod) % period);
}

std::string method_text(Workbench& bench, const search::Position& position,
                        const search::TableReport& table) {
  if (table.is_product_race)
    return "by working back from the target. Only the target divided by the number matters, and "
           "the quotients that lose form ranges, each of which follows from those before it";
  if (std::string words = period_text(bench, position, table); !words.empty()) return words;
  if (table.changes.empty()) return "by exact search";
  return fmt::format("by exact search, with {}", fmt::join(table.changes, ", "));
}

}  // namespace

std::string formula_text(const patterns::Finding& finding) {
  return lead_in(finding) + " " + quotation(to_text(finding.formula, *finding.game));
}

std::string reason_text(Workbench& bench, const search::Position& position,
                        const Workbench::Standing& standing) {
  const search::TableReport table = bench.engine().report();
  const std::string verdict = verdict_text(bench, position, standing);
  const std::string aims = aims_text(bench.game());
  if (!standing.by_formula)
    return fmt::format("{}, {}.{}", verdict, method_text(bench, position, table), aims);
  const patterns::FormulaSolver::Answer& answer = *standing.by_formula;
  const std::string formula = fmt::format("{}.{}{}", formula_text(*answer.finding),
                                          sides_text(bench, position, answer), aims);
  if (answer.is_proved) return fmt::format("{}, by a proved formula: {}", verdict, formula);
  return fmt::format(
      "This is a guess. {}, if a formula holds that is only checked on other cases: {}", verdict,
      formula);
}

}  // namespace referee::problems
