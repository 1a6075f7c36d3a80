#include "figures/shapes/thinned_grid.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace referee::figures {
namespace {

std::size_t groups_of(std::size_t size, std::size_t count) {
  return (count + size - 1) / size;
}

Grid::Axis thinned_axis(const Grid::Axis& whole, std::size_t stride) {
  Grid::Axis axis{whole.name, groups_of(stride, whole.size), whole.first, whole.step * stride};
  const auto merged = [&](const std::vector<bool>& marks) {
    std::vector<bool> few(marks.empty() ? 0 : axis.size);
    for (std::size_t index = 0; index < marks.size(); ++index) {
      if (marks[index]) few[index / stride] = true;
    }
    return few;
  };
  axis.begins = merged(whole.begins);
  axis.ends = merged(whole.ends);
  axis.creases = whole.creases;
  for (std::size_t& crease : axis.creases) crease = (crease + stride / 2) / stride;
  return axis;
}

}  // namespace

ThinnedGrid thinned(const Grid& whole, std::size_t most_rows, std::size_t most_columns,
                    std::size_t most_layers) {
  const std::size_t row_stride = groups_of(most_rows, whole.down.size);
  const std::size_t column_stride = groups_of(most_columns, whole.across.size);
  Grid grid{.down = thinned_axis(whole.down, row_stride),
            .across = thinned_axis(whole.across, column_stride),
            .inks = whole.inks,
            .labels_are_marks = whole.labels_are_marks,
            .frame_meaning = whole.frame_meaning,
            .edge_meaning = whole.edge_meaning};
  if (whole.frame) {
    grid.frame = {whole.frame->top / row_stride, groups_of(row_stride, whole.frame->bottom),
                  whole.frame->left / column_stride, groups_of(column_stride, whole.frame->right)};
  }
  grid.layers.resize(std::min(most_layers, whole.layers.size()));
  for (std::size_t index = 0; index < grid.layers.size(); ++index) {
    const Grid::Layer& source = whole.layers[index];
    Grid::Layer& layer = grid.layers[index];
    layer.title = source.title;
    for (std::size_t row = 0; row < whole.down.size; row += row_stride) {
      for (std::size_t column = 0; column < whole.across.size; column += column_stride) {
        const std::size_t cell = row * whole.across.size + column;
        layer.cells.push_back(source.cells[cell]);
        if (!source.labels.empty()) layer.labels.push_back(source.labels[cell]);
      }
    }
  }

  std::vector<std::string> shown;
  if (row_stride > 1) shown.push_back(fmt::format("one row in {}", row_stride));
  if (column_stride > 1) shown.push_back(fmt::format("one column in {}", column_stride));
  std::string note;
  if (!shown.empty()) {
    note = fmt::format("Shown: {}{}.", fmt::join(shown, " and "),
                       whole.edge_meaning.empty() ? "" : ", each with the marks of those left out");
  }
  if (grid.layers.size() < whole.layers.size()) {
    note += fmt::format("{}These are the first {} of {} slices.", note.empty() ? "" : " ",
                        grid.layers.size(), whole.layers.size());
  }
  return {std::move(grid), note};
}

}  // namespace referee::figures
