#include "rules/source_text.hpp"

#include <fmt/format.h>

#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::rules {

std::string SourceText::with_caret(text::Position where, std::string_view message) const {
  std::string_view rest = text;
  for (std::uint64_t line = 1; line < where.line; ++line) {
    const std::size_t end = rest.find('\n');
    rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
  }
  rest = rest.substr(0, rest.find('\n'));

  constexpr std::uint64_t kContext = 70;  // characters shown on each side
  std::string shown = where.column > kContext + 1 ? "..." : "";
  std::size_t indent = shown.size();
  for (std::uint64_t column = 1; !rest.empty() && column < where.column + kContext; ++column) {
    const std::string_view character = rest.substr(0, text::first_character(rest).length);
    rest.remove_prefix(character.size());
    if (column + kContext < where.column) continue;
    const std::string safe = character == "\t" ? " " : text::printable(character);
    shown += safe;
    if (column < where.column) indent += safe == character ? 1 : safe.size();
  }
  return fmt::format("{}\n  {}{}\n  {}^", message, shown, rest.empty() ? "" : "...",
                     std::string(indent, ' '));
}

void SourceText::fail(text::Position where, std::string_view message) const {
  throw text::InputError(name, where, with_caret(where, message));
}

void SourceText::refuse(text::Position where, std::string_view message) const {
  throw text::LimitError(name, where, with_caret(where, message));
}

}  // namespace referee::rules
