#pragma once

#include <vector>

#include "judge/suite.hpp"

namespace referee::judge::exporting {

/// No two inputs among the samples and the secret tests are the same.
struct TestData {
  std::vector<TestFile> samples;
  /// In the suite's order, and never empty.
  std::vector<Test> secret;

  /// All, in the order in which they are run, each with its path below data/ less the extension.
  [[nodiscard]] std::vector<std::pair<std::string, const TestFile*>> named_tests() const;
};

/// A limit on a submission's output that leaves room for twice the longest answer.
[[nodiscard]] std::uint64_t output_megabytes(const TestData& data);

/// A contest system starts a sandbox for each file, so a long suite is thinned.
[[nodiscard]] TestData choose_test_data(const problems::Problem& problem,
                                        std::vector<TestFile> samples, std::vector<Test> tests);

}  // namespace referee::judge::exporting
