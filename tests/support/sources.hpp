#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "text/source.hpp"

namespace referee::testing {

/// A source named "in" that gives at most `piece` bytes at a time, as a slow pipe would.
inline text::Source source_of(std::string bytes, std::size_t piece = SIZE_MAX) {
  text::Source source = text::string_source("in", std::move(bytes));
  source.read = [piece, read = std::move(source.read)](std::span<char> buffer) {
    return read(buffer.first(std::min(piece, buffer.size())));
  };
  return source;
}

/// ASCII text as UTF-16.
inline std::string utf16(const std::string& text, bool little_endian = true) {
  std::string bytes;
  for (const char character : text) {
    bytes += little_endian ? std::string{character, '\0'} : std::string{'\0', character};
  }
  return bytes;
}

inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace referee::testing
