#pragma once

#include <string>
#include <vector>

#include "problems/problem.hpp"

namespace referee::problems {

/// What a judge's page says of a problem. Any text may hold any bytes.
struct ProblemPage {
  std::string title;
  std::string url;
  /// 0 if it does not say.
  double milliseconds = 0;
  double megabytes = 0;
  bool is_interactive = false;
  std::vector<Example> samples;
};

struct Skeleton {
  std::string rules;
  /// Of what was left out, each as a line to show.
  std::vector<std::string> notes;
};

/// A rules file that lacks only its `state` and `move` lines, with comments that show the way.
[[nodiscard]] Skeleton skeleton_for(const ProblemPage& page);

}  // namespace referee::problems
