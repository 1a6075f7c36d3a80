#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "figures/palette.hpp"
#include "figures/shapes/shapes.hpp"
#include "figures/shapes/thinned_grid.hpp"

namespace referee::figures {
namespace {

constexpr std::size_t kMostLayers = 16;
constexpr std::size_t kMostLabelledCells = 5000;
constexpr std::string_view kFrameLine = R"(fill="none" stroke="#d55e00" stroke-width="3")";
constexpr std::string_view kCreaseLine =
    R"(fill="none" stroke="#1c2024" stroke-width="1.6" stroke-dasharray="5 4")";

std::string number_at(const Grid::Axis& axis, std::size_t index) {
  return fmt::to_string(axis.first + axis.step * index);
}

std::string longest_number(const Grid::Axis& axis) {
  const std::string first = number_at(axis, 0);
  const std::string last = number_at(axis, axis.size - 1);
  return first.size() < last.size() ? last : first;
}

/// The indices to number, a round count apart, where each number needs that many cells.
std::vector<std::size_t> numbered(const Grid::Axis& axis, double cells_needed) {
  std::size_t stride = 1;
  for (int round = 0; static_cast<double>(stride) < cells_needed; ++round)
    stride = round % 3 == 1 ? stride / 2 * 5 : stride * 2;
  const bool can_be_round = axis.step == 1 && axis.size > 2 * stride;
  std::vector<std::size_t> indices;
  for (std::size_t index = 0; index < axis.size; ++index) {
    if (((can_be_round ? axis.first : 0) + index) % stride == 0) indices.push_back(index);
  }
  return indices;
}

bool is_marked(const std::vector<bool>& marks, std::size_t index) {
  return !marks.empty() && marks[index];
}

void put_layer(const Grid& grid, const Grid::Layer& layer, Screen& screen) {
  const std::size_t numbers = longest_number(grid.down).size();
  const auto column_of = [&](std::size_t index) { return numbers + 4 + 2 * index; };
  const auto put_marks = [&](const std::vector<bool>& marks, std::string_view mark) {
    for (std::size_t index = 0; index < marks.size(); ++index) {
      if (marks[index]) screen.put(column_of(index), mark);
    }
    screen.end_line();
  };
  screen.note(layer.title);
  const std::size_t digits = longest_number(grid.across).size();
  for (const std::size_t index : numbered(grid.across, static_cast<double>(digits + 1) / 2)) {
    if (column_of(index) + digits <= Screen::kWidth)
      screen.put(column_of(index), number_at(grid.across, index));
  }
  screen.end_line();
  put_marks(grid.across.begins, ">");
  for (std::size_t row = 0; row < grid.down.size; ++row) {
    screen.put(numbers - number_at(grid.down, row).size(), number_at(grid.down, row));
    if (is_marked(grid.down.begins, row)) screen.put(numbers + 1, "v");
    const bool is_framed = grid.frame && grid.frame->top <= row && row < grid.frame->bottom;
    for (std::size_t column = 0; column < grid.across.size; ++column) {
      const Ink& ink = grid.inks[layer.cells[row * grid.across.size + column]];
      if (is_framed && column == grid.frame->left)
        screen.put(column_of(column) - 1, "[", Tone::red);
      screen.put(column_of(column), {&ink.mark, 1}, ink.tone);
      if (is_framed && column + 1 == grid.frame->right) screen.put(0, "]", Tone::red);
    }
    if (is_marked(grid.down.ends, row)) screen.put(column_of(grid.across.size) + 1, "^");
    screen.end_line();
  }
  put_marks(grid.across.ends, "<");
}

/// Draws the layers of one grid, each with its own axes.
class LayerPainter {
 public:
  LayerPainter(const Grid& grid, double room, Canvas& canvas)
      : grid_(grid),
        canvas_(canvas),
        marks_(grid.edge_meaning.empty() ? 0 : 13),
        left_((grid.down.name.empty() ? 6 : 26) + marks_ +
              kNumbers.width(longest_number(grid.down))),
        top_((grid.across.name.empty() ? 18 : 36) + marks_ + (grid.layers.size() > 1 ? 20 : 0)) {
    const auto rows = static_cast<double>(grid.down.size);
    const auto columns = static_cast<double>(grid.across.size);
    const double widest = std::max(room - left_ - kRightMargin, 20.0) / columns;
    const double square = std::min({widest, 640 / rows, 32.0});
    // Whole pixels keep cells even. A very thin grid is stretched until it can be seen.
    const auto even = [](double size) { return size < 2 ? size : std::floor(size); };
    cell_width_ = even(std::min(widest, std::max(square, 24 / columns)));
    cell_height_ = even(std::max(square, 24 / rows));
    left_ = std::ceil(left_);
  }

  [[nodiscard]] double width() const { return left_ + across(grid_.across.size) + kRightMargin; }
  [[nodiscard]] double height() const { return top_ + down(grid_.down.size) + marks_ + 14; }

