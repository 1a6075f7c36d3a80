#include <fmt/format.h>

#include <utility>

#include "format/case_reader.hpp"
#include "format/case_writer.hpp"
#include "judge/suite.hpp"

namespace referee::judge {
namespace {

using format::Case;

constexpr std::uint64_t kStepsForExample = 60'000'000;

std::vector<Case> cases_in(const format::InputFormat& format, text::Source source,
                           format::Strictness strictness) {
  format::CaseReader reader(format, std::move(source), strictness);
  std::vector<Case> cases;
  for (Case read; reader.read(read);) cases.push_back(read);
  return cases;
}

/// No layout is held against the user, but a verdict past the judge's limits would be unfair.
std::vector<Case> valid_cases_in(const format::InputFormat& format, text::Source input) {
  const std::string name = input.name;
  auto cases = cases_in(format, std::move(input), format::Strictness::lenient);
  if (cases.empty()) throw text::InputError(name, {}, "found no case");
  const std::size_t per_file = format.signature ? 1 : cases.size();
  for (std::size_t first = 0; first < cases.size(); first += per_file) {
    const std::string file = write_cases(format, std::span(cases).subspan(first, per_file));
    cases_in(format, text::string_source(name + " in the judge's layout", file),
             format::Strictness::judge);
  }
  return cases;
}

/// One test, or one for each call of a method.
void add_tests(Suite& suite, const Oracle& oracle, std::vector<Solved> solved, Group group) {
  if (!oracle.format().signature)
    return suite.tests.push_back({oracle.file_of(std::move(solved)), group});
  for (Solved& one : solved) suite.tests.push_back({oracle.file_of({std::move(one)}), group});
}

void add_example(Suite& suite, Oracle& oracle, const problems::Example& example,
                 StatedOutputs stated) {
  const format::InputFormat& format = oracle.format();
  const auto cases = valid_cases_in(format, text::string_source("its input", example.input));
  oracle.allow(kStepsForExample, kStepsForExample);
  std::vector<Solved> solved;
  for (const Case& asked : cases) {
    if (oracle.basis() != Basis::exact) break;
    if (auto answered = oracle.solve(asked)) solved.push_back(std::move(*answered));
  }
  // The statement does not say which part of its output belongs to which call.
  if (solved.size() == cases.size() || (format.signature && cases.size() > 1))
    return add_tests(suite, oracle, std::move(solved), Group::example);
  if (stated == StatedOutputs::unused) return;
  const bool lacks_end = !example.output.empty() && !example.output.ends_with('\n');
  suite.tests.push_back({{.input = write_cases(format, cases),
                          .expected = example.output + (lacks_end ? "\n" : ""),
                          .unsolved_cases = cases.size()},
                         Group::example});
}

}  // namespace

Suite example_tests(Oracle& oracle, StatedOutputs stated) {
  Suite suite;
  std::size_t number = 0;
  for (const problems::Example& example : oracle.problem().info().examples) {
    ++number;
    try {
      add_example(suite, oracle, example, stated);
    } catch (const text::InputError& error) {
      if (stated == StatedOutputs::unused) continue;
      suite.notes.push_back(fmt::format("sample {} is left out, since --strict refuses it: {}",
                                        number, error.what()));
    }
  }
  return suite;
}

Suite given_tests(Oracle& oracle, text::Source input) {
  std::vector<Solved> solved;
  for (const Case& asked : valid_cases_in(oracle.format(), std::move(input))) {
    if (oracle.basis() == Basis::none) {
      solved.push_back({asked});
      continue;
    }
    solved.push_back({asked, std::string(oracle.solver().unnumbered_answer(asked))});
  }
  Suite suite;
  add_tests(suite, oracle, std::move(solved), Group::given);
  return suite;
}

}  // namespace referee::judge
