#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/sweep_report.hpp"
#include "cli/terminal.hpp"
#include "problems/games/table_report.hpp"
#include "problems/samples.hpp"
#include "problems/solve_run.hpp"
#include "reports/finding_report.hpp"
#include "reports/overview.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

using patterns::Obligations;
using problems::Json;
using problems::Workbench;
using reports::Overview;
using search::Survey;

void write_obligations(const patterns::Finding& finding, patterns::Obligations form,
                       const OutputFile& file) {
  const bool wants_mona = form == patterns::Obligations::mona;
  const std::string& text = wants_mona ? finding.mona : finding.smt2;
  if (!text.empty()) return file.write(text);
  const char* reason = !finding.proof         ? "there are no obligations that a solver could check"
                       : wants_mona           ? "this proof used no automata"
                       : finding.mona.empty() ? "this proof used no solver"
                                              : "this proof is by automata, which --mona writes";
  tell_user(fmt::format("warning: {} was not written: {}", text::printable(file.path()), reason));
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
    const auto game = problem->game();
    std::optional<OutputFile> obligations;
    std::optional<OutputFile> picture;
    if (smt2_ || mona_) obligations.emplace(smt2_ ? *smt2_ : *mona_, *problem);
    if (svg_) picture.emplace(*svg_, *problem);
    problems::SolverOptions options = limits_.parse(output);
    if (!limits_.has_time()) options.limits.seconds = problems::kSecondsForAnalysis;
    const search::Settings settings = search::parse_settings(settings_);
    try_samples(*problem, options);

    Workbench bench = reports::bench_for_overview(*problem, options);
    if (swept)
      return report_sweep(bench, problem->info().name, {*swept, settings, claim, json_}, output);

    // A claim needs no table, unless it is to be drawn.
    std::optional<Overview> overview;
    if (!claim || picture) overview.emplace(bench, *problem, wishes(settings, claim));
    if (!claim)
      output.write(json_ ? problems::json_line(overview->json()) + '\n' : overview->text());

    Json findings{{"game", problem->info().name}};
    if (!claim) {
      const search::TableReport table = problems::table_at_limits(*game, bench.budget());
      findings["search"] = problems::table_json(table, *game);
      if (!json_) output.write(problems::table_text(table, *game));
    }
    output.flush();
    const patterns::Findings all = bench.analyse(settings, claim, form);
    const patterns::Finding& finding = all.front();
    if (!claim && overview->survey() && overview->survey()->is_over_state())
      output.write(report_period(bench, *overview->survey(), findings));
    reports::add_findings(all, findings);
    output.write(json_ ? problems::json_line(findings) + '\n' : reports::findings_text(all));
    output.flush();
    if (obligations) write_obligations(finding, form, *obligations);
    if (picture) picture->write(figures::to_svg(overview->figure(&finding)));
    return finding.status == patterns::Status::refuted ? kUserIsWrong : kDone;
  }

 private:
  [[nodiscard]] Overview::Wishes wishes(const search::Settings& settings,
                                        const std::optional<patterns::Claim>& claim) const {
    Overview::Wishes wished{settings};
    if (size_) wished.size = parse_count(*size_, "--size");
    if (only_grundy_) wished.values = Overview::Values::grundy;
    if (only_outcomes_) wished.values = Overview::Values::outcomes;
    if (claim) wished.claimed = claim->subject;
    return wished;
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
