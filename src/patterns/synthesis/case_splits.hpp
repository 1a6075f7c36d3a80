#pragma once

#include "patterns/synthesis/conditions.hpp"

namespace referee::patterns::synthesis {

struct Splitting {
  /// How deep the splits may nest that leave work on both sides.
  int depth = 0;
  /// Once these are spent, the best so far stands.
  std::uint64_t steps = 0;
};

struct Fitting {
  Term formula;  ///< null if none was found
  /// Terms and conditions that account for much of the answers, the most telling first.
  std::vector<Term> telling;
};

/// The cheapest formula that it finds for all of a small task, of those that cost less than
/// `bound`: solvers at the leaves, and case splits above them by branch and bound.
[[nodiscard]] Fitting fit_by_cases(const Task& task, const Bank& bank, Splitting splitting,
                                   int bound, rules::Budget& budget);

}  // namespace referee::patterns::synthesis
