#pragma once

#include <string>

#include "patterns/finding.hpp"
#include "rules/budget.hpp"
#include "search/sample_case.hpp"

namespace referee::patterns {

struct AnalysisOptions {
  /// Inputs that are fixed. The finding then speaks only of cases with those values.
  search::Settings settings;
  /// The analysis settles for what it has by then.
  double seconds = 20;
  /// Prefers a proof whose obligations another solver can check.
  bool wants_smt2 = false;
  /// Off where the proof would only do the search that it is meant to save.
  bool may_search_whole_domain = true;
};

/// Guesses a formula from exact tables, and tries to prove it.
[[nodiscard]] Finding find_pattern(const rules::Game& game, rules::Budget& budget,
                                   const AnalysisOptions& options = {});

/// Proves, checks or refutes the user's own formula. Throws InputError if it is malformed.
[[nodiscard]] Finding test_claim(const rules::Game& game, Subject subject, const std::string& claim,
                                 rules::Budget& budget, const AnalysisOptions& options = {});

}  // namespace referee::patterns
