#include "judge/export/test_data.hpp"

#include <fmt/format.h>

#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "format/case_writer.hpp"
#include "format/generating/cases.hpp"

namespace referee::judge::exporting {
namespace {

constexpr std::size_t kMostSmallestTests = 30;
constexpr std::size_t kMostEdgeTests = 120;
constexpr std::size_t kMostAimedTests = 61;
constexpr std::size_t kMostRandomTests = 30;

bool is_kept(Group group, std::size_t place, std::size_t group_size) {
  switch (group) {
    case Group::smallest:
      return place < kMostSmallestTests;
    case Group::edge:
      // The corners of the limits and the problem's own hard cases come first.
      return place < kMostEdgeTests;
    case Group::aimed:
      return place * kMostAimedTests % group_size < kMostAimedTests;
    case Group::random:
      // Spaced evenly, since the large ones come last.
      return place * kMostRandomTests % group_size < kMostRandomTests;
    case Group::example:
    case Group::heaviest:
    case Group::many:
    case Group::given:
      break;
  }
  return true;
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

std::vector<std::pair<std::string, const TestFile*>> TestData::named_tests() const {
  std::vector<std::pair<std::string, const TestFile*>> named;
  named.reserve(samples.size() + secret.size());
  for (const TestFile& sample : samples)
    named.emplace_back(fmt::format("sample/{}", named.size() + 1), &sample);
  for (const Test& test : secret) {
    named.emplace_back(
        fmt::format("secret/{:03}-{}", named.size() - samples.size() + 1, name_of(test.group)),
        &test);
  }
  return named;
}

std::uint64_t output_megabytes(const TestData& data) {
  constexpr std::uint64_t kUsualMegabytes = 8;
  std::uint64_t megabytes = kUsualMegabytes;
  for (const auto& [name, test] : data.named_tests())
    megabytes = std::max<std::uint64_t>(megabytes, (2 * test->expected.size() >> 20) + 1);
  return megabytes;
}

TestData choose_test_data(const problems::Problem& problem, std::vector<TestFile> samples,
                          std::vector<Test> tests) {
  TestData data{.samples = std::move(samples)};
  std::set<std::string_view> inputs;
  for (const TestFile& sample : data.samples) inputs.insert(sample.input);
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
