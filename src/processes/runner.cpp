#include "processes/runner.hpp"

#include <cstring>
#include <utility>

#include "processes/executable.hpp"
#include "processes/launcher.hpp"
#include "text/error.hpp"

namespace referee::processes {

Runner::Runner(std::vector<std::string> command) : command_(std::move(command)) {}

Runner::~Runner() = default;

Run Runner::run(std::string_view input, const RunLimits& limits, const std::stop_token& stop) {
  if (stop.stop_requested()) return {.end = Run::End::cancelled};
  if (!launcher_) {
    if (command_.empty()) throw text::InputError("there is no command to run");
    std::vector<std::string> job{require_executable(command_.front())};
    job.insert(job.end(), command_.begin(), command_.end());
    launcher_ = std::make_unique<Launcher>(system_temporary_folder(), job);
  }
  return launcher_->run(input, limits, stop);
}

}  // namespace referee::processes
