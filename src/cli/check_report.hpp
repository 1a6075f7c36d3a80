#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>

#include "judge/check.hpp"

namespace referee::cli {

/// Everything that `check` has to say.
struct CheckReport {
  judge::Program program;
  /// The limits before the language's allowance.
  processes::RunLimits asked_limits;
  judge::Suite suite;
  /// The number of the suite's first test.
  std::size_t first_test = 1;
  /// Its failure has been shrunk.
  judge::CheckResult result;
  /// The failing case as LeetCode takes it, for a game with a method.
  std::string arguments;
  problems::Json witness;
  std::string repeat_command;

  [[nodiscard]] judge::Verdict verdict() const;
};

/// A longer failing input is shown in part, and not written into the command that repeats it.
[[nodiscard]] bool is_short_input(const std::string& input);

/// The start of a text, indented and safe for a terminal.
[[nodiscard]] std::string excerpt_lines(std::string_view text);

[[nodiscard]] std::string to_text(const CheckReport& report);
[[nodiscard]] problems::Json to_json(const CheckReport& report);

}  // namespace referee::cli
