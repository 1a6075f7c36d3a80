#include "figures/canvas.hpp"

#include <fmt/format.h>

#include <array>

#include "figures/lettering.hpp"
#include "figures/palette.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::figures {
namespace {

constexpr double kMargin = 24;
constexpr double kBoldWidening = 1.14;
constexpr double kLongestParagraph = 1000;

std::string as_xml(std::string_view words) {
  const std::string shown = text::printable(words);
  std::string xml;
  for (std::string_view rest = shown; !rest.empty();) {
    const text::Character next = text::first_character(rest);
    if (next.code == '<' || next.code == '>' || next.code == '&') {
      xml += next.code == '<' ? "&lt;" : next.code == '>' ? "&gt;" : "&amp;";
    } else {
      // XML has no way to write these two.
      text::append_utf8(xml, next.code == 0xFFFE || next.code == 0xFFFF ? 0xFFFD : next.code);
    }
    rest.remove_prefix(next.length);
  }
  return xml;
}

double em_of(const Font& font) {
  return font.size * (font.bold ? kBoldWidening : 1);
}

}  // namespace

double Font::width(std::string_view words) const {
  return width_of(words, kEms) * em_of(*this);
}

std::string Font::fitted(std::string_view words, double room) const {
  return shortened(words, room / em_of(*this), kEms);
}

std::string filled(Tone tone) {
  return fmt::format(R"(fill="{}")", colour_of(tone).fill);
}

void Canvas::advance(double height) {
  if (!at_cursor_.empty()) {
    placed_ += fmt::format("<g transform=\"translate({} {:.0f})\">\n{}</g>\n", kMargin,
                           kMargin + cursor_, at_cursor_);
  }
  at_cursor_.clear();
  cursor_ += height;
}

void Canvas::text(double x, double y, std::string_view words, const Font& font) {
  if (words.empty()) return;
  constexpr std::array kAnchors{"", R"( text-anchor="middle")", R"( text-anchor="end")"};
  const std::string turn =
      font.upright ? "" : fmt::format(R"x( transform="rotate(-90 {:.1f} {:.1f})")x", x, y);
  at_cursor_ +=
      fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" font-size=\"{:.3g}\"{}{}{}{}>{}</text>\n", x,
                  y + 0.36 * font.size, font.size, turn, kAnchors[font.anchor],
                  font.bold ? R"( font-weight="bold")" : "",
                  colour_of(font.on).is_dark ? R"( fill="#fff")" : "", as_xml(words));
}

void Canvas::box(const Box& box, Tone tone, std::string_view attributes) {
  at_cursor_ +=
      fmt::format("<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" {} {}/>\n",
                  box.x, box.y, box.width, box.height, filled(tone), attributes);
}

void Canvas::dot(double x, double y, double radius, Tone tone) {
  at_cursor_ += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" {}/>\n", x, y, radius,
                            filled(tone));
}

void Canvas::path(std::string_view data, std::string_view attributes) {
  if (!data.empty()) at_cursor_ += fmt::format("<path {} d=\"{}\"/>\n", attributes, data);
}

void Canvas::paragraph(std::string_view words, const Font& font) {
  const double leading = 1.45 * font.size;
  double height = 0;
  for (const std::string& line :
       wrapped(shortened(words, kLongestParagraph, kColumns), kWidth / em_of(font), kEms)) {
    text(0, height + leading / 2, line, font);
    height += leading;
  }
  advance(height + 2);
}

void Canvas::legend(const Inks& inks) {
  constexpr double kRow = 20;
  const Font font;
  double x = 0;
  for (const Ink& ink : inks) {
    if (ink.meaning.empty()) continue;
    const std::string meaning = font.fitted(ink.meaning, kWidth - 20);
    if (x + 19 + font.width(meaning) > kWidth) {
      advance(kRow);
      x = 0;
    }
    box({x, 4, 13, 13}, ink.tone, R"(stroke="#7b838b" stroke-width="0.6")");
    text(x + 19, 10.5, meaning, font);
    x += font.width(meaning) + 38;
  }
  if (x > 0) advance(kRow);
}

void Canvas::explain_symbol(std::string_view data, std::string_view attributes,
                            std::string_view meaning) {
  if (meaning.empty()) return;
  path(data, attributes);
  text(19, 10.5, Font{}.fitted(meaning, kWidth - 19));
  advance(20);
}

std::string Canvas::file(std::string_view title,
                         const std::vector<std::string>& description) const {
  std::string words;
  for (const std::string& paragraph : description) {
    if (!words.empty()) words += '\n';
    words += as_xml(shortened(paragraph, kLongestParagraph, kColumns));
  }
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" )"
                     R"(viewBox="0 0 {0} {1:.0f}" role="img" fill="#1c2024" )"
                     R"(font-family="'DejaVu Sans', Verdana, sans-serif">)"
                     "\n<title>{2}</title>\n<desc>{3}</desc>\n"
                     "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{4}</svg>\n",
                     kWidth + 2 * kMargin, cursor_ + 2 * kMargin,
                     as_xml(shortened(title, kLongestParagraph, kColumns)), words, placed_);
}

}  // namespace referee::figures
