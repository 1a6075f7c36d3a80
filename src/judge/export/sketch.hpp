#pragma once

#include <string>

#include "judge/export/submissions.hpp"

namespace referee::judge::exporting {

/// In Markdown: how the problem is solved, how sure that is, and which submissions fail.
[[nodiscard]] std::string sketch_of(const problems::Problem& problem,
                                    const codegen::Solution& accepted,
                                    const TriedSubmissions& tried);

}  // namespace referee::judge::exporting
