#pragma once

#include <nlohmann/json_fwd.hpp>

#include "patterns/finding.hpp"

// Findings as plain data. Trees are kept as trees, since a proof's domain may use a name that the
// state hides. Only the build that wrote a record can read it.
namespace referee::problems {

/// `analysed` is the game before it gained the findings' slots.
[[nodiscard]] nlohmann::json record_of(const patterns::Findings& findings,
                                       const rules::Game& analysed);
[[nodiscard]] patterns::Findings findings_from(const nlohmann::json& record, rules::Game analysed);

}  // namespace referee::problems
