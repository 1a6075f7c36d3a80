#include "judge/export/test_data.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "format/case_writer.hpp"
#include "format/generating/cases.hpp"
#include "problems/solve_run.hpp"

namespace referee::judge::exporting {
namespace {

/// Samples come from this many of the shortest cases with each answer.
constexpr std::size_t kShortCases = 24;
constexpr std::size_t kMostInSamples = 6;
constexpr std::size_t kMostSampleFiles = 3;

constexpr std::size_t kMostSmallestTests = 30;
constexpr std::size_t kMostEdgeTests = 120;
constexpr std::size_t kMostRandomTests = 30;

/// Up to two for each answer, with the answers taking turns. They are small enough to work out by
/// hand, but not the very smallest, which tend to show nothing.
std::vector<format::Case> telling_cases(const format::InputFormat& format,
                                        std::span<const Test> tests) {
  using Spelling = std::pair<std::size_t, std::string>;  // shorter ones sort first
  std::map<std::string, std::map<Spelling, const format::Case*>> shortest;
  for (const Test& test : tests) {
    if (test.group == Group::heaviest || test.group == Group::many) continue;
    for (const auto& [asked, line] : test.cases) {
      const std::string text = format::write_cases(format, {&asked, 1});
      auto& kept = shortest[line];
      kept.emplace(Spelling{text.size(), text}, &asked);
      if (kept.size() > kShortCases) kept.erase(std::prev(kept.end()));
    }
  }
  std::vector<format::Case> chosen;
  for (const std::size_t eighths : {1, 4}) {
    for (const auto& [line, kept] : shortest) {
      const std::size_t place = kept.size() * eighths / 8;
      if ((place == 0 && eighths > 1) || chosen.size() == kMostInSamples) continue;
      chosen.push_back(*std::next(kept.begin(), static_cast<std::ptrdiff_t>(place))->second);
    }
  }
  return chosen;
}

/// Nothing if the cases do not make a valid file, as when there are too few or pass a `total`.
std::optional<problems::Example> sample_of(const problems::Problem& problem,
                                           problems::Solver& solver,
                                           std::span<const format::Case> cases) {
  problems::Example sample{.input = format::write_cases(problem.format(), cases)};
  text::Output output([&](std::string_view piece) { sample.output += piece; });
  try {
    problems::SolveRun(problem, solver, output, {.strictness = format::Strictness::judge})
        .solve(text::string_source("sample", sample.input));
  } catch (const text::Error&) {
    return std::nullopt;
  }
  output.flush();
  return sample;
}

std::vector<problems::Example> made_samples(const problems::Problem& problem,
                                            std::span<const Test> tests,
                                            const problems::SolverOptions& options) {
  std::vector<format::Case> cases = telling_cases(problem.format(), tests);
  if (problem.format().framing == format::Framing::counted && !cases.empty()) {
    const Int128 fewest = problem.format().case_count.low.in({});
    for (std::size_t at = 0; Int128{cases.size()} < fewest; ++at) cases.push_back(cases[at]);
  }
  const auto solver = problem.make_solver(options);
  std::vector<problems::Example> samples;
  const auto add = [&](std::size_t first, std::size_t count) {
    if (const auto sample = sample_of(problem, *solver, std::span(cases).subspan(first, count)))
      samples.push_back(*sample);
  };
  if (problem.format().holds_one_case()) {
    for (std::size_t at = 0; at < std::min(cases.size(), kMostSampleFiles); ++at) add(at, 1);
  } else {
    for (std::size_t less = 0; less < std::min(cases.size(), kMostInSamples); ++less) {
      if (samples.empty()) add(0, cases.size() - less);
    }
  }
  if (!samples.empty()) return samples;
  const Test& shortest =
      *std::ranges::min_element(tests, {}, [](const Test& test) { return test.input.size(); });
  return {{shortest.input, shortest.expected}};
}

/// LaTeX reads a sample's files as they are, and stops at such a character.
bool has_control_characters(const problems::Example& sample) {
  return std::ranges::any_of(sample.output, [](unsigned char byte) {
    return std::iscntrl(byte) != 0 && byte != '\n' && byte != '\t';
  });
}

bool is_kept(Group group, std::size_t place, std::size_t group_size) {
  switch (group) {
    case Group::smallest:
      return place < kMostSmallestTests;
    case Group::edge:
      // The corners of the limits and the problem's own hard cases come first.
      return place < kMostEdgeTests;
    case Group::random:
      // Spaced evenly, since the large ones come last.
      return place * kMostRandomTests % group_size < kMostRandomTests;
    default:
      return true;
  }
}

/// The problem's own hard cases, each as a file. The suite has the small ones among its smallest.
std::set<std::string> hard_inputs(const problems::Problem& problem) {
  // Only those that no seed changes are found again; the others open the edge tests.
  format::Random random(0);
  std::set<std::string> inputs;
  for (const format::Draft& draft : problem.hard_cases(random)) {
    if (const auto hard = format::case_from(problem.format(), draft, {}))
      inputs.insert(format::write_cases(problem.format(), {&*hard, 1}));
  }
  return inputs;
}

std::vector<Test> thinned(const problems::Problem& problem, std::vector<Test> tests) {
  const std::set<std::string> hard = hard_inputs(problem);
  std::map<Group, std::size_t> sizes;
  for (const Test& test : tests) ++sizes[test.group];
  std::map<Group, std::size_t> seen;
  std::vector<Test> kept;
  for (Test& test : tests) {
    if (is_kept(test.group, seen[test.group]++, sizes[test.group]) || hard.contains(test.input))
      kept.push_back(std::move(test));
  }
  return kept;
}

}  // namespace

TestData choose_test_data(const problems::Problem& problem, std::vector<Test> tests,
                          const problems::SolverOptions& options) {
  TestData data{.samples = problem.info().examples};
  if (data.samples.empty()) data.samples = made_samples(problem, tests, options);
  std::erase_if(data.samples, has_control_characters);

  std::set<std::string_view> inputs;
  for (const problems::Example& sample : data.samples) inputs.insert(sample.input);
  // Validators must refuse an empty file, so a sequence of no values is left out.
  if (!problem.format().fields.empty()) inputs.insert("");
  std::vector<std::size_t> fresh;
  for (std::size_t index = 0; index < tests.size(); ++index) {
    if (inputs.insert(tests[index].input).second) fresh.push_back(index);
  }
  if (fresh.empty()) {
    // There are hardly any inputs, and a package can do without samples but not without tests.
    std::erase_if(data.samples, [&](const auto& sample) { return sample.input == tests[0].input; });
    fresh.push_back(0);
  }
  data.secret.reserve(fresh.size());
  for (const std::size_t index : fresh) data.secret.push_back(std::move(tests[index]));
  data.secret = thinned(problem, std::move(data.secret));
  return data;
}

}  // namespace referee::judge::exporting
