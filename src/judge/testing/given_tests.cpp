#include <utility>

#include "format/case_reader.hpp"
#include "format/case_writer.hpp"
#include "judge/suite.hpp"

namespace referee::judge {
namespace {

std::vector<format::Case> cases_in(const format::InputFormat& format, text::Source source,
                                   format::Strictness strictness) {
  format::CaseReader reader(format, std::move(source), strictness);
  std::vector<format::Case> cases;
  for (format::Case read; reader.read(read);) cases.push_back(read);
  return cases;
}

}  // namespace

Suite given_tests(Oracle& oracle, text::Source input) {
  const format::InputFormat& format = oracle.format();
  const std::string name = input.name;
  const auto cases = cases_in(format, std::move(input), format::Strictness::lenient);
  if (cases.empty()) throw text::InputError(name, {}, "found no case");
  // No layout is held against the user, but a verdict past the judge's limits would be unfair.
  cases_in(format, text::string_source(name + " in the judge's layout", write_cases(format, cases)),
           format::Strictness::judge);

  std::vector<Solved> solved;
  for (const format::Case& asked : cases) {
    // Only this question says why there is no answer; the next then finds it in the tables.
    std::string line(oracle.solver().answer(asked));
    std::uint64_t steps = UINT64_MAX;
    solved.push_back(
        {asked, std::string(oracle.solver().answer_within(asked, steps).value_or(line))});
  }
  Suite suite;
  if (!format.signature) return {{{oracle.file_of(std::move(solved)), Group::given}}};
  suite.tests.reserve(solved.size());
  for (Solved& one : solved)
    suite.tests.push_back({oracle.file_of({std::move(one)}), Group::given});
  return suite;
}

}  // namespace referee::judge
