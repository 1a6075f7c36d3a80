// Reads the input as each built-in problem's. Besides never crashing, the reader must not care how
// the bytes arrive, must read what it accepts strictly the same way leniently, and must read back
// what the writer makes of its cases.

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "format/case_writer.hpp"
#include "problems/registry.hpp"
#include "support/reading.hpp"

namespace {

using namespace referee;
using referee::testing::read_all;
using referee::testing::Reading;
using referee::testing::source_of;

void check(const problems::Problem& problem, const std::string& input) {
  const auto require = [&](bool holds, const std::string& detail) {
    if (holds) return;
    std::fprintf(stderr, "%s: %s\n", problem.info().name.c_str(), detail.c_str());
    std::abort();
  };
  const format::InputFormat& format = problem.format();
  const Reading whole = read_all(format, source_of(input));
  const Reading dripped = read_all(format, source_of(input, 1 + input.size() % 3));
  require(whole.has_same_cases(dripped) && whole.error == dripped.error,
          "whole: " + whole.error + "; in pieces: " + dripped.error);

  const Reading strict = read_all(format, source_of(input), format::Strictness::judge);
  if (strict.error.empty()) {
    require(whole.error.empty() && whole.has_same_cases(strict), "only strictly: " + whole.error);
  }

  if (whole.cases.empty()) return;
  const Reading again = read_all(format, source_of(write_cases(format, whole.cases)));
  require(again.error.empty() && whole.has_same_cases(again), "written back: " + again.error);
  const auto solver = problem.make_solver({});
  for (const format::Case& asked : whole.cases)
    require(!solver->answer(asked).empty(), "no answer");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const problems::Problems kProblems = problems::built_in_problems();
  for (const auto& problem : kProblems) check(*problem, std::string(data, data + size));
  return 0;
}
