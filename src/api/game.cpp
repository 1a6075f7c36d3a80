#include "referee/game.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "api/state.hpp"
#include "format/case_reader.hpp"
#include "problems/explanation.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/registry.hpp"
#include "problems/samples.hpp"
#include "problems/solve_run.hpp"
#include "reports/finding_report.hpp"
#include "reports/overview.hpp"

namespace referee {
namespace {

constexpr const char* kInputName = "<input>";

Finding::Status status_of(const patterns::Finding& finding) {
  return finding.status == patterns::Status::proved    ? Finding::Status::proved
         : finding.status == patterns::Status::checked ? Finding::Status::checked
                                                       : Finding::Status::table;
}

/// Throws as try_samples() does.
std::vector<std::string> notes_on_samples(const problems::Problem& problem,
                                          problems::SolverOptions options) {
  std::vector<std::string> notes;
  options.warn = [&](const std::string& note) { notes.push_back(note); };
  try_samples(problem, options);
  return notes;
}

}  // namespace

Game Game::parse(const std::string& rules) {
  return Game(
      std::make_shared<State>(with_public_errors([&] { return problems::typed_problem(rules); })));
}

Game Game::load(const std::string& name) {
  return Game(
      std::make_shared<State>(with_public_errors([&] { return problems::find_problem(name); })));
}

std::vector<std::string> Game::remarks() const {
  return remarks_on(state_->problem());
}

std::string Game::solve(const std::string& input, const Budget& budget) const {
  return state_->run(budget, [&] {
    std::string lines;
    text::Output output([&](std::string_view more) { lines += more; });
    problems::SolveRun(state_->problem(), state_->solver(), output, {})
        .solve(text::string_source(kInputName, input));
    output.flush();
    return lines;
  });
}

Picture Game::explain(const std::string& input, const Budget& budget) const {
  return state_->run(budget, [&] {
    const problems::Problem& problem = state_->problem();
    format::CaseReader reader(problem.format(), text::string_source(kInputName, input),
                              format::Strictness::lenient);
    format::Case asked;
    if (!reader.read(asked)) throw text::InputError("there is no case to explain");
    const problems::Explanation explained = state_->solver().explain(asked);
    return Picture{explained.text(1, /*with_colour=*/false), explained.svg(problem.info().title)};
  });
}

Outcome Game::outcome(const Position& position, const Budget& budget) const {
  return state_->run(budget, [&] {
    const rules::Outcome found = state_->bench().solve(state_->take(position)).outcome;
    return found == rules::Outcome::win    ? Outcome::win
           : found == rules::Outcome::loss ? Outcome::loss
                                           : Outcome::draw;
  });
}

mpz_class Game::grundy(const Position& position, const Budget& budget) const {
  return state_->run(budget, [&] {
    if (const auto found = state_->bench().grundy_value(state_->take(position)))
      return rules::to_big(*found);
    throw text::InputError(
        "this position has no Grundy value: that needs impartial, normal play that ends");
  });
}

mpz_class Game::value(const Position& position, const Budget& budget) const {
  return state_->run(budget, [&] {
    if (!state_->bench().game().objective)
      throw text::InputError("only a scoring game has a value");
    return rules::to_big(state_->bench().value(state_->take(position)));
  });
}

Picture Game::table(const Budget& budget) const {
  return state_->run(budget, [&] {
    problems::Workbench bench = reports::bench_for_overview(state_->problem(), state_->options());
    reports::Overview overview(bench, state_->problem(), {});
    return Picture{overview.text(), to_svg(overview.figure(nullptr))};
  });
}

Finding Game::analyze(const Budget& budget) const {
  return state_->run(budget, [&] {
    const problems::Problem& problem = state_->problem();
    problems::Workbench bench = reports::bench_for_overview(problem, state_->options());
    const std::vector<std::string> notes = notes_on_samples(problem, state_->options());
    reports::Overview overview(bench, problem, {});
    const patterns::Findings findings = bench.analyse({}, {}, patterns::Obligations::none);
    const patterns::Finding& weakest = reports::weakest_of(findings);
    problems::Json fields;
    reports::add_findings(findings, fields);
    return Finding{status_of(weakest),
                   weakest.formula ? fields["formula"].get<std::string>() : "",
                   fields.value("words", ""),
                   weakest.evidence,
                   {fmt::format("{}{}{}", fmt::join(notes, "\n"), notes.empty() ? "" : "\n",
                                reports::findings_text(findings)),
                    to_svg(overview.figure(&weakest))}};
  });
}

Program Game::emit(const Budget& budget) const {
  return state_->run(budget, [&] {
    std::vector<std::string> notes = notes_on_samples(state_->problem(), state_->options());
    codegen::Solution solution = state_->problem().solution(state_->options());
    notes.insert(notes.end(), solution.notes.begin(), solution.notes.end());
    return Program{std::move(solution.source), std::move(notes)};
  });
}

}  // namespace referee
