#pragma once

#include <span>
#include <string>
#include <vector>

#include "judge/check.hpp"
#include "judge/export/package_file.hpp"
#include "judge/export/test_data.hpp"

namespace referee::judge::exporting {

/// A program that was seen to fail on the package's own tests.
struct FailingSubmission {
  PackageFile file;
  std::string description;
  Verdict verdict = Verdict::wa;
  std::string test;  ///< the first that it fails, such as "secret/012-edge"
};

struct TriedSubmissions {
  std::vector<FailingSubmission> failing;
  /// Why any of the usual kinds is missing, as sentences.
  std::vector<std::string> left_out;
  std::vector<std::string> warnings;
};

/// The program with the `main` that a class lacks.
[[nodiscard]] std::string whole_program(std::string source, const format::InputFormat& format);

/// Runs the accepted solution, and flawed ones, on the tests. Throws LimitError if the first gives
/// a wrong answer.
[[nodiscard]] TriedSubmissions try_submissions(const problems::Problem& problem,
                                               const std::string& accepted, const TestData& data,
                                               PackageFormat format,
                                               const problems::SolverOptions& options);

}  // namespace referee::judge::exporting
