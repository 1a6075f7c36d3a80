#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string>
#include <vector>

namespace referee::testing {

struct Result {
  int exit_code = 0;  ///< 128 + the signal's number if one ended it
  std::string output;
  std::string errors;
};

/// A folder that is removed with everything in it.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] std::string path(const std::string& name) const { return folder_ / name; }
  /// Gives the file's path.
  std::string write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path folder_;
};

[[nodiscard]] std::string read_file(const std::string& path);

/// Runs any command to its end.
Result run_command(const std::vector<std::string>& command, const std::string& input = "");

/// Runs the built `referee` to its end.
Result run_referee(std::vector<std::string> arguments, const std::string& input = "");

/// Runs a line of bash in the source folder, with `referee` on the path.
Result run_shell(const std::string& line);

/// The built `referee` on a terminal of its own.
class TerminalSession {
 public:
  explicit TerminalSession(std::vector<std::string> arguments);
  TerminalSession(const TerminalSession&) = delete;
  TerminalSession& operator=(const TerminalSession&) = delete;
  ~TerminalSession();

  void type(const std::string& keys) const;
  /// Waits until the terminal shows the text. False if the program ends or stalls first.
  [[nodiscard]] bool shows(const std::string& text);
  [[nodiscard]] int wait();

 private:
  int terminal_ = -1;
  pid_t process_ = -1;
  std::string unseen_;
};

}  // namespace referee::testing
