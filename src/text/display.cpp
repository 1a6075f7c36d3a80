#include "text/display.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <vector>

#include "text/utf8.hpp"

namespace referee::text {
namespace {

constexpr std::size_t kLongestExcerpt = 40;

/// Edits from one word to the other, without regard to case. A swap of neighbours is one edit.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  const auto same = [&](std::size_t i, std::size_t j) {
    return std::tolower(static_cast<unsigned char>(from[i - 1])) ==
           std::tolower(static_cast<unsigned char>(to[j - 1]));
  };
  std::vector edits(from.size() + 1, std::vector<std::size_t>(to.size() + 1));
  for (std::size_t i = 0; i <= from.size(); ++i) {
    for (std::size_t j = 0; j <= to.size(); ++j) {
      std::size_t& best = edits[i][j];
      best = i + j;
      if (i == 0 || j == 0) continue;
      best = std::min(
          {edits[i - 1][j] + 1, edits[i][j - 1] + 1, edits[i - 1][j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        best = std::min(best, edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto [code, length, valid] = first_character(text);
    if (!valid || code < 0x20 || (code >= 0x7F && code < 0xA0)) {
      shown += fmt::format("\\x{:02x}", static_cast<unsigned>(code));
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return shown;
}

std::string on_one_line(std::string_view lines) {
  if (lines.ends_with('\n')) lines.remove_suffix(1);
  std::string line;
  for (const char character : lines)
    line += character == '\n' ? std::string(" / ") : std::string(1, character);
  return line.empty() ? "(nothing)" : printable(line);
}

std::string quote(std::string_view text) {
  if (text.size() <= kLongestExcerpt) return "'" + printable(text) + "'";
  std::size_t cut = kLongestExcerpt - 3;
  while (cut > kLongestExcerpt / 2 && is_utf8_continuation(text[cut])) --cut;
  return "'" + printable(text.substr(0, cut)) + "...'";
}

std::string shell_line(std::span<const std::string> words) {
  const auto is_plain = [](unsigned char byte) {
    return std::isalnum(byte) != 0 ||
           std::string_view("-_./:+,@%").find(static_cast<char>(byte)) != std::string_view::npos;
  };
  std::string line;
  for (const std::string& word : words) {
    if (!line.empty()) line += ' ';
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
      line += word;
      continue;
    }
    // Only $'...' can spell a control character without sending it to the terminal.
    std::string one_line = word;
    std::ranges::replace(one_line, '\n', ' ');
    const bool needs_escapes = printable(one_line) != one_line;
    line += needs_escapes ? "$'" : "'";
    for (const char character : word) {
      if (needs_escapes && !is_plain(character) && character != ' ') {
        line += fmt::format("\\{:03o}", static_cast<unsigned char>(character));
      } else {
        line += character == '\'' ? "'\\''" : std::string(1, character);
      }
    }
    line += '\'';
  }
  return line;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggestion(std::string_view misspelt, std::span<const std::string> candidates) {
  if (misspelt.size() > kLongestExcerpt) return {};
  const std::string* nearest = nullptr;
  std::size_t fewest_edits = misspelt.size() / 3 + 2;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > kLongestExcerpt) continue;
    const bool is_part = misspelt.size() >= 4 && candidate.find(misspelt) != std::string::npos;
    const std::size_t edits = std::min(edit_distance(misspelt, candidate), is_part ? 2 : SIZE_MAX);
    if (edits < fewest_edits) {
      fewest_edits = edits;
      nearest = &candidate;
    }
  }
  return nearest == nullptr ? "" : "; did you mean " + quote(*nearest) + "?";
}

}  // namespace referee::text
