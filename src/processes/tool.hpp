#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "processes/runner.hpp"

namespace referee::processes {

/// A compiler or an interpreter.
struct Tool {
  /// The first word is an absolute path.
  std::vector<std::string> words;

  struct Lookup {
    /// An environment variable that may name a tool instead, perhaps with flags.
    const char* variable;
    /// Debian's, if it is not the first name.
    const char* package;
  };

  /// The first of the names that is on the PATH. Throws InputError, which names the `role`.
  [[nodiscard]] static Tool find(std::string_view role, std::initializer_list<const char*> names,
                                 Lookup lookup = {});

  /// A text that changes when the tool is replaced.
  [[nodiscard]] std::string identity() const;

  /// Runs it within limits that are ample for a compiler.
  [[nodiscard]] Run run(const std::vector<std::string>& arguments,
                        std::string_view input = {}) const;
};

/// $CXX, or else the one on the PATH. Throws InputError if there is none.
[[nodiscard]] Tool cpp_compiler();

[[nodiscard]] std::vector<std::string> split_at_spaces(std::string_view text);

/// What to tell the user about a compiler's run; nothing if it succeeded.
[[nodiscard]] std::optional<std::string> compiler_complaint(const Run& run);

}  // namespace referee::processes
