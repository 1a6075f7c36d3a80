#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "figures/shapes/shapes.hpp"

namespace referee::figures {

void draw(const Chain& chain, Screen& screen) {
  constexpr std::size_t kLongestAside = 24;
  std::size_t hows = 0;
  std::size_t notes = 0;
  for (const Chain::Step& step : chain.steps) {
    hows = std::clamp(columns_in(step.how), hows, kLongestAside);
    notes = std::clamp(columns_in(step.note), notes, kLongestAside);
  }
  std::size_t states = 0;
  for (const Chain::Step& step : chain.steps)
    states = std::clamp(columns_in(step.state), states, Screen::kWidth - hows - notes - 4);
  for (const Chain::Step& step : chain.steps) {
    screen.put(0, shortened(step.how, kLongestAside, kColumns));
    screen.put(hows + 2, shortened(step.state, static_cast<double>(states), kColumns));
    screen.put(hows + states + 4, step.note, step.tone);
    screen.end_line();
  }
  if (chain.goes_on) screen.note("...");
}

void draw(const Chain& chain, Canvas& canvas) {
  constexpr double kArrow = 26;
  constexpr double kRow = 74;
  constexpr double kWidestBox = Canvas::kWidth - 2 * kArrow;
  const Font aside{.size = 11, .anchor = Font::middle};
  Font inside{.size = 13, .anchor = Font::middle};
  double width = 56;
  for (const Chain::Step& step : chain.steps) {
    const double needed =
        std::max({inside.width(step.state) + 14, aside.width(step.how), aside.width(step.note)});
    width = std::clamp(needed, width, kWidestBox);
  }
  // Every row has room for an arrow at each end, which show where it goes on.
  const double per_row = std::floor((Canvas::kWidth - kArrow + 0.01) / (width + kArrow));
  const auto arrow = [&](double x) {
    canvas.path(fmt::format("M{:.1f} 32.3h11v-3.3l7 4-7 4v-3.3h-11z", x + 4), filled(Tone::dark));
  };
  double column = 0;
  for (const Chain::Step& step : chain.steps) {
    if (column == per_row) {
      canvas.advance(kRow);
      column = 0;
    }
    const double x = kArrow + column++ * (width + kArrow);
    if (column == 1 && &step != &chain.steps.front()) arrow(0);
    if (&step != &chain.steps.back() || chain.goes_on) arrow(x + width);
    inside.on = step.tone;
    canvas.text(x + width / 2, 9, aside.fitted(step.how, width), aside);
    canvas.box({x, 19, width, 28}, step.tone, R"(rx="5")");
    canvas.text(x + width / 2, 33, inside.fitted(step.state, width - 10), inside);
    canvas.text(x + width / 2, 57, aside.fitted(step.note, width), aside);
  }
  if (chain.goes_on && column < per_row) canvas.text(kArrow + column * (width + kArrow), 30, "...");
  canvas.advance(kRow - 8);
}

}  // namespace referee::figures
