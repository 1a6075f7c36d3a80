#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "judge/export/submissions.hpp"
#include "problems/problem.hpp"

namespace referee::judge::exporting {

struct PackageOptions {
  PackageFormat format = PackageFormat::legacy;
  std::uint64_t seed = 1;
  bool with_solution = true;
  problems::SolverOptions solver;
};

/// A problem in the ICPC package format.
struct Package {
  std::vector<PackageFile> files;
  std::size_t sample_count = 0;
  std::size_t secret_count = 0;
  std::vector<FailingSubmission> failing;
  /// Whether the tests go as far as the limits that the statement gives.
  bool reaches_limits = true;
  /// What whoever sets the problem must know. problem.yaml has them too.
  std::vector<std::string> warnings;
};

/// Throws LimitError if there is no validator, no test, or no solution though one is wanted.
[[nodiscard]] Package make_package(const problems::Problem& problem, const PackageOptions& options);

}  // namespace referee::judge::exporting
