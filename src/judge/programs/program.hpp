#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "format/input_format.hpp"
#include "processes/runner.hpp"

#include "processes/launcher.hpp"

namespace referee::judge {

/// A user's solution, ready to run.
struct Program {
  std::vector<std::string> command;
  /// Such as "C++"; empty if that is not known.
  std::string language;
  /// The limits that were asked for, with the language's allowance.
  processes::RunLimits limits;
  /// What the compiler said, if it refused the source. There is then no command.
  std::optional<std::string> compile_errors;
  /// What it said of a source that it took.
  std::string warnings;
  /// The source's name, if a sanitizer's report is a fault.
  std::optional<std::string> sanitized;
  /// If standard error holds this, the language's own runtime ran out of the memory it was given.
  std::optional<std::string> out_of_memory_mark;
  /// Files that the command needs and the cache does not hold. They go with the last copy of this.
  std::shared_ptr<const processes::TemporaryFolder> files;
};

struct BuildOptions {
  /// Such as "c++11", or Rust's edition.
  std::optional<std::string> standard;
  bool sanitizes = false;
};

/// A source file, compiled if it needs that, or an executable. Where the format has a signature, a
/// bare class gets a main that reads one case. Throws InputError if the file cannot be read, is of
/// no known kind, or needs a compiler or interpreter that is missing.
[[nodiscard]] Program program_from_file(const std::string& path, const format::InputFormat& format,
                                        const processes::RunLimits& limits,
                                        const BuildOptions& options = {});

/// Any command. One that starts a language's runtime gets its allowance.
[[nodiscard]] Program program_from_command(std::vector<std::string> command,
                                           const processes::RunLimits& limits);

}  // namespace referee::judge
