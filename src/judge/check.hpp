#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "judge/suite.hpp"
#include "judge/trusted_program.hpp"
#include "judge/verdict.hpp"

namespace referee::judge {

struct CheckOptions {
  Comparison comparison;
  /// Judges each output that has an answer to go by, in place of the comparison.
  std::optional<Program> checker;
  /// For a test with no answers, if it is not empty.
  std::vector<ItemShape> shape;
  /// How many tests run at once; by default one for each core, if the memory allows.
  std::optional<std::size_t> jobs;
  /// Hears what the check is doing, from one thread at a time.
  std::function<void(const std::string&)> progress;
};

/// An input on which a program fails, and how.
struct Failure {
  TestFile file;
  processes::Run run;
  Judgement judgement;
  /// Time ran out while smaller inputs were still being tried.
  bool is_shrunk_in_part = false;

  /// The case at which the output goes wrong, if that is known.
  [[nodiscard]] const Solved* culprit() const;
};

struct CheckResult {
  /// How many tests passed. Any failure is of the next one.
  std::size_t passed = 0;
  std::optional<Failure> failure;
  /// The rest are of the tests that passed.
  double most_seconds = 0;
  std::uint64_t most_bytes = 0;
  /// How white space first differed, and what was first written to standard error.
  std::string layout_warning;
  std::string errors;
};

[[nodiscard]] Judgement judge_test(const Program& program, const processes::Run& run,
                                   const TestFile& file, const CheckOptions& options);

/// Runs the tests up to the first that fails. Which one that is does not depend on the jobs.
[[nodiscard]] CheckResult run_tests(const Program& program, std::span<const Test> tests,
                                    const CheckOptions& options);

/// The smallest valid input found in a few seconds on which the program fails in the same way.
/// Its answers are the oracle's, or else the trusted program's if that is not null.
[[nodiscard]] Failure shrink(Failure failure, const Program& program, Oracle& oracle,
                             const CheckOptions& options, TrustedProgram* trusted);

}  // namespace referee::judge
