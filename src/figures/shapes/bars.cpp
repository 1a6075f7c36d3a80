#include <algorithm>
#include <cmath>

#include "figures/shapes/shapes.hpp"

namespace referee::figures {
namespace {

double share_of_longest(const Bars::Bar& bar, const Bars& bars) {
  const double longest = std::ranges::max_element(bars.bars, {}, &Bars::Bar::length)->length;
  return longest > 0 ? bar.length / longest : 0;
}

}  // namespace

void draw(const Bars& bars, Screen& screen) {
  constexpr std::size_t kLongestText = 32;
  std::size_t names = 0;
  std::size_t amounts = 0;
  for (const Bars::Bar& bar : bars.bars) {
    names = std::clamp(columns_in(bar.name), names, kLongestText);
    amounts = std::clamp(columns_in(bar.amount), amounts, kLongestText);
  }
  const double room = std::min(40.0, static_cast<double>(Screen::kWidth - names - amounts - 3));
  for (const Bars::Bar& bar : bars.bars) {
    const auto length = static_cast<std::size_t>(std::lround(room * share_of_longest(bar, bars)));
    const std::string amount = shortened(bar.amount, kLongestText, kColumns);
    screen.put(0, shortened(bar.name, kLongestText, kColumns));
    screen.put(names + 2 + amounts - columns_in(amount), amount);
    screen.put(names + amounts + 3, std::string(length, '#'), bar.tone);
    screen.end_line();
  }
}

void draw(const Bars& bars, Canvas& canvas) {
  constexpr double kLongestText = 260;
  const Font font;
  double names = 0;
  double amounts = 0;
  for (const Bars::Bar& bar : bars.bars) {
    names = std::clamp(font.width(bar.name), names, kLongestText);
    amounts = std::clamp(font.width(bar.amount), amounts, kLongestText);
  }
  const double left = names + 10;
  for (const Bars::Bar& bar : bars.bars) {
    const double length = (Canvas::kWidth - left - amounts - 8) * share_of_longest(bar, bars);
    canvas.text(names, 12, font.fitted(bar.name, names), {.anchor = Font::end});
    canvas.box({left, 3, length, 18}, bar.tone);
    canvas.box({left - 1, 0, 1, 24}, Tone::dark);
    canvas.text(left + length + 8, 12, font.fitted(bar.amount, amounts));
    canvas.advance(24);
  }
}

}  // namespace referee::figures
