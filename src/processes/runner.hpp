#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "platform/run.hpp"

namespace referee::processes {

class Launcher;

using platform::Run;
using platform::RunLimits;

/// Runs one command again and again, one run at a time. Each thread needs a runner of its own.
class Runner {
 public:
  explicit Runner(std::vector<std::string> command);
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  ~Runner();

  /// No process of the run outlives the call. Throws InputError if the command cannot be started.
  [[nodiscard]] Run run(std::string_view input, const RunLimits& limits,
                        const std::stop_token& stop = {});

 private:
  std::vector<std::string> command_;
  std::unique_ptr<Launcher> launcher_;  // started by the first run
};

}  // namespace referee::processes