  void paint(const Grid::Layer& layer, double x) {
    x_ = x + left_;
    paint_cells(layer);
    paint_labels(layer);
    paint_axes(layer.title);
    paint_marks();
  }

 private:
  static constexpr Font kNumbers{.size = 11, .anchor = Font::middle};
  static constexpr double kRightMargin = 22;

  [[nodiscard]] double across(std::size_t cells) const {
    return static_cast<double>(cells) * cell_width_;
  }
  [[nodiscard]] double down(std::size_t cells) const {
    return static_cast<double>(cells) * cell_height_;
  }

  // A stroke for each run of cells, in few bytes, on a ground of the commonest ink.
  void paint_cells(const Grid::Layer& layer) {
    const std::size_t columns = grid_.across.size;
    std::vector<std::string> strokes(grid_.inks.size());
    std::vector<std::size_t> counts(grid_.inks.size());
    for (std::size_t row = 0; row < grid_.down.size; ++row) {
      const std::uint8_t* cells = &layer.cells[row * columns];
      std::vector<std::size_t> pens(grid_.inks.size());
      for (std::size_t first = 0, end = 0; first < columns; first = end) {
        const std::uint8_t ink = cells[first];
        while (end < columns && cells[end] == ink) ++end;
        strokes[ink] += pens[ink] == 0 ? fmt::format("M{} {}h{}", first, row, end - first)
                                       : fmt::format("m{} 0h{}", first - pens[ink], end - first);
        pens[ink] = end;
        counts[ink] += end - first;
      }
    }
    const auto ground = static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin());
    const Box whole{x_, top_, across(columns), down(grid_.down.size)};
    canvas_.box(whole, grid_.inks[ground].tone);
    for (std::size_t ink = 0; ink < strokes.size(); ++ink) {
      if (ink == ground) continue;
      canvas_.path(strokes[ink],
                   fmt::format(R"x(transform="matrix({:.4f} 0 0 {:.4f} {:.1f} {:.1f})" )x"
                               R"(stroke="{}" fill="none" shape-rendering="crispEdges")",
                               cell_width_, cell_height_, x_, top_ + cell_height_ / 2,
                               colour_of(grid_.inks[ink].tone).fill));
    }
    if (std::min(cell_width_, cell_height_) >= 7) {
      std::string lines;
      for (std::size_t row = 1; row < grid_.down.size; ++row)
        lines += fmt::format("M{:g} {:g}h{:g}", x_, top_ + down(row), whole.width);
      for (std::size_t column = 1; column < columns; ++column)
        lines += fmt::format("M{:g} {:g}v{:g}", x_ + across(column), top_, whole.height);
      canvas_.path(lines, R"(stroke="#fff" stroke-width="0.6")");
    }
    canvas_.path(outline({0, grid_.down.size, 0, columns}), Canvas::kThinLine);
  }

  void paint_labels(const Grid::Layer& layer) {
    if (layer.cells.size() * grid_.layers.size() > kMostLabelledCells) return;
    std::vector<std::string> labels = layer.labels;
    for (std::size_t cell = 0; grid_.labels_are_marks && cell < layer.cells.size(); ++cell)
      labels.emplace_back(1, grid_.inks[layer.cells[cell]].mark);
    double size = std::min(13.0, cell_height_ * 0.7);
    for (const std::string& label : labels)
      size = std::min(size, cell_width_ * 0.72 / std::max(width_of(label, kEms), 0.1));
    for (std::size_t cell = 0; size >= 7.5 && cell < labels.size(); ++cell) {
      canvas_.text(
          x_ + across(cell % grid_.across.size) + cell_width_ / 2,
          top_ + down(cell / grid_.across.size) + cell_height_ / 2, labels[cell],
          {.size = size, .anchor = Font::middle, .on = grid_.inks[layer.cells[cell]].tone});
    }
  }

  void paint_axes(const std::string& title) {
    const double number_width = kNumbers.width(longest_number(grid_.across));
    const double full_width = across(grid_.across.size);
    for (const std::size_t index : numbered(grid_.across, (number_width + 8) / cell_width_)) {
      const double middle = across(index) + cell_width_ / 2;
      if (middle - number_width / 2 >= -left_ &&
          middle + number_width / 2 <= full_width + kRightMargin)
        canvas_.text(x_ + middle, top_ - marks_ - 9, number_at(grid_.across, index), kNumbers);
    }
    for (const std::size_t index : numbered(grid_.down, 20 / cell_height_)) {
      canvas_.text(x_ - marks_ - 5, top_ + down(index) + cell_height_ / 2,
                   number_at(grid_.down, index), {.size = kNumbers.size, .anchor = Font::end});
    }
    const Font name{.bold = true, .anchor = Font::middle};
    const double room = full_width + 2 * kRightMargin;
    canvas_.text(x_ + full_width / 2, 12, Font{}.fitted(title, room), {.anchor = Font::middle});
    canvas_.text(x_ + full_width / 2, top_ - marks_ - 27, name.fitted(grid_.across.name, room),
                 name);
    const double length = down(grid_.down.size);
    Font turned = name;
    turned.upright = name.width(grid_.down.name) < 20;
    canvas_.text(x_ - left_ + 9, top_ + length / 2, name.fitted(grid_.down.name, length + 16),
                 turned);
  }

