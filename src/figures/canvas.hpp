#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "figures/figure.hpp"

namespace referee::figures {

struct Font {
  enum Anchor { start, middle, end };

  double size = 12;
  bool bold = false;
  Anchor anchor = start;
  Tone on = Tone::blank;  ///< what lies behind the text
  bool upright = true;    ///< otherwise it reads upwards

  [[nodiscard]] double width(std::string_view words) const;
  [[nodiscard]] std::string fitted(std::string_view words, double room) const;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

/// An SVG page that grows downwards. Places count from the left margin and from a cursor.
class Canvas {
 public:
  static constexpr double kWidth = 720;
  static constexpr std::string_view kThinLine = R"(fill="none" stroke="#7b838b")";

  /// Moves the cursor down, past what has been drawn.
  void advance(double height);

  /// `y` is the middle of the line of text.
  void text(double x, double y, std::string_view words, const Font& font = {});
  void box(const Box& box, Tone tone, std::string_view attributes = "");
  void dot(double x, double y, double radius, Tone tone);
  /// The attributes are never a user's text.
  void path(std::string_view data, std::string_view attributes);

  /// These advance by themselves.
  void paragraph(std::string_view words, const Font& font);
  void legend(const Inks& inks);
  /// A line of a legend for a small path. Nothing if the meaning is empty.
  void explain_symbol(std::string_view data, std::string_view attributes, std::string_view meaning);

  [[nodiscard]] std::string file(std::string_view title,
                                 const std::vector<std::string>& description) const;

 private:
  std::string placed_;
  std::string at_cursor_;
  double cursor_ = 0;
};

/// Attributes that fill a path with the tone.
[[nodiscard]] std::string filled(Tone tone);

}  // namespace referee::figures
