#pragma once

#include <cstdint>

// The launcher's descendants, as /proc shows them. The launcher is a subreaper, so a process that
// loses its parent or leaves its session is still among them.
namespace referee::platform::launcher {

struct TreeUsage {
  double seconds = 0;  ///< of CPU time, without what the launcher has reaped
  std::uint64_t resident_bytes = 0;
  bool wants_a_core = false;  ///< some thread is running or ready to
};

/// Pages that processes share count for each of them, unless that would pass `memory_limit`.
[[nodiscard]] TreeUsage measure_descendants(std::uint64_t memory_limit);

/// Kills the launcher's own children with their process groups. Their orphans become its children.
/// False if it found none.
bool kill_children();

}  // namespace referee::platform::launcher
