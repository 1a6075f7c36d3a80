#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/oracle.hpp"
#include "text/source.hpp"

namespace referee::judge {

/// In the order in which they are run. `given` is for the user's own input.
enum class Group { example, smallest, edge, aimed, random, heaviest, many, given };

/// "example", "smallest" and so on.
[[nodiscard]] const char* name_of(Group group);

struct Test : TestFile {
  Group group = Group::example;
};

struct Suite {
  std::vector<Test> tests;
  /// Whether exact answers go as far as the judge's limits.
  bool reaches_limits = true;
  /// For the report: how far the tests go if not that far, and anything that was left out.
  std::vector<std::string> notes;
};

/// The smallest cases. Throws LimitError if there is none.
[[nodiscard]] std::vector<format::Case> smallest_or_refuse(const format::InputFormat& format,
                                                           std::size_t count);

/// What becomes of an example that is out of reach of a quick exact answer.
enum class StatedOutputs {
  trusted,  ///< it is a test, with the output that the statement gives
  unused,   ///< it is left to the caller, as is any other example that cannot be a test
};

/// The tests of a problem, which are the same for a seed on every platform if the oracle is new.
/// Throws LimitError or InputError if not one case has an exact answer.
[[nodiscard]] Suite make_suite(Oracle& oracle, std::uint64_t seed,
                               StatedOutputs stated = StatedOutputs::trusted);
[[nodiscard]] Suite make_suite(const problems::Problem& problem, std::uint64_t seed,
                               const problems::SolverOptions& options);

/// The first of that suite's random tests alone, which is much less work.
[[nodiscard]] Suite first_random_test(Oracle& oracle, std::uint64_t seed);

/// The suite's first tests: the statement's examples, in the judge's layout.
[[nodiscard]] Suite example_tests(Oracle& oracle, StatedOutputs stated);

/// The user's own input in the judge's layout, as one test or as one for each call of a method.
/// Throws InputError if it is outside the judge's limits, and LimitError if it has no exact answer.
[[nodiscard]] Suite given_tests(Oracle& oracle, text::Source input);

}  // namespace referee::judge
