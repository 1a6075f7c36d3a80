#include "web/questions.hpp"

#include <array>
#include <nlohmann/json.hpp>

#include "problems/games/catalogue.hpp"
#include "problems/games/heading.hpp"
#include "problems/samples.hpp"
#include "reports/finding_report.hpp"
#include "reports/overview.hpp"
#include "web/position.hpp"

namespace referee::web {
namespace {

using problems::Json;
using problems::Problem;
using problems::SolverOptions;

constexpr double kSecondsForGlance = 8;

Json rules_json(const Problem& problem, const Json& /*asked*/, const SolverOptions& /*options*/) {
  return {{"input", describe(problem.format())},
          {"remarks", remarks_on(problem)},
          {"has_opening", problem.game()->start != nullptr}};
}

Json samples_json(const Problem& problem, const Json& /*asked*/, const SolverOptions& options) {
  Json samples = Json::array();
  for_each_sample(problem, options, [&](const problems::SampleTrial& trial) {
    samples.push_back({{"line", trial.sample.where.line},
                       {"input", trial.sample.input},
                       {"expected", trial.sample.output},
                       {"found", trial.found},
                       {"verdict", trial.wrong_token ? "differs"
                                   : trial.is_whole  ? "agrees"
                                                     : "out of reach"}});
  });
  return {{"samples", samples}};
}

Json table_json(const Problem& problem, const Json& asked, const SolverOptions& options) {
  problems::Workbench bench = reports::bench_for_overview(problem, options);
  return reports::Overview(bench, problem, {settings_in(asked)}).map_json();
}

Json formula_json(const Problem& problem, const Json& asked, const SolverOptions& options) {
  try_samples(problem, options);
  problems::Workbench bench = reports::bench_for_overview(problem, options);
  const patterns::Findings findings =
      bench.analyse(settings_in(asked), std::nullopt, patterns::Obligations::none);
  Json answer{{"text", reports::findings_text(findings)}};
  reports::add_findings(findings, answer);
  const patterns::Finding& weakest = reports::weakest_of(findings);
  if (weakest.formula) answer["about"] = lead_in(weakest);
  return answer;
}

Json program_json(const Problem& problem, const Json& /*asked*/, const SolverOptions& options) {
  try_samples(problem, options);
  const codegen::Solution solution = problem.solution(options);
  return {{"source", solution.source}, {"notes", solution.notes}};
}

constexpr auto kQuestions =
    std::to_array<Question>({{"rules", kSecondsForGlance, rules_json},
                             {"table", kSecondsForGlance, table_json},
                             {"samples", problems::kSecondsForAnalysis, samples_json},
                             {"formula", problems::kSecondsForAnalysis, formula_json},
                             {"position", problems::kSecondsForAnalysis, position_json},
                             {"program", 60, program_json}});

}  // namespace

std::span<const Question> questions() {
  return kQuestions;
}

Json catalogue_json() {
  Json games = Json::array();
  for (const text::EmbeddedFile& file : problems::catalogue_files()) {
    games.push_back({{"name", file.name},
                     {"title", problems::heading_of(file.content).title},
                     {"rules", file.content}});
  }
  return games;
}

}  // namespace referee::web
