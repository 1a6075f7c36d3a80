#include "reports/overview.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <utility>

#include "reports/finding_report.hpp"
#include "reports/small_cases_report.hpp"
#include "reports/survey_map.hpp"

namespace referee::reports {
namespace {

using problems::Json;
using search::Survey;

// Along each axis, by the number of axes.
constexpr std::array<std::size_t, 6> kUsualSizes{1, 60, 24, 8, 5, 2};
constexpr std::size_t kFewRuns = 8;
constexpr std::size_t kMostRunsShown = 24;
constexpr std::size_t kSizeForRuns = 6000;
constexpr std::uint64_t kStepsForRuns = 30'000'000;
constexpr std::size_t kUsualSmallCases = 120;
constexpr std::size_t kSmallCasesBesideTable = 24;
constexpr const char* kNoGrundyValues =
    "this game has no Grundy values: they need impartial, normal play that ends";

Json table_json(const Survey& survey) {
  Json table{{"axes", Json::array()},
             {"constants", Json::object()},
             {"outcomes", Json::array()},
             {"grundy", Json::array()}};
  for (const Survey::Axis& axis : survey.axes()) {
    table["axes"].push_back(
        {{"name", axis.name}, {"first", fmt::to_string(axis.first)}, {"size", axis.size}});
  }
  for (const Survey::Constant& constant : survey.constants())
    table["constants"][constant.name] = constant.value;
  for (const auto& [outcome, grundy] : survey.cells()) {
    table["outcomes"].push_back(outcome ? Json(name_of(*outcome)) : Json());
    table["grundy"].push_back(grundy ? Json(*grundy) : Json());
  }
  return table;
}

bool has_grundy_values(const Survey& survey) {
  return std::ranges::any_of(survey.cells(),
                             [](const Survey::Cell& cell) { return cell.grundy.has_value(); });
}

}  // namespace

problems::Workbench bench_for_overview(const problems::Problem& problem,
                                       problems::SolverOptions options) {
  options.formulas = problems::SolverOptions::Formulas::none;
  return {problem.game(), std::move(options)};
}

Overview::Overview(problems::Workbench& bench, const problems::Problem& problem, Wishes wishes)
    : bench_(bench), problem_(problem), wishes_(std::move(wishes)) {
  const rules::Game& game = bench.game();
  // A table of numbers shows the openings of plain games, and says nothing of any other output.
  const bool has_table = game.is_plain();
  const auto is_number_read = [&](const auto& setting) {
    const auto& fields = problem.format().fields;
    const auto field = std::ranges::find(fields, setting.first, &format::Field::name);
    return field != fields.end() && field->is_integer();
  };
  if (!has_table || (!wishes_.claimed && !game.outputs.empty() &&
                     std::ranges::all_of(wishes_.settings, is_number_read)))
    cases_ = small_cases(has_table);
  if (has_table) survey_.emplace(bench.engine(), bench.budget(), wishes_.settings);
}

problems::SmallCases Overview::small_cases(bool has_table) {
  using Grouping = problems::SmallCases::Grouping;
  const Grouping grouping = has_table || wishes_.values == Values::usual ? Grouping::output
                            : wishes_.values == Values::grundy           ? Grouping::grundy
                                                                         : Grouping::outcome;
  if (grouping != Grouping::output && !bench_.game().start)
    throw text::InputError(
        "these rules have no opening whose outcome or Grundy value could be shown");
  const std::size_t count =
      has_table ? kSmallCasesBesideTable : wishes_.size.value_or(kUsualSmallCases);
  problems::SmallCases cases =
      solve_small_cases(bench_, problem_.format(), wishes_.settings, count, grouping);
  if (grouping == Grouping::grundy && cases.solved == 0) throw text::InputError(kNoGrundyValues);
  return cases;
}

SurveyStyle Overview::fill(bool may_lengthen_runs) {
  Survey& survey = *survey_;
  const bool only_grundy = wishes_.values == Values::grundy;
  const std::size_t axes = survey.axes().size();
  const std::size_t usual = kUsualSizes[std::min(axes, kUsualSizes.size() - 1)];
  survey.fill(wishes_.size.value_or(usual), wishes_.values != Values::outcomes);
  const bool has_grundy = has_grundy_values(survey);
  if (only_grundy && !has_grundy) throw text::InputError(kNoGrundyValues);
  const bool needs_grundy = maps_grundy_values();
  if (axes != 1) return {.grundy = needs_grundy};
  if (needs_grundy || count_runs(survey) > (wishes_.size ? kMostRunsShown : kFewRuns) ||
      survey.cells().size() < usual) {
    return {.outcomes = !only_grundy, .grundy = has_grundy};
  }
  // Long runs show their pattern only over a longer stretch.
  for (std::size_t size = kSizeForRuns; may_lengthen_runs && !wishes_.size && size >= usual;
       size /= 10) {
    const bool filled =
        bench_.budget().attempt(kStepsForRuns, [&] { return survey.fill(size, false), true; });
    if (filled && count_runs(survey) <= kMostRunsShown) break;
  }
  return {.as_runs = true};
}

bool Overview::maps_grundy_values() const {
  return has_grundy_values(*survey_) &&
         (wishes_.values == Values::grundy ||
          (wishes_.claimed ? wishes_.claimed == patterns::Subject::grundy
                           : bench_.game().has_sums()));
}

std::string Overview::text() {
  const std::string table = survey_ ? survey_text(*survey_, fill(true)) : "";
  return (cases_ ? small_cases_text(*cases_, wishes_.size && !survey_) : "") + table;
}

Json Overview::filled_json() const {
  Json report{{"table", survey_ ? table_json(*survey_) : Json()}};
  if (cases_) report["smallest_cases"] = small_cases_json(*cases_);
  return report;
}

Json Overview::json() {
  if (survey_) fill(false);
  return filled_json();
}

Json Overview::map_json() {
  if (!survey_) return filled_json();
  fill(false);
  const bool of_grundy = maps_grundy_values();
  const bool is_line = survey_->axes().size() == 1;
  if (is_line) enlarge_for_map(*survey_, of_grundy, bench_.budget());
  Json report = filled_json();
  report["table"]["shows_grundy"] = of_grundy;
  if (is_line) report["table"]["columns"] = wrapping_of(*survey_, of_grundy).columns;
  return report;
}

figures::Figure Overview::figure(const patterns::Finding* finding) {
  figures::Figure figure{.title = problem_.info().title};
  if (finding != nullptr) figure.words = finding_caption(*finding);
  if (!survey_) {
    figure.panels = {small_cases_panel(*cases_)};
    return figure;
  }
  // The search for a pattern may have used up the time.
  bench_.budget().restart_clock();
  if (survey_->cells().empty()) fill(true);
  const bool of_grundy = maps_grundy_values();
  if (!wishes_.size) enlarge_for_map(*survey_, of_grundy, bench_.budget());
  if (!survey_->constants().empty())
    figure.words.insert(figure.words.begin(), constants_text(*survey_) + ".");
  figure.panels = {survey_map(*survey_, of_grundy)};
  return figure;
}

}  // namespace referee::reports
