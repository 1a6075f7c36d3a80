#include "judge/export/package.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "codegen/validator.hpp"
#include "judge/export/answer_validator.hpp"
#include "judge/export/generator.hpp"
#include "judge/export/metadata.hpp"
#include "judge/export/samples.hpp"
#include "judge/export/sketch.hpp"
#include "judge/export/statement.hpp"
#include "judge/export/test_data.hpp"

namespace referee::judge::exporting {
namespace {

constexpr std::uint64_t kMegabytesOfJvm = 128;

void add_files(Package& package, std::vector<PackageFile> files) {
  std::ranges::move(files, std::back_inserter(package.files));
}

void add_validator(Package& package, const problems::Problem& problem,
                   const problems::SolverOptions& options) {
  rules::Budget budget(options.limits, options.progress);
  try {
    package.files.push_back(
        {"input_validators/validator.cpp", codegen::cpp_validator(problem.format(), budget)});
  } catch (const text::LimitError& error) {
    throw text::LimitError(fmt::format("there is no input validator: {}", error.what()));
  }
}

codegen::Solution add_solution(Package& package, const problems::Problem& problem,
                               const problems::SolverOptions& options) {
  codegen::Solution solution;
  try {
    solution = problem.solution(options);
  } catch (const text::LimitError& error) {
    throw text::LimitError(fmt::format(
        "{}\na package needs an accepted solution; to add your own, use --without-solution",
        error.what()));
  }
  package.files.push_back(
      {"submissions/accepted/solution.cpp", whole_program(solution.source, problem.format())});
  for (const std::string& note : solution.notes) {
    // That the format is not the original judge's does not matter here: the package is the judge.
    if (note == codegen::kOwnFormatNote) continue;
    package.warnings.push_back("in the accepted solution, " + note);
  }
  return solution;
}

/// Of what the package must settle and the problem does not.
void add_problem_warnings(Package& package, const problems::Problem& problem) {
  const problems::ProblemInfo& info = problem.info();
  std::vector<std::string> defaults;
  if (!info.limits.states_seconds) defaults.push_back(seconds_text(info.limits) + " s");
  if (!info.limits.states_megabytes)
    defaults.push_back(fmt::format("{} MB", info.limits.megabytes));
  if (!info.judges.empty() && !defaults.empty()) {
    package.warnings.push_back(fmt::format(
        "{} {}, and may not be what {} allows", listed_with_and(defaults),
        defaults.size() == 1 ? "is a default limit" : "are default limits", info.judges.front()));
  }
  if (info.limits.megabytes <= kMegabytesOfJvm) {
    package.warnings.push_back(fmt::format(
        "DOMjudge sets {} MB aside for the JVM, so with {} MB no Java submission can run",
        kMegabytesOfJvm, info.limits.megabytes));
  }
  const auto game = problem.rules();
  if (game && game->method) {
    package.warnings.push_back(fmt::format(
        "a package cannot call {}.{}, so solutions read standard input and print the result",
        game->method->class_name, game->method->name));
  }
  if (game && confuses_words(*game))
    package.warnings.emplace_back("with 'ignore case', one answer is accepted for another");
}

template <class Holds>
bool any_file(const TestData& data, const Holds& holds) {
  return std::ranges::any_of(data.samples, holds) || std::ranges::any_of(data.secret, holds);
}

bool has_letters(const TestFile& file) {
  return std::ranges::any_of(file.expected,
                             [](unsigned char byte) { return std::isalpha(byte) != 0; });
}

Draws draws_in(const rules::Game& game, const TestData& data, bool has_solution) {
  const std::string& word = game.answer_for(rules::Outcome::draw);
  // It may find the word where there is no draw, which only makes the statement longer.
  const auto may_have_draw = [&](const TestFile& file) {
    return file.expected.find(word.substr(0, word.find(rules::kCaseMark))) != std::string::npos;
  };
  // What `output` prints need not show a draw that it depends on.
  if (!game.outputs.empty() || any_file(data, may_have_draw) ||
      game.has_ending(rules::Outcome::draw))
    return Draws::possible;
  // A game that emit can solve has no endless play.
  return has_solution && !game.objective ? Draws::impossible : Draws::not_in_tests;
}

FileSizes largest_of(const TestData& data) {
  FileSizes largest;
  const auto measure = [&](const TestFile& file) {
    largest.cases = std::max(largest.cases, file.cases.size());
    largest.bytes = std::max(largest.bytes, file.input.size());
  };
  std::ranges::for_each(data.samples, measure);
  std::ranges::for_each(data.secret, measure);
  return largest;
}

void add_data(Package& package, const TestData& data) {
  for (const auto& [name, test] : data.named_tests()) {
    package.files.push_back({fmt::format("data/{}.in", name), test->input});
    package.files.push_back({fmt::format("data/{}.ans", name), test->expected});
  }
  package.sample_count = data.samples.size();
  package.secret_count = data.secret.size();
}

void add_statements(Package& package, const problems::Problem& problem, const StatementFacts& facts,
                    PackageFormat format) {
  const bool is_legacy = format == PackageFormat::legacy;
  package.files.push_back(
      {is_legacy ? "problem_statement/problem.en.tex" : "statement/problem.en.tex",
       statement_of(problem, facts, Markup(Markup::Kind::tex))});
  // DOMjudge reads no LaTeX. It shows this, unless there is a problem.pdf beside it.
  package.files.push_back(
      {"problem.txt", statement_of(problem, facts, Markup(Markup::Kind::plain))});
}

void add_submissions(Package& package, const problems::Problem& problem,
                     const codegen::Solution& accepted, const TestData& data,
                     const PackageOptions& options) {
  const TriedSubmissions tried =
      options.solver.compiles
          ? try_submissions(problem, accepted.source, data, options.format, options.solver)
          : TriedSubmissions();
  package.failing = tried.failing;
  // It is no part of the format, but BAPCtools fails a package without one.
  if (options.format != PackageFormat::legacy) {
    package.files.push_back({"answer_validators/validator.cpp",
                             answer_validator(whole_program(accepted.source, problem.format()))});
  }
  for (const FailingSubmission& each : tried.failing) package.files.push_back(each.file);
  package.warnings.insert(package.warnings.end(), tried.warnings.begin(), tried.warnings.end());
  package.files.push_back(
      {options.format == PackageFormat::legacy ? "solution.md" : "solution/solution.en.md",
       sketch_of(problem, accepted, tried)});
}

}  // namespace

Package make_package(const problems::Problem& problem, const PackageOptions& options) {
  const auto game = problem.rules();
  Package package;
  add_validator(package, problem, options.solver);
  std::optional<codegen::Solution> solution;
  if (options.with_solution) {
    solution = add_solution(package, problem, options.solver);
  } else {
    package.warnings.emplace_back(
        "there is no solution; verifyproblem and Kattis need one in submissions/accepted");
  }

  // An answer file is never a guess, even where the solution is.
  problems::SolverOptions exact = options.solver;
  exact.formulas = problems::SolverOptions::Formulas::proved;
  Oracle oracle(problem, exact);
  Suite suite = make_suite(oracle, options.seed, StatedOutputs::unused);
  package.reaches_limits = suite.reaches_limits;
  package.warnings.insert(package.warnings.end(), suite.notes.begin(), suite.notes.end());
  if (!suite.reaches_limits) {
    package.warnings.emplace_back(
        "a program that fails beyond the tests will pass; lower the 'read' limits to match them");
  }

  add_problem_warnings(package, problem);
  SamplePlayer player(problem, exact);
  std::vector<TestFile> samples = choose_samples(oracle, suite.tests, player, package.warnings);
  const TestData data = choose_test_data(problem, std::move(samples), std::move(suite.tests));
  if (data.samples.empty()) {
    package.warnings.emplace_back(
        "there is no sample: the game has too few inputs, or control characters in its answers");
  }
  const StatementFacts facts{
      largest_of(data), game ? draws_in(*game, data, options.with_solution) : Draws::impossible,
      comparison_for(problem, any_file(data, has_letters)), data.samples,
      player.explain(data.samples)};
  add_statements(package, problem, facts, options.format);
  add_data(package, data);
  // What depends on this machine's speed comes later, and stays out of the UUID.
  const std::size_t identifying = package.files.size();
  if (solution) add_submissions(package, problem, *solution, data, options);
  add_files(package, generator_files(problem, options.format, options.seed));
  add_files(package, metadata_files(problem.info(),
                                    {options.format, facts.comparison, output_megabytes(data),
                                     package.warnings},
                                    std::span(package.files).first(identifying)));
  return package;
}

}  // namespace referee::judge::exporting
