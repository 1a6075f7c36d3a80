#pragma once

#include "platform/launcher/protocol.hpp"

namespace referee::platform::launcher {

struct Job {
  const char* executable;
  char* const* arguments;
  const char* folder;
  int signals;  ///< a signalfd for SIGCHLD
};

/// Runs the program once, until it ends, passes a limit, or anything happens on the socket.
/// The launcher has no descendants afterwards.
[[nodiscard]] Report supervise(const Job& job, const RunLimits& limits);

}  // namespace referee::platform::launcher
