#include "problems/samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "format/case_reader.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

constexpr double kSecondsForSampleCase = 3;

std::vector<std::string> tokens_of(const std::string& text, bool ignores_case) {
  std::istringstream stream(ignores_case ? text::in_lower_case(text) : text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::string shown_under(std::string_view heading, const std::string& text) {
  constexpr std::size_t kMostLines = 20;
  constexpr std::size_t kLongestLine = 200;
  std::string shown = fmt::format("\n{}{}", heading, text.empty() ? " nothing" : "");
  std::istringstream stream(text);
  std::size_t count = 0;
  for (std::string line; std::getline(stream, line);) {
    if (++count > kMostLines) return shown + "\n  ...";
    shown += "\n  " + text::printable(line.substr(0, kLongestLine)) +
             (line.size() > kLongestLine ? "..." : "");
  }
  return shown;
}

}  // namespace

void for_each_sample(const Problem& problem, SolverOptions options,
                     const std::function<void(const SampleTrial&)>& use) {
  const std::shared_ptr<const rules::Game> game = problem.rules();
  if (!game || game->samples.empty()) return;
  options.warn = nullptr;
  options.limits.seconds = std::min(options.limits.seconds, kSecondsForSampleCase);
  options.formulas = SolverOptions::Formulas::proved;
  const std::unique_ptr<Solver> solver = problem.make_solver(options);
  for (const rules::SampleTest& sample : game->samples) {
    const auto& [input, expected, where] = sample;
    const std::string name =
        fmt::format("{}:{}: the sample's input", game->source.name, where.line);
    format::CaseReader reader(problem.format(), text::string_source(name, input),
                              format::Strictness::lenient);
    SampleTrial trial{sample};
    try {
      for (format::Case asked; reader.read(asked);)
        trial.found.append(solver->answer(asked)) += '\n';
    } catch (const text::LimitError&) {
      trial.is_whole = false;
    } catch (const text::InputError& error) {
      if (error.names_a_place()) throw;
      throw text::InputError(game->source.name, where, error.what());
    }
    const std::vector<std::string> given = tokens_of(trial.found, game->ignores_case);
    std::vector<std::string> wanted = tokens_of(expected, game->ignores_case);
    if (!trial.is_whole) wanted.resize(std::min(wanted.size(), given.size()));
    if (given != wanted)
      trial.wrong_token = std::ranges::mismatch(given, wanted).in1 - given.begin() + 1;
    use(trial);
  }
}

void try_samples(const Problem& problem, const SolverOptions& options) {
  for_each_sample(problem, options, [&](const SampleTrial& trial) {
    const std::string& file = problem.rules()->source.name;
    const auto& [input, expected, where] = trial.sample;
    if (trial.wrong_token) {
      throw text::MismatchError(
          file, where,
          fmt::format("the rules do not give this sample's output; token {} differs",
                      *trial.wrong_token) +
              shown_under("input:", input) + shown_under("the sample gives:", expected) +
              shown_under("the rules give:", trial.found));
    }
    if (!trial.is_whole && options.warn)
      options.warn(
          text::Error(
              file, where,
              "note: this sample is out of reach of a short search, so it was not tried in full")
              .what());
  });
}

}  // namespace referee::problems
