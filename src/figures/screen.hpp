#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "figures/figure.hpp"

namespace referee::figures {

/// Text for a terminal, written from left to right and from the top down.
class Screen {
 public:
  /// Of a picture, which is indented.
  static constexpr std::size_t kWidth = 78;

  explicit Screen(bool with_colour) : with_colour_(with_colour) {}

  void heading(std::string_view words);
  void paragraph(std::string_view words);

  /// Adds to a picture's line, from that column or after what is there. Shortens what does not fit.
  void put(std::size_t column, std::string_view words, Tone tone = Tone::pale);
  void end_line();
  void note(std::string_view words);
  void legend(const Inks& inks);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  bool with_colour_;
  std::string text_;
  std::size_t column_ = 0;
  bool has_begun_line_ = false;
};

[[nodiscard]] std::size_t columns_in(std::string_view words);

}  // namespace referee::figures
