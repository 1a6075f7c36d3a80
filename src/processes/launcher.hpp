#pragma once

#include <sys/types.h>

#include <filesystem>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "platform/descriptor.hpp"
#include "processes/runner.hpp"

namespace referee::processes {

/// Referee's end of one launcher process; launcher/main.cpp is the other.
class Launcher {
 public:
  /// `job` is an executable and then its whole argv, or nothing if only the folder is wanted.
  /// Throws InputError if the launcher cannot start or cannot make a folder in `parent`.
  Launcher(const std::filesystem::path& parent, const std::vector<std::string>& job);
  Launcher(const Launcher&) = delete;
  Launcher& operator=(const Launcher&) = delete;
  /// Waits until the folder has gone.
  ~Launcher();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }

  [[nodiscard]] Run run(std::string_view input, const RunLimits& limits,
                        const std::stop_token& stop);

 private:
  void end();

  std::string program_name_;
  platform::Descriptor input_;
  platform::Descriptor result_;
  platform::Descriptor socket_;
  pid_t process_ = -1;
  std::filesystem::path folder_;
};

/// $TMPDIR if it can be written to, and otherwise /tmp.
[[nodiscard]] std::filesystem::path system_temporary_folder();

/// A new folder that goes away with its contents, even if referee is killed.
class TemporaryFolder {
 public:
  /// Throws InputError if it cannot be made.
  explicit TemporaryFolder(const std::filesystem::path& parent = system_temporary_folder())
      : keeper_(parent, {}) {}

  [[nodiscard]] const std::filesystem::path& path() const { return keeper_.folder(); }

 private:
  Launcher keeper_;
};

}  // namespace referee::processes
