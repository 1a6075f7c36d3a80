#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "figures/shapes/shapes.hpp"

namespace referee::figures {
namespace {

constexpr std::string_view kOutstandingArc = R"(fill="none" stroke="#1c2024" stroke-width="2")";

/// Nodes in a row, or in a column if their labels are too wide for that. Arcs run beside them, so
/// that none passes through a node: those that stand out on one side, and the rest on the other.
class ArcPainter {
 public:
  ArcPainter(const Graph& graph, Canvas& canvas) : graph_(graph), canvas_(canvas) {
    for (const Graph::Node& node : graph.nodes)
      box_width_ = std::clamp(kLabel.width(node.label) + 8, box_width_, Canvas::kWidth / 2);
    const double share = Canvas::kWidth / static_cast<double>(graph.nodes.size());
    is_row_ = box_width_ + 4 <= share;
    pitch_ = is_row_ ? std::min(share, box_width_ + 40) : kBoxHeight + 10;
    half_depth_ = (is_row_ ? kBoxHeight : box_width_) / 2;
    middle_ = room_for(true) + half_depth_;
  }

  void paint() {
    for (std::size_t from = 0; from < graph_.nodes.size(); ++from) {
      const Graph::Node& node = graph_.nodes[from];
      for (const Graph::Arrow& arrow : node.arrows) paint_arc(from, arrow);
      Font font = kLabel;
      font.on = graph_.inks[node.ink].tone;
      const double x = is_row_ ? along(from) : middle_;
      const double y = is_row_ ? middle_ : along(from);
      canvas_.box({x - box_width_ / 2, y - kBoxHeight / 2, box_width_, kBoxHeight}, font.on,
                  R"(rx="5")");
      canvas_.text(x, y, font.fitted(node.label, box_width_ - 7), font);
    }
    canvas_.advance(is_row_ ? middle_ + half_depth_ + room_for(false) + 6
                            : along(graph_.nodes.size()) - pitch_ / 2 + 6);
  }

 private:
  static constexpr Font kLabel{.size = 13, .anchor = Font::middle};
  static constexpr double kBoxHeight = 28;
  static constexpr double kTip = 7;

  [[nodiscard]] double along(std::size_t index) const {
    return (static_cast<double>(index) + 0.5) * pitch_;
  }
  [[nodiscard]] std::string point(double forward, double aside) const {
    return is_row_ ? fmt::format("{:.1f} {:.1f}", forward, aside)
                   : fmt::format("{:.1f} {:.1f}", aside, forward);
  }
  [[nodiscard]] static double reach_of(std::size_t from, std::size_t to) {
    return 18 + 10 * std::abs(static_cast<double>(from) - static_cast<double>(to));
  }
  [[nodiscard]] double room_for(bool stands_out) const {
    double room = 0;
    for (std::size_t from = 0; from < graph_.nodes.size(); ++from) {
      for (const Graph::Arrow& arrow : graph_.nodes[from].arrows) {
        // A curve goes three quarters of the way to its handles.
        if (arrow.stands_out == stands_out)
          room = std::max(room, kTip + 0.75 * reach_of(from, arrow.to));
      }
    }
    return room;
  }

  void paint_arc(std::size_t from, const Graph::Arrow& arrow) {
    const double outwards = arrow.stands_out ? -1 : 1;
    const double edge = middle_ + outwards * half_depth_;
    const double base = edge + outwards * kTip;
    const double handle = base + outwards * reach_of(from, arrow.to);
    const double start = along(from) + 6;
    const double end = along(arrow.to) - 6;
    canvas_.path(fmt::format("M{}C{} {} {}", point(start, edge), point(start, handle),
                             point(end, handle), point(end, base)),
                 arrow.stands_out ? kOutstandingArc : Canvas::kThinLine);
    canvas_.path(
        fmt::format("M{}L{} {}z", point(end, edge), point(end - 3.5, base), point(end + 3.5, base)),
        filled(Tone::dark));
  }

  const Graph& graph_;
  Canvas& canvas_;
  double box_width_ = 32;
  bool is_row_ = true;
  double pitch_ = 0;
  double half_depth_ = 0;
  double middle_ = 0;
};

bool has_outstanding_arrow(const Graph& graph) {
  return std::ranges::any_of(graph.nodes, [](const Graph::Node& node) {
    return std::ranges::any_of(node.arrows, &Graph::Arrow::stands_out);
  });
}

}  // namespace

void draw(const Graph& graph, Screen& screen) {
  constexpr std::size_t kLongestLabel = 24;
  std::size_t labels = 0;
  for (const Graph::Node& node : graph.nodes)
    labels = std::clamp(columns_in(node.label), labels, kLongestLabel);
  for (const Graph::Node& node : graph.nodes) {
    const Ink& ink = graph.inks[node.ink];
    screen.put(0, {&ink.mark, 1}, ink.tone);
    screen.put(2, shortened(node.label, kLongestLabel, kColumns));
    std::vector<std::string> targets;
    targets.reserve(node.arrows.size());
    for (const Graph::Arrow& arrow : node.arrows)
      targets.push_back(graph.nodes[arrow.to].label + (arrow.stands_out ? "!" : ""));
    if (!targets.empty()) screen.put(labels + 3, fmt::format("-> {}", fmt::join(targets, " | ")));
    screen.end_line();
  }
  Inks key = graph.inks;
  if (has_outstanding_arrow(graph)) key.push_back({Tone::pale, '!', graph.outstanding_meaning});
  screen.legend(key);
}

void draw(const Graph& graph, Canvas& canvas) {
  ArcPainter(graph, canvas).paint();
  canvas.legend(graph.inks);
  if (has_outstanding_arrow(graph))
    canvas.explain_symbol("M0 10.5h14", kOutstandingArc, graph.outstanding_meaning);
}

}  // namespace referee::figures
