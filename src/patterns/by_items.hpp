#pragma once

#include <optional>

#include "patterns/analysis.hpp"

namespace referee::patterns {

/// Where each move changes one item of a list and looks at no other, the list is a sum of its
/// items. Search reaches far larger single items than lists, so their Grundy values are analysed,
/// and the result is stated for the opening. Nothing for any other game, or if that finds nothing.
[[nodiscard]] std::optional<Finding> find_by_items(const rules::Game& game, rules::Budget& budget,
                                                   const AnalysisOptions& options);

}  // namespace referee::patterns
