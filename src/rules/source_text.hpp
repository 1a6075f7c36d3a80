#pragma once

#include <string>
#include <string_view>

#include "text/error.hpp"

namespace referee::rules {

/// Rules as they were written, kept so that a message can show the line that it is about.
struct SourceText {
  std::string name;
  std::string text;

  /// The message, and under it the line with a caret.
  [[nodiscard]] std::string with_caret(text::Position where, std::string_view message) const;

  /// Throws InputError.
  [[noreturn]] void fail(text::Position where, std::string_view message) const;
  /// Throws LimitError.
  [[noreturn]] void refuse(text::Position where, std::string_view message) const;
};

}  // namespace referee::rules
