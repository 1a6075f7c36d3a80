#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>

namespace referee::text {

/// Bytes that arrive in pieces.
struct Source {
  std::string name;
  /// Fills the start of the buffer and gives the count, or 0 at the end. It waits for one byte at
  /// most, so a line typed at a terminal arrives at once. Throws InputError if reading fails.
  std::function<std::size_t(std::span<char>)> read;
};

/// Throws InputError if the file cannot be opened.
[[nodiscard]] Source file_source(const std::string& path);
[[nodiscard]] Source standard_input();
/// "-" stands for standard input.
[[nodiscard]] Source file_or_standard_input(const std::string& path);
[[nodiscard]] Source string_source(std::string name, std::string bytes);

}  // namespace referee::text