  // Each mark stands on its grid line and points to the side where the marked cells are.
  void paint_marks() {
    const double bottom = top_ + down(grid_.down.size);
    const double right = x_ + across(grid_.across.size);
    const double wide = std::clamp(cell_width_, 5.0, 8.0);
    const double tall = std::clamp(cell_height_, 5.0, 8.0);
    std::string marks;
    for (std::size_t column = 0; column < grid_.across.size; ++column) {
      if (is_marked(grid_.across.begins, column))
        marks += fmt::format("M{:.1f} {:.1f}v-9l{:.1f} 4.5z", x_ + across(column), top_ - 3, wide);
      if (is_marked(grid_.across.ends, column))
        marks +=
            fmt::format("M{:.1f} {:.1f}v9l{:.1f}-4.5z", x_ + across(column + 1), bottom + 3, -wide);
    }
    for (std::size_t row = 0; row < grid_.down.size; ++row) {
      if (is_marked(grid_.down.begins, row))
        marks += fmt::format("M{:.1f} {:.1f}h-9l4.5 {:.1f}z", x_ - 3, top_ + down(row), tall);
      if (is_marked(grid_.down.ends, row))
        marks +=
            fmt::format("M{:.1f} {:.1f}h9l-4.5 {:.1f}z", right + 3, top_ + down(row + 1), -tall);
    }
    canvas_.path(marks, filled(Tone::dark));
    std::string creases;
    for (const std::size_t row : grid_.down.creases)
      creases += fmt::format("M{:.1f} {:.1f}H{:.1f}", x_, top_ + down(row), right);
    for (const std::size_t column : grid_.across.creases)
      creases += fmt::format("M{:.1f} {:.1f}V{:.1f}", x_ + across(column), top_, bottom);
    canvas_.path(creases, kCreaseLine);
    if (!grid_.frame) return;
    canvas_.path(outline(*grid_.frame), R"(fill="none" stroke="#fff" stroke-width="5")");
    canvas_.path(outline(*grid_.frame), kFrameLine);
  }

  [[nodiscard]] std::string outline(const Grid::Frame& frame) const {
    return fmt::format("M{0:.1f} {1:.1f}H{2:.1f}V{3:.1f}H{0:.1f}z", x_ + across(frame.left),
                       top_ + down(frame.top), x_ + across(frame.right), top_ + down(frame.bottom));
  }

  const Grid& grid_;
  Canvas& canvas_;
  double marks_;
  double left_;
  double top_;
  double cell_width_ = 0;
  double cell_height_ = 0;
  double x_ = 0;
};

}  // namespace

void draw(const Grid& whole, Screen& screen) {
  const std::size_t columns = (Screen::kWidth - longest_number(whole.down).size() - 6) / 2;
  const auto [grid, note] = thinned(whole, 16, columns, 4);
  for (const Grid::Layer& layer : grid.layers) put_layer(grid, layer, screen);
  if (!grid.labels_are_marks) screen.legend(grid.inks);
  if (!grid.edge_meaning.empty()) screen.note("v ^ > <  " + grid.edge_meaning);
  if (grid.frame) screen.note("[ ]      " + grid.frame_meaning);
  screen.note(note);
}

void draw(const Grid& whole, Canvas& canvas) {
  const std::size_t layers = std::min(whole.layers.size(), kMostLayers);
  const auto per_row = static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(layers))));
  const std::size_t side = Grid::kLongestSide / per_row;
  const auto [grid, note] = thinned(whole, side, side, kMostLayers);
  LayerPainter painter(grid, Canvas::kWidth / static_cast<double>(per_row), canvas);
  for (std::size_t index = 0; index < layers; ++index) {
    painter.paint(grid.layers[index], static_cast<double>(index % per_row) * painter.width());
    if ((index + 1) % per_row == 0 || index + 1 == layers) canvas.advance(painter.height());
  }
  canvas.legend(grid.inks);
  canvas.explain_symbol("M3 6v9l8-4.5z", filled(Tone::dark), grid.edge_meaning);
  canvas.explain_symbol("M0 10.5h14", kCreaseLine, whole.crease_meaning);
  canvas.explain_symbol("M1.5 5.5h10v10h-10z", kFrameLine, grid.frame_meaning);
  if (!note.empty()) canvas.paragraph(note, {});
}

}  // namespace referee::figures
