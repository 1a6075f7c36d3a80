#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/finding_report.hpp"
#include "cli/small_cases_report.hpp"
#include "cli/survey_map.hpp"
#include "cli/survey_text.hpp"
#include "cli/sweep_report.hpp"
#include "cli/terminal.hpp"
#include "problems/games/table_report.hpp"
#include "problems/samples.hpp"
#include "problems/solve_run.hpp"

namespace referee::cli {
namespace {

using patterns::Obligations;
using problems::Json;
using problems::Workbench;
using search::Survey;

// Along each axis, by the number of axes.
constexpr std::array<std::size_t, 6> kUsualSizes{1, 60, 24, 8, 5, 2};
constexpr std::size_t kFewRuns = 8;
constexpr std::size_t kMostRunsShown = 24;
constexpr std::size_t kSizeForRuns = 6000;
constexpr std::uint64_t kStepsForRuns = 30'000'000;
// Unless --max-time says otherwise, a whole analysis ends within 30 seconds.
constexpr double kSecondsForAnalysis = 27;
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
  return {{"table", table}};
}

bool has_grundy_values(const Survey& survey) {
  return std::ranges::any_of(survey.cells(),
                             [](const Survey::Cell& cell) { return cell.grundy.has_value(); });
}

std::vector<std::string> map_words(const Survey& survey, const patterns::Finding& finding) {
  std::vector<std::string> words = finding_caption(finding);
  if (!survey.constants().empty()) words.insert(words.begin(), constants_text(survey) + ".");
  return words;
}

class AnalyzeCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "analyze",
        "Show a game's table or its smallest cases, find its pattern and prove it",
        {"referee analyze wythoff --svg wythoff.svg", "referee analyze stick-game --set p=1,3,4",
         "referee analyze -e 'state n; move n - k for k in 1..3' --claim 'n % 4 == 0'"}};
    game_.declare(usage, "GAME");
    usage.add(
        {{"--set", &settings_, "Fix a value that is read, or a state variable; k=2..5 tries each",
          "NAME=VALUE"},
         {"--size", &size_, "How many values to show along each axis, or how many small cases",
          "N"},
         {"--grundy", &only_grundy_, "Show Grundy values only"},
         {"--outcomes", &only_outcomes_, "Show outcomes only"},
         {"--smt2", &smt2_, "Write the proof's obligations for another solver to check", "FILE"},
         {"--mona", &mona_, "Write a proof by automata for MONA to check", "FILE"},
         {"--svg", &svg_, "Draw the table as a map", "FILE"},
         {"--json", &json_, "Print the table, and then the findings, as JSON objects"}});
    claim_.declare(usage);
    limits_.declare(usage);
    return usage;
  }

  ExitCode run(text::Output& output) override {
    if (only_grundy_ && only_outcomes_)
      throw text::InputError("give --grundy or --outcomes, not both");
    const std::optional<patterns::Claim> claim = claim_.parse();
    const std::optional<SweptValues> swept = take_sweep(settings_);
    if (swept && (smt2_ || mona_ || svg_))
      throw text::InputError("--smt2, --mona and --svg take one value of each --set, not a range");
    if (smt2_ && mona_)
      throw text::InputError("a proof has one form: give --smt2 or --mona, not both");
    const auto form = smt2_ ? Obligations::smt2 : mona_ ? Obligations::mona : Obligations::none;
    const auto problem = game_.load();
    const auto game = rules_of(*problem);
    std::optional<OutputFile> obligations;
    std::optional<OutputFile> picture;
    if (smt2_ || mona_) obligations.emplace(smt2_ ? *smt2_ : *mona_, *problem);
    if (svg_) picture.emplace(*svg_, *problem);
    problems::SolverOptions options = limits_.parse(output);
    if (!limits_.has_time()) options.limits.seconds = kSecondsForAnalysis;
    const search::Settings settings = parse_settings(settings_);
    try_samples(*problem, options);

    options.formulas = problems::SolverOptions::Formulas::none;
    Workbench bench(game, options);
    if (swept)
      return report_sweep(bench, problem->info().name, {*swept, settings, claim, json_}, output);

    // A table of numbers shows the openings of plain games, and says nothing of any other output.
    const bool has_table = game->is_plain();
    std::optional<problems::SmallCases> cases;
    const auto is_number_read = [&](const auto& setting) {
      const auto& fields = problem->format().fields;
      const auto field = std::ranges::find(fields, setting.first, &format::Field::name);
      return field != fields.end() && field->is_integer();
    };
    if (!claim &&
        (!has_table || (!game->outputs.empty() && std::ranges::all_of(settings, is_number_read))))
      cases = small_cases(bench, *problem, settings, has_table);
    std::optional<Survey> survey;
    if (has_table) survey.emplace(bench.engine(), bench.budget(), settings);
    if (!claim) output.write(first_report(survey, cases, bench));

    Json findings{{"game", problem->info().name}};
    if (!claim) {
      const search::TableReport table = problems::table_at_limits(*game, bench.budget());
      findings["search"] = problems::table_json(table, *game);
      if (!json_) output.write(problems::table_text(table, *game));
    }
    output.flush();
    const patterns::Findings all = bench.analyse(settings, claim, form);
    const patterns::Finding& finding = all.front();
    if (!claim && survey && survey->is_over_state())
      output.write(report_period(bench, *survey, findings));
    add_findings(all, findings);
    if (json_) output.write_line(problems::json_line(findings));
    for (const patterns::Finding& each : all) output.write(json_ ? "" : finding_text(each));
    output.flush();
    if (obligations) write_obligations(finding, form, *obligations);
    if (picture) {
      figures::Figure figure = survey ? map_figure(*survey, finding, bench)
                                      : figures::Figure{.panels = {small_cases_panel(*cases)}};
      figure.title = problem->info().title;
      picture->write(figures::to_svg(figure));
    }
    return finding.status == patterns::Status::refuted ? kUserIsWrong : kDone;
  }

 private:
  [[nodiscard]] bool claims_grundy() const {
    const std::optional<patterns::Claim> claim = claim_.parse();
    return claim && claim->subject == patterns::Subject::grundy;
  }

  problems::SmallCases small_cases(Workbench& bench, const problems::Problem& problem,
                                   const search::Settings& settings, bool has_table) const {
    using Grouping = problems::SmallCases::Grouping;
    const Grouping grouping = has_table        ? Grouping::output
                              : only_grundy_   ? Grouping::grundy
                              : only_outcomes_ ? Grouping::outcome
                                               : Grouping::output;
    if (grouping != Grouping::output && !bench.game().start)
      throw text::InputError(
          "these rules have no opening whose outcome or Grundy value could be shown");
    const std::size_t count = has_table ? kSmallCasesBesideTable
                              : size_   ? parse_count(*size_, "--size")
                                        : kUsualSmallCases;
    problems::SmallCases cases =
        solve_small_cases(bench, problem.format(), settings, count, grouping);
    if (grouping == Grouping::grundy && cases.solved == 0) throw text::InputError(kNoGrundyValues);
    return cases;
  }

  std::string first_report(std::optional<Survey>& survey,
                           const std::optional<problems::SmallCases>& cases,
                           Workbench& bench) const {
    const SurveyStyle style = survey ? fill(*survey, bench.game(), bench.budget()) : SurveyStyle();
    if (!json_)
      return (cases ? small_cases_text(*cases, size_ && !survey) : "") +
             (survey ? survey_text(*survey, style) : "");
    Json report = survey ? table_json(*survey) : Json{{"table", nullptr}};
    if (cases) report["smallest_cases"] = small_cases_json(*cases);
    return problems::json_line(report) + '\n';
  }

  figures::Figure map_figure(Survey& survey, const patterns::Finding& finding,
                             Workbench& bench) const {
    // The search for a pattern may have used up the time.
    bench.budget().restart_clock();
    if (survey.cells().empty()) fill(survey, bench.game(), bench.budget());
    const bool of_grundy =
        has_grundy_values(survey) &&
        (only_grundy_ || claims_grundy() || (bench.game().has_sums() && !claim_.parse()));
    if (!size_) enlarge_for_map(survey, of_grundy, bench.budget());
    return {.words = map_words(survey, finding), .panels = {survey_map(survey, of_grundy)}};
  }

  SurveyStyle fill(Survey& survey, const rules::Game& game, rules::Budget& budget) const {
    const std::size_t axes = survey.axes().size();
    const std::size_t usual = kUsualSizes[std::min(axes, kUsualSizes.size() - 1)];
    survey.fill(size_ ? parse_count(*size_, "--size") : usual, !only_outcomes_);
    const bool has_grundy = has_grundy_values(survey);
    if (only_grundy_ && !has_grundy) throw text::InputError(kNoGrundyValues);
    const bool needs_grundy = only_grundy_ || (has_grundy && (game.has_sums() || claims_grundy()));
    if (axes != 1) return {.grundy = needs_grundy};
    if (needs_grundy || count_runs(survey) > (size_ ? kMostRunsShown : kFewRuns) ||
        survey.cells().size() < usual) {
      return {.outcomes = !only_grundy_, .grundy = has_grundy};
    }
    // Long runs show their pattern only over a longer stretch.
    for (std::size_t size = kSizeForRuns; !size_ && !json_ && size >= usual; size /= 10) {
      const bool filled =
          budget.attempt(kStepsForRuns, [&] { return survey.fill(size, false), true; });
      if (filled && count_runs(survey) <= kMostRunsShown) break;
    }
    return {.as_runs = true};
  }

  /// Gives the text for a terminal.
  std::string report_period(Workbench& bench, const Survey& survey, Json& findings) const {
    const std::optional<Workbench::PeriodSearch> found = bench.find_period();
    if (!found) return "";
    if (!found->period) {
      findings["heaps_without_period"] = found->heaps_computed;
      return json_
                 ? ""
                 : fmt::format(
                       "The first {} Grundy values certify no period; --max-time looks further.\n",
                       found->heaps_computed);
    }
    const auto [period, preperiod] = *found->period;
    findings["period"] = period;
    findings["preperiod"] = preperiod;
    return json_ ? ""
                 : fmt::format(
                       "{} Grundy values have period {} from heap size {} on, certified by "
                       "theorem.\n",
                       survey.constants().empty() ? "The" : "With the constants above, the", period,
                       preperiod);
  }

  ProblemArgument game_;
  ClaimArguments claim_;
  LimitArguments limits_;
  std::vector<std::string> settings_;
  std::optional<std::string> size_;
  std::optional<std::string> smt2_;
  std::optional<std::string> mona_;
  std::optional<std::string> svg_;
  bool only_grundy_ = false;
  bool only_outcomes_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> analyze_command() {
  return std::make_unique<AnalyzeCommand>();
}

}  // namespace referee::cli
