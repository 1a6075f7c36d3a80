#pragma once

#include "problems/problem.hpp"

namespace referee::problems {

/// What the rules give for the input of one `sample`.
struct SampleTrial {
  const rules::SampleTest& sample;
  std::string found;
  bool is_whole = true;  ///< or else a short search did not reach every case
  /// The first that differs, counted from 1.
  std::optional<std::size_t> wrong_token;
};

/// Calls `use` with each trial as it ends.
void for_each_sample(const Problem& problem, SolverOptions options,
                     const std::function<void(const SampleTrial&)>& use);

/// Solves the `sample`s of a rules file, since a rule that was copied wrongly is the likeliest
/// error of all. Throws MismatchError, with both outputs, at the first that differs. The options'
/// `warn` hears of one that is out of reach.
void try_samples(const Problem& problem, const SolverOptions& options);

}  // namespace referee::problems
