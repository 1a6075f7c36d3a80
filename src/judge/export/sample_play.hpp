#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/export/markup.hpp"
#include "judge/oracle.hpp"
#include "problems/games/workbench.hpp"

namespace referee::judge::exporting {

/// A whole game of perfect play from one case of a sample, in plain text.
struct SamplePlay {
  std::string opening;
  std::vector<std::string> moves;
  std::string end;
};

/// Plays out the small cases of a problem.
class SamplePlayer {
 public:
  /// The problem must outlive it.
  SamplePlayer(const problems::Problem& problem, problems::SolverOptions options);

  /// Nothing unless the case is a game that ends within a few moves that are short to write.
  [[nodiscard]] std::optional<SamplePlay> play(const format::Case& asked);

  /// The longest such game for each of two answers, each opening with the place of its case.
  [[nodiscard]] std::vector<SamplePlay> explain(std::span<const TestFile> samples);

 private:
  std::optional<problems::Workbench> bench_;
};

[[nodiscard]] std::string play_blocks(std::span<const SamplePlay> plays, const Markup& markup);

}  // namespace referee::judge::exporting
