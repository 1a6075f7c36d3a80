#pragma once

#include <string>

#include "patterns/finding.hpp"
#include "rules/budget.hpp"
#include "search/sample_case.hpp"

namespace referee::patterns {

/// How much an analysis takes on. Each does all that those before it do.
enum class Thoroughness {
  guess,  ///< as `quick`, but with no proof
  quick,  ///< only the methods that take about a second, for a caller that needs a proof
  full,
  /// It may also prove by searching the whole domain, which is of no use to a caller that only
  /// wants to save that search.
  report,
};

/// The form in which another program is to check a proof. A method that has it is preferred.
enum class Obligations { none, smt2, mona };

struct AnalysisOptions {
  /// Inputs that are fixed. The finding then speaks only of cases with those values.
  search::Settings settings;
  /// The analysis settles for what it has by then.
  double seconds = 20;
  Obligations obligations = Obligations::none;
  Thoroughness thoroughness = Thoroughness::report;
};

/// When an analysis that starts now must end, on the budget's clock.
[[nodiscard]] inline double deadline_of(const rules::Budget& budget,
                                        const AnalysisOptions& options) {
  return std::min(budget.seconds_spent() + options.seconds, budget.limits().seconds);
}

/// Guesses a formula for one aim from exact examples, and tries to prove it.
[[nodiscard]] Finding find_pattern(const rules::Game& game, const Aim& aim, rules::Budget& budget,
                                   const AnalysisOptions& options = {});

/// The same for each question of the output that `known` does not answer yet; never none. `known`
/// is of this game, and comes first.
[[nodiscard]] Findings find_patterns(const rules::Game& game, rules::Budget& budget,
                                     const AnalysisOptions& options = {}, Findings known = {});

struct Claim {
  Subject subject = Subject::losing;
  std::string text;
};

/// Proves, checks or refutes the user's own formula. Throws InputError if it is malformed.
[[nodiscard]] Finding test_claim(const rules::Game& game, const Claim& claim, rules::Budget& budget,
                                 const AnalysisOptions& options = {});

/// What was found with one input fixed at one value.
struct Sweep {
  std::string name;
  std::vector<std::pair<Int128, Finding>> findings;  ///< by consecutive values
};

/// A formula that has the input as a variable, for those of its values. The options' settings are
/// the others.
[[nodiscard]] Finding generalised(const rules::Game& game, const Sweep& sweep,
                                  rules::Budget& budget, const AnalysisOptions& options = {});

}  // namespace referee::patterns
