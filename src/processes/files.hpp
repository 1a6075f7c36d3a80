#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

namespace referee::processes {

/// At most the first `most` bytes. Throws InputError if the file cannot be read.
[[nodiscard]] std::string first_bytes_of(const std::string& path, std::size_t most);

/// The same, but empty if it is not a regular file that can be read.
[[nodiscard]] std::string file_start(const std::filesystem::path& path, std::size_t most);

/// Makes the folders above it too. Throws InputError if that fails.
void save_file(const std::filesystem::path& path, std::string_view content);

/// The file ends up with all the content, or stays as it was. Links and permissions are kept, and a
/// device or a pipe is just written to. Throws InputError if that fails.
void replace_file(const std::filesystem::path& path, std::string_view content);

/// Throws InputError unless create_file() has a fair chance.
void require_room_for_file(const std::filesystem::path& path);
/// A new file with all the content, or none. Throws InputError if that fails, or the name is taken.
void create_file(const std::filesystem::path& path, std::string_view content);

}  // namespace referee::processes
