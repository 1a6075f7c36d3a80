#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "text/scanner.hpp"

namespace referee::format {

[[nodiscard]] inline bool is_digit(int character) {
  return character >= '0' && character <= '9';
}
[[nodiscard]] inline bool is_letter(int character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}
[[nodiscard]] inline bool is_space_in_line(int character) {
  return character == ' ' || character == '\t';
}
[[nodiscard]] inline bool ends_line(int character) {
  return character == '\n' || character == text::Scanner::kEnd;
}
/// Whether the character can only stand between words, such as the rows of a sheet.
[[nodiscard]] bool ends_word(int character);

/// What stands between values: white space, commas, semicolons, quotes and brackets, or under an
/// exact layout only the one space or line end that the judge would write.
class Tokens {
 public:
  /// Square brackets separate numbers, but in a sheet they are colours.
  enum class Kind { number, word };

  explicit Tokens(text::Source source) : scanner_(std::move(source)) {}

  [[nodiscard]] text::Scanner& scanner() { return scanner_; }
  [[nodiscard]] bool is_exact() const { return exact_; }
  void set_exact(bool exact) { exact_ = exact; }

  /// The innermost bracket or quote that is open, or 0.
  [[nodiscard]] char open_bracket() const { return open_.empty() ? '\0' : open_.back(); }
  [[nodiscard]] bool in_braces() const { return open_.find('{') != std::string::npos; }

  /// Moves to the next value and gives its first character, or Scanner::kEnd. Looking for a word,
  /// it stops at a closing brace too. Under an exact layout it does not move.
  int seek(Kind kind);
  /// Passes the closing brace at which seek() stopped.
  void close_brace();

  /// Whether a number can end at this character.
  [[nodiscard]] bool can_follow_number(int character) const;

  /// The first character after the spaces, commas, semicolons, quotes and closing brackets that
  /// come next on this line.
  [[nodiscard]] int next_in_line();

  /// Under an exact layout, passes the one space between two values of a line.
  void expect_space(std::string_view before);
  /// Under an exact layout, passes the end of the line.
  void expect_line_end();
  /// Throws unless only separators remain and no bracket is open.
  void expect_end(std::string_view expected);

  /// Throws "found X, expected Y" about what comes next.
  [[noreturn]] void fail_here(std::string_view expected);
  [[noreturn]] void fail(text::Position where, std::string_view found,
                         std::string_view expected) const;
  [[noreturn]] void refuse(text::Position where, std::string_view found,
                           std::string_view limit) const;

 private:
  [[nodiscard]] bool pass_bracket(int character, Kind kind);
  [[nodiscard]] std::string describe_next();

  text::Scanner scanner_;
  std::string open_;
  bool exact_ = false;
};

}  // namespace referee::format
