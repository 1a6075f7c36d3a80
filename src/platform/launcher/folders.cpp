#include "platform/launcher/folders.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>

namespace referee::platform::launcher {
namespace {

/// False if there is no such folder.
bool remove_contents(int parent, const char* name) {
  struct stat status{};
  if (::fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0) return false;
  if ((status.st_mode & S_IRWXU) != S_IRWXU && S_ISDIR(status.st_mode)) {
    ::fchmodat(parent, name, S_IRWXU, 0);
  }
  const int folder = ::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  DIR* const entries = folder < 0 ? nullptr : ::fdopendir(folder);
  if (entries == nullptr) return false;
  for (const dirent* entry = ::readdir(entries); entry != nullptr; entry = ::readdir(entries)) {
    const std::string_view entry_name = entry->d_name;
    if (entry_name == "." || entry_name == "..") continue;
    if (::unlinkat(folder, entry->d_name, 0) == 0) continue;
    remove_contents(folder, entry->d_name);
    ::unlinkat(folder, entry->d_name, AT_REMOVEDIR);
  }
  ::closedir(entries);
  return true;
}

}  // namespace

void empty_folder(const char* path) {
  if (!remove_contents(AT_FDCWD, path)) ::mkdir(path, S_IRWXU);
}

void remove_folder(const char* path) {
  // A compiler that another launcher has yet to kill may still be adding files.
  constexpr int kAttempts = 100;
  constexpr useconds_t kPause = 10'000;
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    remove_contents(AT_FDCWD, path);
    if (::rmdir(path) == 0 || errno != ENOTEMPTY) return;
    ::usleep(kPause);
  }
}

}  // namespace referee::platform::launcher
