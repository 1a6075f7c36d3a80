#pragma once

#include <vector>

#include "judge/suite.hpp"

namespace referee::judge::exporting {

/// No two inputs among the samples and the secret tests are the same.
struct TestData {
  std::vector<problems::Example> samples;
  /// In the suite's order, and never empty.
  std::vector<Test> secret;
};

/// The samples are the problem's examples, or else small cases of the suite with varied answers.
/// A contest system starts a sandbox for each file, so a long suite is thinned.
[[nodiscard]] TestData choose_test_data(const problems::Problem& problem, std::vector<Test> tests,
                                        const problems::SolverOptions& options);

}  // namespace referee::judge::exporting
