#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace referee::text {

/// The text with control characters and broken UTF-8 escaped, safe to show on a terminal.
[[nodiscard]] std::string printable(std::string_view text);

/// Printable lines, parted by slashes; "(nothing)" if there are none.
[[nodiscard]] std::string on_one_line(std::string_view lines);

/// A printable excerpt in quotes, cut short where the text is long.
[[nodiscard]] std::string quote(std::string_view text);

/// The words as a line for a POSIX shell, each quoted if it needs that.
[[nodiscard]] std::string shell_line(std::span<const std::string> words);

/// An ASCII letter, a digit or an underscore.
[[nodiscard]] constexpr bool is_word_character(char each) {
  return (each >= 'a' && each <= 'z') || (each >= 'A' && each <= 'Z') ||
         (each >= '0' && each <= '9') || each == '_';
}

/// Of ASCII letters.
[[nodiscard]] inline std::string in_lower_case(std::string text) {
  for (char& each : text)
    each = each >= 'A' && each <= 'Z' ? static_cast<char>(each - 'A' + 'a') : each;
  return text;
}

/// "1 row", "2 rows".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// "; did you mean 'x'?" for the candidate that `misspelt` is nearest to; empty if none is near.
[[nodiscard]] std::string suggestion(std::string_view misspelt,
                                     std::span<const std::string> candidates);

}  // namespace referee::text
