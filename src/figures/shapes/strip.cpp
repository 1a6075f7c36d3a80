#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "figures/shapes/shapes.hpp"

namespace referee::figures {
namespace {

struct PlacedLabel {
  double at = 0;
  double left = 0;
  double width = 0;
  std::string label;
};

/// Those labels that have room on one line, from left to right. `fit` gives a label's text and
/// width.
template <class Fit>
std::vector<PlacedLabel> placed_labels(const std::vector<Strip::Point>& points, double length,
                                       double gap, const Fit& fit) {
  std::vector<PlacedLabel> placed;
  for (const Strip::Point& point : points) {
    const std::pair<std::string, double> fitted = fit(point.label);
    const double width = fitted.second;
    const double left = std::clamp(point.at * length - width / 2, 0.0, length - width);
    const bool collides = std::ranges::any_of(placed, [&](const PlacedLabel& other) {
      return left < other.left + other.width + gap && other.left < left + width + gap;
    });
    if (!collides) placed.push_back({point.at * length, left, width, fitted.first});
  }
  std::ranges::sort(placed, {}, &PlacedLabel::left);
  return placed;
}

/// A thin band is widened until it shows, so it must be drawn after its neighbours.
std::vector<Strip::Band> widest_first(const Strip& strip) {
  std::multimap<double, Strip::Band> by_width;
  for (const Strip::Band& band : strip.bands) by_width.emplace(band.from - band.to, band);
  std::vector<Strip::Band> bands;
  bands.reserve(by_width.size());
  for (const auto& entry : by_width) bands.push_back(entry.second);
  return bands;
}

}  // namespace

void draw(const Strip& strip, Screen& screen) {
  static constexpr std::size_t kLength = 72;
  const auto edge_at = [](double at) {
    return static_cast<std::size_t>(std::lround(at * kLength));
  };
  const auto place = [&](std::vector<Strip::Point> points) {
    // Each goes to the middle of a column: the left one, if it is on the edge between two bands.
    for (Strip::Point& point : points)
      point.at = (std::max(static_cast<double>(edge_at(point.at)), 1.0) - 0.5) / kLength;
    const auto fit = [](const std::string& label) {
      const std::string shown = shortened(label, kLength, kColumns);
      return std::pair(shown, width_of(shown, kColumns));
    };
    return placed_labels(points, kLength, 1, fit);
  };
  const auto put_labels = [&](const std::vector<PlacedLabel>& labels) {
    for (const PlacedLabel& placed : labels)
      screen.put(static_cast<std::size_t>(std::lround(placed.left)), placed.label);
    screen.end_line();
  };
  const auto put_marks = [&](const std::vector<PlacedLabel>& labels, std::string_view mark) {
    for (const PlacedLabel& placed : labels) screen.put(static_cast<std::size_t>(placed.at), mark);
    screen.end_line();
  };

  put_labels(place(strip.pins));
  put_marks(place(strip.pins), "v");

  std::vector<std::size_t> inks(kLength);
  for (const Strip::Band& band : widest_first(strip)) {
    const std::size_t first = std::min(edge_at(band.from), kLength - 1);
    for (std::size_t column = first; column < std::max(edge_at(band.to), first + 1); ++column)
      inks[column] = band.ink;
  }
  for (std::size_t first = 0, end = 0; first < kLength; first = end) {
    while (end < kLength && inks[end] == inks[first]) ++end;
    const Ink& ink = strip.inks[inks[first]];
    screen.put(first, std::string(end - first, ink.mark), ink.tone);
  }
  screen.end_line();

  std::vector<Strip::Point> band_labels;
  for (const Strip::Band& band : strip.bands) {
    if (!band.label.empty() && columns_in(band.label) <= edge_at(band.to) - edge_at(band.from))
      band_labels.push_back({(band.from + band.to) / 2, band.label});
  }
  put_labels(place(band_labels));
  put_marks(place(strip.ticks), "|");
  put_labels(place(strip.ticks));
  screen.legend(strip.inks);
}

void draw(const Strip& strip, Canvas& canvas) {
  constexpr double kLength = Canvas::kWidth;
  constexpr double kHeight = 30;
  constexpr double kThinnest = 3;
  const Font font{.size = 11, .anchor = Font::middle};
  const auto fit = [&](const std::string& label) {
    const std::string shown = font.fitted(label, kLength / 2 - 10);
    return std::pair(shown, font.width(shown));
  };

  if (!strip.pins.empty()) {
    for (const PlacedLabel& placed : placed_labels(strip.pins, kLength, 4, fit)) {
      canvas.text(placed.left + placed.width / 2, 7, placed.label, font);
      canvas.path(fmt::format("M{:.1f} 25l-4.5-9h9z", placed.at), filled(Tone::dark));
    }
    canvas.advance(26);
  }
  for (const Strip::Band& band : widest_first(strip)) {
    const double width = std::max((band.to - band.from) * kLength, kThinnest);
    const double x = std::min(band.from * kLength, kLength - width);
    const Font inside{.anchor = Font::middle, .on = strip.inks[band.ink].tone};
    canvas.box({x, 0, width, kHeight}, inside.on, width > 8 ? R"(stroke="#fff")" : "");
    if (inside.width(band.label) + 4 <= width)
      canvas.text(x + width / 2, kHeight / 2, band.label, inside);
  }
  canvas.advance(kHeight);
  for (const PlacedLabel& placed : placed_labels(strip.ticks, kLength, 6, fit)) {
    canvas.path(fmt::format("M{:.1f} 0v5", placed.at), Canvas::kThinLine);
    canvas.text(placed.left + placed.width / 2, 13, placed.label, font);
  }
  canvas.advance(strip.ticks.empty() ? 6 : 24);
  canvas.legend(strip.inks);
}

}  // namespace referee::figures
