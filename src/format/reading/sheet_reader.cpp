#include "format/reading/sheet_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "format/limits.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::format {
namespace {

using text::Scanner;

bool parts_words_in_line(int character) {
  return is_space_in_line(character) || character == ',' || character == ';' || character == '"';
}

/// "0-9a-z" for the digits and the small letters.
std::string abbreviate(const std::string& alphabet) {
  std::string ranges;
  for (std::size_t first = 0, last = 0; first < alphabet.size(); first = ++last) {
    while (last + 1 < alphabet.size() && alphabet[last + 1] == alphabet[last] + 1) ++last;
    ranges += alphabet[first];
    if (last > first + 1) ranges += '-';
    if (last > first) ranges += alphabet[last];
  }
  return ranges;
}

}  // namespace

SheetReader::SheetReader(Tokens& tokens, const Cells& cells, bool judge_limits,
                         std::string& characters)
    : tokens_(tokens),
      scanner_(tokens.scanner()),
      cells_(cells),
      only_alphabet_(judge_limits || cells.per_character > 1),
      characters_(characters) {
  characters_.clear();
  for (const char character : cells.alphabet)
    allowed_[static_cast<unsigned char>(character)] = true;
  if (only_alphabet_) return;
  for (int character = '!'; character <= '~'; ++character) {
    allowed_[static_cast<std::size_t>(character)] = !ends_word(character);
  }
}

void SheetReader::read(SheetSize size) {
  const std::uint64_t width = cells_.characters_for(size.columns);
  for (std::uint64_t row = 0; row < size.rows; ++row) {
    if (ends_word(tokens_.seek(Tokens::Kind::word))) tokens_.fail_here(describe_row(row, size));
    const text::Position start = scanner_.position();
    std::uint64_t length = append_word(width);
    if (length == 1 && cells_.per_character == 1 && !tokens_.is_exact() && !tokens_.in_braces()) {
      while (length < width && is_cell_next_in_row()) {
        tokens_.seek(Tokens::Kind::word);
        length += append_word(1);
      }
    }
    if (length != width) {
      tokens_.fail(start,
                   length > width ? "a row of more than " + text::counted(width, "character")
                                  : "a row of " + text::counted(length, "character"),
                   describe_row(row, size));
    }
    tokens_.expect_line_end();
  }
  if (!tokens_.in_braces()) return;
  if (tokens_.seek(Tokens::Kind::word) != '}') {
    tokens_.fail_here("'}' after " + text::counted(size.rows, "row"));
  }
  tokens_.close_brace();
}

SheetSize SheetReader::read_unsized() {
  SheetSize size;
  const bool braced = tokens_.in_braces();
  while (tokens_.seek(Tokens::Kind::word) != (braced ? '}' : Scanner::kEnd) || size.rows == 0) {
    if (ends_word(scanner_.peek())) {
      tokens_.fail_here(braced && size.rows > 0 ? "a row of the sheet or '}'"
                                                : "a row of the sheet");
    }
    const text::Position start = scanner_.position();
    const std::uint64_t room = kMaxCells - characters_.size();
    const std::uint64_t length = braced ? append_word(room) : append_unsized_row(room);
    if (length > room) {
      tokens_.refuse(start, "a sheet that goes on", fmt::format("{} cells", kMaxCells));
    }
    if (size.rows++ == 0) size.columns = length;
    if (length != size.columns) {
      tokens_.fail(start, "a row of " + text::counted(length, "cell"),
                   fmt::format("{}, as in the first row (with no line 'N M' first, {} one sheet)",
                               size.columns, braced ? "the braces hold" : "the whole input is"));
    }
  }
  if (braced) {
    tokens_.close_brace();
  } else {
    tokens_.expect_end("a row of the sheet");
  }
  return size;
}

std::uint64_t SheetReader::append_unsized_row(std::uint64_t most) {
  std::uint64_t length = append_word(most);
  if (length != 1) return length;
  commas_part_cells_ = false;
  while (length <= most && is_cell_next_in_row()) {
    tokens_.seek(Tokens::Kind::word);
    length += append_word(1);
  }
  return length;
}

// A semicolon parts the cells in `0;1;1`, but the rows in `0,1;1,0`.
bool SheetReader::is_cell_next_in_row() {
  std::size_t ahead = 0;
  bool semicolon = false;
  for (; parts_words_in_line(scanner_.peek(ahead)); ++ahead) {
    semicolon = semicolon || scanner_.peek(ahead) == ';';
  }
  if (ends_word(scanner_.peek(ahead)) || !ends_word(scanner_.peek(ahead + 1))) return false;
  if (semicolon) return !commas_part_cells_;
  commas_part_cells_ = true;
  return true;
}

std::uint64_t SheetReader::append_word(std::uint64_t most) {
  const auto is_allowed = [&](char byte) { return allowed_[static_cast<unsigned char>(byte)]; };
  std::uint64_t length = 0;
  while (length <= most && !ends_word(scanner_.peek())) {
    const std::string_view held = scanner_.buffered().substr(0, most + 1 - length);
    const auto count =
        static_cast<std::size_t>(std::ranges::find_if_not(held, is_allowed) - held.begin());
    if (count == 0) {
      const std::size_t bytes = text::first_character(scanner_.buffered()).length;
      tokens_.fail(scanner_.position(), text::quote(scanner_.buffered().substr(0, bytes)),
                   only_alphabet_ ? "one of the characters " + abbreviate(cells_.alphabet)
                                  : "a colour (a printable ASCII character)");
    }
    characters_ += held.substr(0, count);
    scanner_.advance_in_line(count);
    length += count;
  }
  return length;
}

std::string SheetReader::describe_row(std::uint64_t row, SheetSize size) const {
  std::string description =
      fmt::format("row {} of {}, with {}", row + 1, size.rows,
                  text::counted(cells_.characters_for(size.columns), "character"));
  if (cells_.per_character == 1) return description;
  return fmt::format("{} ({} packed {} to a character)", description,
                     text::counted(size.columns, "cell"), cells_.per_character);
}

bool starts_with_sheet_size(Scanner& scanner) {
  std::size_t ahead = 0;
  std::array<std::size_t, 3> lengths{};
  std::array<bool, 3> after_semicolon{};
  for (std::size_t word = 0; word < lengths.size(); ++word) {
    for (; parts_words_in_line(scanner.peek(ahead)); ++ahead) {
      if (scanner.peek(ahead) == ';') after_semicolon[word] = true;
    }
    const std::size_t start = ahead;
    if (word < 2) {
      if (scanner.peek(ahead) == '-' || scanner.peek(ahead) == '+') ++ahead;
      if (!is_digit(scanner.peek(ahead))) return false;
      while (ahead - start <= kMaxDigits && is_digit(scanner.peek(ahead))) ++ahead;
      if (!ends_word(scanner.peek(ahead))) return false;
    }
    while (ahead - start <= kMaxDigits && !ends_word(scanner.peek(ahead))) ++ahead;
    lengths[word] = ahead - start;
  }
  if (after_semicolon[2] && !after_semicolon[1]) return true;
  // Three words of one length are rows or cells. No sheet starts with any other three.
  return lengths[0] != lengths[1] || lengths[1] != lengths[2];
}

}  // namespace referee::format
