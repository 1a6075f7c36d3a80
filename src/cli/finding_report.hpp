#pragma once

#include <string>
#include <vector>

#include "cli/output_file.hpp"
#include "patterns/analysis.hpp"
#include "problems/problem.hpp"

namespace referee::cli {

/// The formula or the hints, and under them the status with its evidence.
[[nodiscard]] std::string finding_text(const patterns::Finding& finding);

/// For a figure: the status, and the formula on a line of its own. Empty if there is no formula.
[[nodiscard]] std::vector<std::string> finding_caption(const patterns::Finding& finding);

/// Adds the weakest finding to a JSON object, and any others under `other_findings`.
void add_findings(const patterns::Findings& findings, problems::Json& object);

/// Writes the proof's obligations to the file, or tells the user why there are none.
/// Throws InputError if the file cannot be written.
void write_obligations(const patterns::Finding& finding, patterns::Obligations form,
                       const OutputFile& file);

}  // namespace referee::cli
