#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "platform/descriptor.hpp"

// What POSIX does not offer. A port to another system replaces linux.cpp and launcher/.
namespace referee::platform {

/// Of the machine, or of its container.
[[nodiscard]] std::uint64_t memory_bytes();
[[nodiscard]] std::size_t usable_cores();

/// Of this process.
[[nodiscard]] std::uint64_t resident_bytes();
/// What RLIMIT_DATA counts, and the stack.
[[nodiscard]] std::uint64_t data_bytes();

/// Only a hint. `start` is that of a page.
void ask_for_huge_pages(void* start, std::size_t bytes);

/// A file with no place on any disk, closed on exec. -1, with errno set, if there can be none.
[[nodiscard]] int memory_file(const char* name, bool may_be_run = false);
/// A path by which this process can open, load or run the file.
[[nodiscard]] std::string path_of(const Descriptor& file);
/// Whether the folder's links stand for files that some process has open.
[[nodiscard]] bool lists_open_files(const std::filesystem::path& canonical_folder);
/// False, with errno set, if something has the new name or the renaming fails.
[[nodiscard]] bool rename_unless_taken(const std::filesystem::path& from,
                                       const std::filesystem::path& to);
/// The program or the shared library that holds this code.
[[nodiscard]] std::string own_file();

/// For a copy made by fork.
void die_with_parent();
/// "SIGSEGV".
[[nodiscard]] std::string signal_name(int signal);

/// The executable file of launcher/. cmake/Launcher.cmake builds it in.
[[nodiscard]] std::string_view launcher_image();

}  // namespace referee::platform
