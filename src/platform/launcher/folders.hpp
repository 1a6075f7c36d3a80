#pragma once

#include <dirent.h>

#include <cstdlib>

namespace referee::platform::launcher {

/// Visits each entry whose name is a number, as /proc names processes, threads and descriptors.
template <class Visit>
void for_each_number_in(const char* folder, const Visit& visit) {
  DIR* const entries = ::opendir(folder);
  if (entries == nullptr) return;
  for (const dirent* entry = ::readdir(entries); entry != nullptr; entry = ::readdir(entries)) {
    char* end = nullptr;
    const long number = std::strtol(entry->d_name, &end, 10);
    if (*end == '\0') visit(static_cast<int>(number));
  }
  ::closedir(entries);
}

/// Leaves an empty folder at the path, whatever a program did to it. Follows no links.
void empty_folder(const char* path);

void remove_folder(const char* path);

}  // namespace referee::platform::launcher
