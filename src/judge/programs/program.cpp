#include "judge/programs/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "judge/programs/bare_class.hpp"
#include "judge/programs/languages.hpp"
#include "processes/executable.hpp"
#include "processes/tool.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::judge {
namespace {

namespace fs = std::filesystem;

// Shadow memory, red zones and a quarantine of what was freed.
constexpr Allowance kForSanitizers{4, 1, std::uint64_t{1} << 30};

Program with_allowance(Program program, const Language* language,
                       const processes::RunLimits& limits) {
  program.limits = limits;
  if (language == nullptr) return program;
  program.language = language->name;
  if (program.sanitized) program.language += " with sanitizers";
  if (!language->out_of_memory_mark.empty())
    program.out_of_memory_mark = language->out_of_memory_mark;
  const Allowance& allowance = program.sanitized ? kForSanitizers : language->allowance;
  if (allowance.times == 1) return program;
  program.limits.seconds = allowance.times * limits.seconds + allowance.more_seconds;
  // A slow language sleeps no longer than a fast one.
  program.limits.seconds_asleep = 2 * limits.seconds + 1;
  program.limits.bytes += std::min(allowance.more_bytes, UINT64_MAX - limits.bytes);
  return program;
}

const Language* language_with(std::vector<std::string_view> Language::* names,
                              std::string_view name) {
  const auto found = std::ranges::find_if(
      languages(), [&](const Language& each) { return std::ranges::count(each.*names, name) > 0; });
  return found == languages().end() ? nullptr : &*found;
}

const Language* language_of_extension(std::string extension) {
  if (const Language* exactly = language_with(&Language::extensions, extension)) return exactly;
  return language_with(&Language::extensions, text::in_lower_case(std::move(extension)));
}

const Language* language_started_by(const std::vector<std::string>& command) {
  std::string name = fs::path(started_by(command)).filename();
  name.erase(name.find_last_not_of("0123456789.") + 1);
  return language_with(&Language::runtimes, name);
}

Program program_from_source(const Submission& submission, const Language& language) {
  Program program = language.prepare(submission);
  // Python compiles a lone class, and would then print nothing.
  if (submission.format.signature || !language.class_syntax ||
      (!program.compile_errors && language.class_syntax != SourceTokens::Syntax::python))
    return program;
  if (auto uncalled = uncalled_class(submission.source, *language.class_syntax))
    return {.compile_errors = std::move(uncalled)};
  return program;
}

void check_options(const BuildOptions& options, const Language* language) {
  if (options.sanitizes && (language == nullptr || !language->has_sanitizers))
    throw text::InputError("--sanitize needs a source in C or C++");
  if (options.standard && (language == nullptr || !language->has_standards))
    throw text::InputError("--std needs a source in C, C++ or Rust");
}

}  // namespace

Program program_from_file(const std::string& path, const format::InputFormat& format,
                          const processes::RunLimits& limits, const BuildOptions& options) {
  const Language* language = language_of_extension(fs::path(path).extension());
  check_options(options, language);
  if (language != nullptr) {
    const SourceFile source = read_source_file(path);
    Program program = with_allowance(
        program_from_source({source, format, options, limits.bytes}, *language), language, limits);
    program.limits.in_empty_folder = true;
    return program;
  }
  const auto executable = processes::find_executable(fs::path(".") / path);
  if (executable) return program_from_command({fs::absolute(path)}, limits);
  std::error_code missing;
  const bool is_folder = fs::is_directory(path, missing);
  const std::string name = text::printable(path);
  if (missing) throw text::InputError(fmt::format("cannot read {}: {}", name, missing.message()));
  if (is_folder) throw text::InputError(name + " is a folder, not a solution");
  std::vector<std::string> known;
  for (const Language& each : languages())
    known.push_back(fmt::format("{} ({})", each.name, each.extensions.front()));
  throw text::InputError(
      fmt::format("{} is neither an executable nor a source in {}; --command runs anything else",
                  name, fmt::join(known, ", ")));
}

Program program_from_command(std::vector<std::string> command, const processes::RunLimits& limits) {
  if (command.empty()) throw text::InputError("there is no command to run");
  const std::vector<std::string> interpreter =
      interpreter_words(processes::file_start(processes::require_executable(command.front()), 256));
  // Otherwise a missing interpreter would look like a crash of the script.
  if (!interpreter.empty()) {
    const bool through_env = fs::path(interpreter[0]).filename() == "env" &&
                             interpreter.size() == 2 && !interpreter[1].starts_with('-');
    const std::string& needed = interpreter[through_env ? 1 : 0];
    if (!processes::find_executable(needed)) {
      throw text::InputError(fmt::format("cannot run {}: its interpreter {} is missing",
                                         text::printable(command.front()), text::quote(needed)));
    }
  }
  const Language* language = language_started_by(command);
  if (language == nullptr) language = language_started_by(interpreter);
  return with_allowance({.command = std::move(command)}, language, limits);
}

}  // namespace referee::judge
