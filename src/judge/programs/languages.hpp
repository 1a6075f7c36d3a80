#pragma once

#include <span>
#include <string_view>

#include "format/input_format.hpp"
#include "judge/programs/program.hpp"
#include "judge/programs/source_file.hpp"
#include "judge/programs/source_tokens.hpp"

namespace referee::judge {

struct Submission {
  const SourceFile& source;
  const format::InputFormat& format;
  const BuildOptions& options;
  std::uint64_t memory_limit;  ///< without the allowance
};

/// What a language gets beyond the judge's limits. docs/running.md states each.
struct Allowance {
  double times = 1;
  double more_seconds = 0;
  std::uint64_t more_bytes = 0;
};

struct Language {
  std::string_view name;
  std::vector<std::string_view> extensions;
  /// A command with such a name, less its version, gets the allowance too.
  std::vector<std::string_view> runtimes;
  /// Gives the command for a source, or its compile errors.
  Program (*prepare)(const Submission&);
  Allowance allowance;
  std::string_view out_of_memory_mark;
  /// If a file may hold only a class.
  std::optional<SourceTokens::Syntax> class_syntax;
  bool has_standards = false;
  bool has_sanitizers = false;
};

[[nodiscard]] std::span<const Language> languages();

[[nodiscard]] Program cpp_program(const Submission& submission);
[[nodiscard]] Program c_program(const Submission& submission);
[[nodiscard]] Program python_program(const Submission& submission);
[[nodiscard]] Program java_program(const Submission& submission);

/// The start of a command for a JVM, whose heap and stack follow from the limit.
[[nodiscard]] std::vector<std::string> jvm_command(const std::string& java,
                                                   std::uint64_t memory_limit);

/// The words after `#!` in a script's first line.
[[nodiscard]] std::vector<std::string> interpreter_words(std::string_view script);
/// The first word of a command that is neither `env` nor one of its options and settings.
[[nodiscard]] std::string started_by(const std::vector<std::string>& command);

}  // namespace referee::judge
