#include "judge/export/package.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "codegen/harness.hpp"
#include "codegen/validator.hpp"
#include "judge/export/metadata.hpp"
#include "judge/export/statement.hpp"
#include "judge/export/test_data.hpp"

namespace referee::judge::exporting {
namespace {

void add_validator(Package& package, const problems::Problem& problem,
                   const codegen::FormatLimits& limits, const problems::SolverOptions& options) {
  rules::Budget budget(options.limits, options.progress);
  try {
    package.files.push_back({"input_validators/validator.cpp",
                             codegen::cpp_validator(problem.format(), limits, budget)});
  } catch (const text::LimitError& error) {
    throw text::LimitError(fmt::format("there is no input validator: {}", error.what()));
  }
}

void add_solution(Package& package, const problems::Problem& problem,
                  const problems::SolverOptions& options) {
  codegen::Solution solution;
  try {
    solution = problem.solution(options);
  } catch (const text::LimitError& error) {
    throw text::LimitError(fmt::format(
        "{}\na package needs an accepted solution; to add your own, use --without-solution",
        error.what()));
  }
  if (problem.format().signature) solution.source += "\n" + codegen::cpp_harness(problem.format());
  package.files.push_back({"submissions/accepted/solution.cpp", std::move(solution.source)});
  for (const std::string& note : solution.notes) {
    // That the format is not the original judge's does not matter here: the package is the judge.
    if (note == codegen::kOwnFormatNote) continue;
    package.warnings.push_back("in the accepted solution, " + note);
  }
}

/// Whether the rules have a `draw if`, or a test has a drawn case.
bool shows_draws(const rules::Game& game, const Suite& suite) {
  const auto is_drawn = [&](const Solved& solved) {
    return solved.line != game.answers[0] && solved.line != game.answers[1];
  };
  const auto has_drawn = [&](const Test& test) {
    return std::ranges::any_of(test.cases, is_drawn);
  };
  return std::ranges::count(game.endings, rules::Outcome::draw, &rules::Ending::outcome) > 0 ||
         std::ranges::any_of(suite.tests, has_drawn);
}

FileSizes largest_of(const TestData& data) {
  FileSizes largest;
  for (const Test& test : data.secret) {
    largest.cases = std::max(largest.cases, test.cases.size());
    largest.bytes = std::max(largest.bytes, test.input.size());
  }
  for (const auto& [input, output] : data.samples) {
    const auto lines = static_cast<std::size_t>(std::ranges::count(output, '\n'));
    largest = {std::max(largest.cases, lines), std::max(largest.bytes, input.size())};
  }
  return largest;
}

void add_data(Package& package, TestData data) {
  const auto add = [&](const std::string& stem, std::string input, std::string answer) {
    package.files.push_back({stem + ".in", std::move(input)});
    package.files.push_back({stem + ".ans", std::move(answer)});
  };
  // A problem set's LaTeX class looks for samples under the names 1 to 9.
  for (const auto& [input, output] : data.samples)
    add(fmt::format("data/sample/{}", ++package.sample_count), input, output);
  // Tests run in the order of their names.
  for (Test& test : data.secret) {
    add(fmt::format("data/secret/{:03}-{}", ++package.secret_count, name_of(test.group)),
        std::move(test.input), std::move(test.expected));
  }
}

}  // namespace

Package make_package(const problems::Problem& problem, const PackageOptions& options) {
  const auto game = problem.rules();
  const codegen::FormatLimits limits = codegen::limits_of(problem.format(), game.get());
  Package package;
  add_validator(package, problem, limits, options.solver);
  if (options.with_solution) {
    add_solution(package, problem, options.solver);
  } else {
    package.warnings.emplace_back(
        "there is no solution; verifyproblem and Kattis need one in submissions/accepted");
  }

  // An answer file is never a guess, even where the solution is.
  problems::SolverOptions exact = options.solver;
  exact.formulas = problems::SolverOptions::Formulas::proved;
  Suite suite = make_suite(problem, options.seed, exact);
  package.reaches_limits = suite.reaches_limits;
  package.warnings.insert(package.warnings.end(), suite.notes.begin(), suite.notes.end());
  if (!suite.reaches_limits) {
    package.warnings.emplace_back(
        "a program that fails beyond the tests will pass; lower the 'read' limits to match them");
  }

  // A game that emit can solve has no draws but those; any other may also have endless play.
  const bool has_draws = game && (!options.with_solution || shows_draws(*game, suite));
  TestData data = choose_test_data(problem, std::move(suite.tests), exact);
  if (data.samples.empty()) {
    package.warnings.emplace_back(
        "there is no sample: the game has too few inputs, or control characters in its answers");
  }
  const StatementFacts facts{limits, largest_of(data), has_draws, comparison_for(problem),
                             data.samples};
  package.files.push_back({"problem_statement/problem.en.tex",
                           statement_of(problem, facts, Markup(Markup::Kind::tex))});
  // DOMjudge reads no LaTeX. It shows this, unless there is a problem.pdf beside it.
  package.files.push_back(
      {"problem.txt", statement_of(problem, facts, Markup(Markup::Kind::plain))});
  package.files.push_back({".timelimit", seconds_text(problem.info().limits) + "\n"});
  add_data(package, std::move(data));
  package.files.push_back({"problem.yaml", problem_yaml(problem.info(), facts.comparison,
                                                        package.warnings, package.files)});
  return package;
}

}  // namespace referee::judge::exporting
