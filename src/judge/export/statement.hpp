#pragma once

#include <span>
#include <string>

#include "judge/export/game_text.hpp"
#include "judge/export/input_text.hpp"
#include "judge/export/metadata.hpp"
#include "judge/export/sample_play.hpp"
#include "judge/oracle.hpp"
#include "problems/problem.hpp"

namespace referee::judge::exporting {

/// What a statement needs to know beyond its problem.
struct StatementFacts {
  FileSizes largest;
  Draws draws = Draws::impossible;
  Comparison comparison;
  std::span<const TestFile> samples;
  std::vector<SamplePlay> plays;
};

/// The story, the input and the output. Plain text also has the limits and the samples, which the
/// format's tools add to LaTeX themselves.
[[nodiscard]] std::string statement_of(const problems::Problem& problem,
                                       const StatementFacts& facts, Markup markup);

}  // namespace referee::judge::exporting
