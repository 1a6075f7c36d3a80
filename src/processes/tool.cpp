#include "processes/tool.hpp"

#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <cstdlib>

#include "platform/host.hpp"
#include "processes/executable.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::processes {
namespace {

constexpr RunLimits kCompilerLimits{
    .seconds = 60, .bytes = std::uint64_t{2} << 30, .output_bytes = std::uint64_t{256} << 20};

}  // namespace

std::vector<std::string> split_at_spaces(std::string_view text) {
  std::vector<std::string> words;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t", start), text.size());
    if (end > start) words.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return words;
}

Tool Tool::find(std::string_view role, std::initializer_list<const char*> names, Lookup lookup) {
  const char* const variable = lookup.variable;
  const char* const setting = variable != nullptr ? std::getenv(variable) : nullptr;
  std::vector<std::string> words = split_at_spaces(setting != nullptr ? setting : "");
  if (words.empty()) {
    for (const char* name : names) {
      if (const auto path = find_executable(name)) return {{path->string()}};
    }
    throw text::InputError(fmt::format("cannot find {}: install {}, or put {} on the PATH", role,
                                       lookup.package != nullptr ? lookup.package : *names.begin(),
                                       lookup.package != nullptr ? *names.begin() : "it"));
  }
  // A path may have spaces of its own.
  if (find_executable(setting)) words = {setting};
  const auto path = find_executable(words.front());
  if (!path) {
    throw text::InputError(fmt::format("cannot find {}: ${} names {}, which is not a command", role,
                                       variable, text::printable(words.front())));
  }
  words.front() = *path;
  return {words};
}

Tool cpp_compiler() {
  return Tool::find("a C++ compiler", {"g++", "c++", "clang++"}, {.variable = "CXX"});
}

std::string Tool::identity() const {
  std::string identity;
  for (const std::string& word : words) {
    // Any word may be the compiler, as in "ccache g++".
    struct stat file{};
    ::stat(find_executable(word).value_or("").c_str(), &file);
    identity += fmt::format("{} {} {} {}.{}\n", word, file.st_ino, file.st_size,
                            file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
  }
  return identity;
}

Run Tool::run(const std::vector<std::string>& arguments, std::string_view input) const {
  std::vector<std::string> command = words;
  command.insert(command.end(), arguments.begin(), arguments.end());
  return Runner(command).run(input, kCompilerLimits);
}

std::optional<std::string> compiler_complaint(const Run& run) {
  switch (run.end) {
    case Run::End::exited:
      if (run.code == 0) return std::nullopt;
      if (!run.errors.empty()) return run.errors;
      return fmt::format("the compiler exited with code {}\n", run.code);
    case Run::End::signalled:
      return fmt::format("{}the compiler died of {}\n", run.errors,
                         platform::signal_name(run.code));
    case Run::End::memory:
      return fmt::format("{}the compiler needed more than {} MB\n", run.errors,
                         kCompilerLimits.bytes >> 20);
    case Run::End::output:
      return fmt::format("{}the compiler printed too much\n", run.errors);
    default:
      return fmt::format("{}the compiler took more than {} s\n", run.errors,
                         kCompilerLimits.seconds);
  }
}

}  // namespace referee::processes
