#pragma once

#include <cstdint>
#include <limits>
#include <string>

namespace referee::platform {

struct RunLimits {
  double seconds = 2;                              ///< of CPU time; the wall time follows from it
  std::uint64_t bytes = std::uint64_t{256} << 20;  ///< of resident memory
  std::uint64_t output_bytes = std::uint64_t{16} << 20;
  /// Bounds the wall time further: how long the program may neither run nor wait for a core.
  double seconds_asleep = std::numeric_limits<double>::infinity();
  /// The program starts in an empty folder that is thrown away, not in referee's own.
  bool in_empty_folder = false;
};

/// How one run of a program went.
struct Run {
  enum class End { exited, signalled, cpu_time, wall_time, memory, output, cancelled };

  End end = End::exited;
  int code = 0;  ///< the exit code, or the signal's number
  double seconds = 0;
  std::uint64_t peak_bytes = 0;
  std::string output;
  std::string errors;  ///< without its middle if it is long
};

}  // namespace referee::platform
