#include "judge/programs/source_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "processes/files.hpp"
#include "text/decoder.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::judge {
namespace {

/// text::Decoder would also replace odd spaces and signs, and so change what a program prints.
std::string with_plain_line_ends(std::string_view bytes) {
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);
  std::string text;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    if (bytes.substr(at, 2) != "\r\n") text += bytes[at] == '\r' ? '\n' : bytes[at];
  }
  return text;
}

}  // namespace

SourceFile read_source_file(const std::string& path) {
  const std::string bytes = processes::first_bytes_of(path, kLongestSource + 1);
  if (bytes.size() > kLongestSource) {
    throw text::InputError(fmt::format("{} is too long for a source file: over {} MB",
                                       text::printable(path), kLongestSource >> 20));
  }
  std::string text = text::utf16_name(bytes) != nullptr
                         ? text::read_text(text::string_source(path, bytes), 2 * kLongestSource)
                         : with_plain_line_ends(bytes);
  const bool is_verbatim = text == bytes;
  return {path, std::filesystem::absolute(path), std::move(text), is_verbatim};
}

std::string without_plugin_tests(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kMarks{
      {{"BEGIN CUT HERE", "END CUT HERE"},
       {"BEGIN KAWIGIEDIT TESTING", "END KAWIGIEDIT TESTING"},
       {"CUT begin", "CUT end"}}};
  std::string kept(text);
  for (const auto& [opening, closing] : kMarks) {
    for (std::size_t at = kept.find(opening); at != std::string::npos;) {
      const std::size_t closed = kept.find(closing, at);
      // A mark that is left open runs to the end, unless the class comes after it.
      const auto comes_later = [&](const char* word) {
        return kept.find(word, at) != std::string::npos;
      };
      if (closed == std::string::npos && (comes_later("class ") || comes_later("struct "))) break;
      const std::size_t first = kept.rfind('\n', at) + 1;
      const std::size_t end = std::min(kept.find('\n', closed), kept.size());
      const std::string_view block = std::string_view(kept).substr(first, end - first);
      kept.replace(first, block.size(), std::ranges::count(block, '\n'), '\n');
      at = kept.find(opening, first);
    }
  }
  return kept;
}

}  // namespace referee::judge
