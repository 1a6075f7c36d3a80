#pragma once

#include "patterns/analysis.hpp"

// Analyses whose findings are kept on disk, by the rules' text and by this very program. An entry
// that is damaged, or of other rules or another build, is never read: the analysis runs again.
namespace referee::problems {

/// As patterns::find_patterns. `claimed`, if not null, is a claim about the game.
[[nodiscard]] patterns::Findings remembered_patterns(const rules::Game& game, rules::Budget& budget,
                                                     const patterns::AnalysisOptions& options,
                                                     const patterns::Finding* claimed = nullptr);

/// As patterns::test_claim.
[[nodiscard]] patterns::Finding remembered_claim(const rules::Game& game,
                                                 const patterns::Claim& claim,
                                                 rules::Budget& budget,
                                                 const patterns::AnalysisOptions& options);

}  // namespace referee::problems
