#pragma once

#include "judge/check.hpp"
#include "judge/trusted_program.hpp"

namespace referee::judge {

/// Sets the tests of one check, from all that is known of the answers, and shrinks what fails.
class Examiner {
 public:
  /// The problem must outlive it. With `may_guess`, a checked formula answers what nothing exact
  /// does. With a trusted program, only that answers.
  Examiner(const problems::Problem& problem, problems::SolverOptions exact, bool may_guess,
           std::optional<Program> trusted);

  /// They go to the judge's limits, whether or not answers do.
  [[nodiscard]] Suite tests(std::uint64_t seed);
  [[nodiscard]] Suite tests_in(text::Source input);
  /// Empty if the rules do not say.
  [[nodiscard]] std::vector<ItemShape> shape_of_output() const;

  /// Its answers are exact where they can be. Throws MismatchError if that shows a guess wrong.
  [[nodiscard]] Failure shrunk(Failure failure, const Program& program,
                               const CheckOptions& options);
  /// There is none beside a trusted program.
  [[nodiscard]] problems::Solver& exact_solver() { return exact_.value().solver(); }

 private:
  [[nodiscard]] Suite trusted_tests(std::uint64_t seed);
  void add_guesses(Suite& suite, std::uint64_t seed);

  const problems::Problem& problem_;
  problems::SolverOptions options_;
  bool may_guess_;
  Oracle blind_;
  std::optional<Oracle> exact_;
  std::optional<Oracle> guessing_;
  std::optional<TrustedProgram> trusted_;
};

}  // namespace referee::judge
