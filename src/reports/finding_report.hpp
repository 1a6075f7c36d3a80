#pragma once

#include <string>
#include <vector>

#include "patterns/analysis.hpp"
#include "problems/problem.hpp"

namespace referee::reports {

/// The formula or the hints, and under them the status with its evidence.
[[nodiscard]] std::string finding_text(const patterns::Finding& finding);
[[nodiscard]] std::string findings_text(const patterns::Findings& findings);

/// For a figure: the status, and the formula on a line of its own. Empty if there is no formula.
[[nodiscard]] std::vector<std::string> finding_caption(const patterns::Finding& finding);

/// It stands for them all, so that no status says more than is known.
[[nodiscard]] const patterns::Finding& weakest_of(const patterns::Findings& findings);

/// Adds the weakest finding to a JSON object, and any others under `other_findings`.
void add_findings(const patterns::Findings& findings, problems::Json& object);

}  // namespace referee::reports
