#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "figures/palette.hpp"
#include "figures/shapes/shapes.hpp"

namespace referee::figures {
namespace {

/// The wire at each place.
using WireOrder = std::vector<std::size_t>;

/// From the first order to the second by swaps of neighbours. Straight wires would be simpler, but
/// three of them can meet in one point, and then the crossings cannot be counted.
std::vector<WireOrder> stages_of(const Crossings& crossings) {
  WireOrder order(crossings.places.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<WireOrder> stages{order};
  while (true) {
    for (std::size_t place = 0; place + 1 < order.size(); ++place) {
      if (crossings.places[order[place]] < crossings.places[order[place + 1]]) continue;
      std::swap(order[place], order[place + 1]);
      ++place;
    }
    if (order == stages.back()) break;
    stages.push_back(order);
  }
  if (stages.size() == 1) stages.push_back(order);
  return stages;
}

}  // namespace

std::size_t Crossings::label_room(std::size_t wires) {
  return Screen::kWidth / std::max<std::size_t>(wires, 1) - 1;
}

void draw(const Crossings& crossings, Screen& screen) {
  const std::size_t wires = crossings.labels.size();
  const std::size_t most = Crossings::label_room(wires);
  std::size_t room = std::min<std::size_t>(3, most);
  for (const std::string& label : crossings.labels)
    room = std::clamp(columns_in(label), room, most);
  const std::size_t pitch = room + 1;
  const auto middle = [&](std::size_t place) { return place * pitch + room / 2; };
  const auto put_labels = [&](const WireOrder& order) {
    for (std::size_t place = 0; place < wires; ++place) {
      const std::string label =
          shortened(crossings.labels[order[place]], static_cast<double>(room), kColumns);
      screen.put(middle(place) - columns_in(label) / 2, label);
    }
    screen.end_line();
  };

  const std::vector<WireOrder> stages = stages_of(crossings);
  put_labels(stages.front());
  for (std::size_t stage = 1; stage < stages.size(); ++stage) {
    for (std::size_t place = 0; place < wires; ++place) {
      if (stages[stage][place] == stages[stage - 1][place]) {
        screen.put(middle(place), "|");
        continue;
      }
      std::string swap = '+' + std::string(room, '-') + '+';
      swap[pitch / 2] = 'X';
      screen.put(middle(place++), swap, crossings.tone);
    }
    screen.end_line();
  }
  put_labels(stages.back());
}

void draw(const Crossings& crossings, Canvas& canvas) {
  constexpr double kLabelHeight = 22;
  const std::size_t wires = crossings.labels.size();
  const std::vector<WireOrder> stages = stages_of(crossings);
  const auto swaps = static_cast<double>(stages.size() - 1);
  const Font font{.size = 13, .anchor = Font::middle};
  double pitch = 60;
  for (const std::string& label : crossings.labels) pitch = std::max(pitch, font.width(label) + 12);
  pitch = std::min(pitch, Canvas::kWidth / static_cast<double>(wires));
  const double drop = std::clamp(240 / swaps, 16.0, 40.0);
  const auto x_of = [&](std::size_t place) { return (static_cast<double>(place) + 0.5) * pitch; };
  const auto y_of = [&](std::size_t stage) {
    return kLabelHeight + 4 + static_cast<double>(stage) * drop;
  };
  const double bottom = y_of(stages.size() - 1) + 4;

  for (std::size_t wire = 0; wire < wires; ++wire) {
    std::string data = fmt::format("M{:.1f} {}v4", x_of(wire), kLabelHeight);
    std::size_t place = wire;
    for (std::size_t stage = 1; stage < stages.size(); ++stage) {
      const auto next =
          static_cast<std::size_t>(std::ranges::find(stages[stage], wire) - stages[stage].begin());
      data += fmt::format("L{:.1f} {:.1f}", x_of(next), y_of(stage));
      place = next;
    }
    canvas.path(data + "v4", fmt::format(R"(fill="none" stroke="{}" stroke-width="1.6")",
                                         colour_of(crossings.tone).fill));
    const std::string label = font.fitted(crossings.labels[wire], pitch - 2);
    canvas.text(x_of(wire), kLabelHeight / 2, label, font);
    canvas.text(x_of(place), bottom + kLabelHeight / 2, label, font);
  }
  for (std::size_t stage = 1; stage < stages.size(); ++stage) {
    for (std::size_t place = 0; place < wires; ++place) {
      if (stages[stage][place] != stages[stage - 1][place])
        canvas.dot(x_of(place++) + pitch / 2, y_of(stage) - drop / 2, 3, Tone::dark);
    }
  }
  canvas.advance(bottom + kLabelHeight);
}

}  // namespace referee::figures
