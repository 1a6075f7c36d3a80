#include "processes/executable.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

#include "platform/host.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::processes {
namespace {

std::optional<std::filesystem::path> if_executable(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || ::access(path.c_str(), X_OK) != 0) {
    return std::nullopt;
  }
  return std::filesystem::absolute(path);
}

}  // namespace

std::optional<std::filesystem::path> find_executable(const std::string& name) {
  if (name.find('/') != std::string::npos) return if_executable(name);
  const char* const variable = std::getenv("PATH");
  const std::string_view folders = variable != nullptr ? variable : "/bin:/usr/bin";
  for (std::size_t start = 0; start <= folders.size();) {
    const std::size_t end = std::min(folders.find(':', start), folders.size());
    auto found = if_executable(std::filesystem::path(folders.substr(start, end - start)) / name);
    if (found) return found;
    start = end + 1;
  }
  return std::nullopt;
}

std::filesystem::path require_executable(const std::string& name) {
  const auto found = find_executable(name);
  if (found) return *found;
  const bool exists = ::access(name.c_str(), F_OK) == 0;
  std::string reason = exists ? "it is not an executable file" : "there is no such file";
  if (name.find('/') == std::string::npos) {
    reason = "there is no such command on the PATH";
    if (if_executable(name)) reason += fmt::format("; did you mean ./{}?", text::printable(name));
  }
  throw text::InputError(fmt::format("cannot run {}: {}", text::printable(name), reason));
}

std::optional<std::string> own_identity() {
  struct stat file{};
  if (::stat(platform::own_file().c_str(), &file) != 0) return std::nullopt;
  return fmt::format("{} {} {} {}.{}", file.st_dev, file.st_ino, file.st_size, file.st_ctim.tv_sec,
                     file.st_ctim.tv_nsec);
}

}  // namespace referee::processes
