#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "text/decoder.hpp"
#include "text/error.hpp"

namespace referee::text {

/// A window on decoded text that knows its line and column. It reads on only when asked for a
/// character that it does not have, and holds no more than the caller looks ahead.
class Scanner {
 public:
  static constexpr int kEnd = -1;

  explicit Scanner(Source source);

  [[nodiscard]] const std::string& name() const { return decoder_.name(); }
  [[nodiscard]] Position position() const { return {line_, dropped_ + next_ - line_start_ + 1}; }

  /// The byte `ahead` places on, or kEnd.
  [[nodiscard]] int peek(std::size_t ahead = 0) {
    if (next_ + ahead >= size_ && !read_until_holding(ahead + 1)) return kEnd;
    return static_cast<unsigned char>(text_[next_ + ahead]);
  }

  /// What has been read and not yet passed. Valid until the next peek.
  [[nodiscard]] std::string_view buffered() const { return {&text_[next_], size_ - next_}; }

  /// Passes one byte that has been peeked.
  void advance() {
    if (text_[next_++] == '\n') {
      ++line_;
      line_start_ = dropped_ + next_;
    }
  }

  /// Passes buffered bytes, none of which ends a line.
  void advance_in_line(std::size_t count) { next_ += count; }

  /// Passes the rest of the line and its end.
  void skip_line();

  /// The fast path for integers. It takes buffered ones that are beyond doubt: at most 18 digits,
  /// no leading zero, within low..high, and with spaces or line ends on both sides. It stops at
  /// anything else, right after the last integer it took, and gives their count.
  std::size_t read_plain_integers(std::span<std::int64_t> values, std::int64_t low,
                                  std::int64_t high);

  /// The same for whole lines that hold `per_line` integers with one space between them. It starts
  /// and stops at the end of a line, and gives the count of lines.
  std::size_t read_plain_lines(std::span<std::int64_t> values, std::size_t per_line,
                               std::int64_t low, std::int64_t high);

 private:
  bool read_until_holding(std::size_t count);

  Decoder decoder_;
  std::string text_;  // `size_` bytes of text, then zeros so that whole words can be loaded
  std::size_t size_ = 0;
  std::size_t next_ = 0;
  std::uint64_t dropped_ = 0;  // bytes before text_[0]
  std::uint64_t line_ = 1;
  std::uint64_t line_start_ = 0;
};

}  // namespace referee::text
