#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "problems/problem.hpp"

namespace referee::judge {

/// In the order in which they are run.
enum class Group { example, smallest, edge, random, heaviest, many };

/// "example", "smallest" and so on.
[[nodiscard]] const char* name_of(Group group);

/// One input file, valid under --strict, and its exact output.
struct Test {
  Group group = Group::example;
  std::vector<format::Case> cases;
  std::string input;
  std::string expected;
};

struct Suite {
  std::vector<Test> tests;
  /// Whether exact answers go as far as the judge's limits.
  bool reaches_limits = true;
  /// For the report: how far the tests go if not that far, and anything that was left out.
  std::vector<std::string> notes;
};

/// The tests of a problem, which are the same for a seed on every platform.
/// Throws LimitError or InputError if not one case has an exact answer.
[[nodiscard]] Suite make_suite(const problems::Problem& problem, std::uint64_t seed,
                               const problems::SolverOptions& options);

}  // namespace referee::judge
