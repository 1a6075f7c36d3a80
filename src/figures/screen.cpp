#include "figures/screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "figures/lettering.hpp"
#include "figures/palette.hpp"

namespace referee::figures {
namespace {

constexpr std::size_t kIndent = 2;
constexpr double kLineWidth = Screen::kWidth + kIndent;

}  // namespace

std::size_t columns_in(std::string_view words) {
  return static_cast<std::size_t>(width_of(words, kColumns));
}

void Screen::heading(std::string_view words) {
  const std::string shown = shortened(words, kLineWidth, kColumns);
  text_ += with_colour_ ? fmt::format("\x1B[1m{}\x1B[0m\n", shown) : shown + '\n';
}

void Screen::paragraph(std::string_view words) {
  for (const std::string& line : wrapped(words, kLineWidth, kColumns)) text_ += line + '\n';
}

void Screen::put(std::size_t column, std::string_view words, Tone tone) {
  column = std::clamp(column, column_, kWidth);
  const std::string shown = shortened(words, static_cast<double>(kWidth - column), kColumns);
  if (shown.find_first_not_of(' ') == std::string::npos) return;
  text_.append(column - column_ + (std::exchange(has_begun_line_, true) ? 0 : kIndent), ' ');
  const int colour = with_colour_ ? colour_of(tone).terminal : 0;
  text_ += colour == 0 ? shown : fmt::format("\x1B[38;5;{}m{}\x1B[0m", colour, shown);
  column_ = column + columns_in(shown);
}

void Screen::end_line() {
  if (std::exchange(has_begun_line_, false)) text_ += '\n';
  column_ = 0;
}

void Screen::note(std::string_view words) {
  for (const std::string& line : wrapped(words, kWidth, kColumns)) {
    put(0, line);
    end_line();
  }
}

void Screen::legend(const Inks& inks) {
  for (const auto& [tone, mark, meaning] : inks) {
    if (meaning.empty()) continue;
    if (column_ + columns_in(meaning) + 5 > kWidth) end_line();
    put(column_ == 0 ? 0 : column_ + 3, {&mark, 1}, tone);
    put(column_ + 1, meaning);
  }
  end_line();
}

}  // namespace referee::figures
