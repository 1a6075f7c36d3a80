#pragma once

#include <string>
#include <vector>

#include "problems/problem.hpp"

namespace referee::judge::exporting {

/// A mistake that contestants make, as programs of which any may turn out to be right.
struct Flaw {
  struct Attempt {
    std::string source;
    std::string description;  ///< a sentence of plain text
  };

  std::string name;
  /// It is meant to be too slow, and never wrong.
  bool is_slow = false;
  /// The best first.
  std::vector<Attempt> attempts;
};

/// The brute force, the accepted program in 32 bits, and a rule that fits only small cases.
[[nodiscard]] std::vector<Flaw> flaws_of(const problems::Problem& problem,
                                         const std::string& accepted, rules::Budget& budget);

}  // namespace referee::judge::exporting
