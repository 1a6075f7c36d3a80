#pragma once

#include <optional>

#include "patterns/analysis.hpp"

// Proofs of the formulas of games of lists. Each fills in the finding's obligations, and with a
// proof gives it a game with more slots.
namespace referee::patterns {

[[nodiscard]] std::optional<Proof> prove_by_folds(Finding& finding, rules::Budget& budget,
                                                  double seconds);

/// A formula for the openings need not hold later in play, where an item may be below its limit and
/// a number need not be what it starts at. So the game that may open like that is analysed. What is
/// proved of it may replace the finding's formula.
[[nodiscard]] std::optional<Proof> prove_by_widening(Finding& finding, rules::Budget& budget,
                                                     const AnalysisOptions& options);

}  // namespace referee::patterns
