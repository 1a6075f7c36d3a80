#include "processes/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <fstream>

#include "platform/descriptor.hpp"
#include "platform/host.hpp"
#include "text/display.hpp"
#include "text/error.hpp"
#include "text/source.hpp"

namespace referee::processes {
namespace {

[[noreturn]] void fail_to_write(const std::filesystem::path& path, int cause) {
  throw text::InputError(
      fmt::format("cannot write {}: {}", text::printable(path.string()), std::strerror(cause)));
}

/// Writes a draft beside the target, which `publish` then gives its name. Messages name `path`.
template <class Publish>
void write_through_draft(const std::filesystem::path& path, const std::filesystem::path& target,
                         std::string_view content, const Publish& publish) {
  const std::filesystem::path draft =
      target.parent_path() / fmt::format(".referee-{}.part", ::getpid());
  const platform::Descriptor file(
      ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.is_open()) fail_to_write(path, errno);
  // A limit on file sizes must fail the write, not end referee and leave the draft.
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  const bool is_done = platform::write_at(file.number(), content, 0) &&
                       ::fsync(file.number()) == 0 && publish(file.number(), draft);
  const int cause = errno;
  std::signal(SIGXFSZ, handler);
  if (is_done) return;
  ::unlink(draft.c_str());
  fail_to_write(path, cause);
}

}  // namespace

std::string first_bytes_of(const std::string& path, std::size_t most) {
  const text::Source source = text::file_source(path);
  std::string bytes;
  std::array<char, 16384> piece{};
  while (bytes.size() < most) {
    const std::size_t count = source.read(piece);
    if (count == 0) break;
    bytes.append(piece.data(), std::min(count, most - bytes.size()));
  }
  return bytes;
}

std::string file_start(const std::filesystem::path& path, std::size_t most) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  try {
    return first_bytes_of(path, most);
  } catch (const text::InputError&) {
    return "";
  }
}

void save_file(const std::filesystem::path& path, std::string_view content) {
  std::error_code shows_when_opening;
  std::filesystem::create_directories(path.parent_path(), shows_when_opening);
  const platform::Descriptor file(
      ::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!file.is_open() || !platform::write_at(file.number(), content, 0)) fail_to_write(path, errno);
}

void replace_file(const std::filesystem::path& path, std::string_view content) {
  namespace fs = std::filesystem;
  constexpr int kMostLinks = 40;
  std::error_code ignored;
  fs::path target = path;
  bool is_open_elsewhere = false;
  for (int links = 0; links < kMostLinks && fs::is_symlink(target, ignored); ++links) {
    // Such as /dev/stdout: whoever opened it holds the file itself, not its name.
    is_open_elsewhere = is_open_elsewhere || platform::lists_open_files(fs::canonical(
                                                 fs::absolute(target).parent_path(), ignored));
    target = target.parent_path() / fs::read_symlink(target, ignored);
  }
  struct stat old{};
  const bool exists = ::stat(path.c_str(), &old) == 0;
  if (is_open_elsewhere || (exists && !S_ISREG(old.st_mode))) {
    std::ofstream stream(path, std::ios::binary);
    stream << content;
    stream.close();
    if (!stream) fail_to_write(path, errno);
    return;
  }
  if (exists ? ::access(path.c_str(), W_OK) != 0 : errno != ENOENT) fail_to_write(path, errno);

  write_through_draft(path, target, content, [&](int file, const fs::path& draft) {
    return (!exists || ::fchmod(file, old.st_mode & 0777) == 0) &&
           ::rename(draft.c_str(), target.c_str()) == 0;
  });
}

void require_room_for_file(const std::filesystem::path& path) {
  struct stat old{};
  if (::lstat(path.c_str(), &old) == 0)
    throw text::InputError("will not overwrite " + text::printable(path.string()));
  if (errno != ENOENT || path.empty() ||
      ::access(std::filesystem::absolute(path).parent_path().c_str(), W_OK) != 0)
    fail_to_write(path, errno);
}

void create_file(const std::filesystem::path& path, std::string_view content) {
  require_room_for_file(path);
  write_through_draft(path, path, content, [&](int /*file*/, const std::filesystem::path& draft) {
    return platform::rename_unless_taken(draft, path);
  });
}

}  // namespace referee::processes
