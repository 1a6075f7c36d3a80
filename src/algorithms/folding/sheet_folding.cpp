#include <referee/folding.hpp>

#include <algorithm>
#include <limits>
#include <stdexcept>
#include <utility>

#include "algorithms/folding/axis.hpp"

namespace referee {
namespace {

using folding::Axis;

/// Works in tiles, so that both the reads and the writes stay in the cache.
std::vector<char> transposed(std::span<const char> cells, std::size_t columns) {
  constexpr std::size_t kTile = 32;
  const std::size_t rows = cells.size() / columns;
  std::vector<char> result(cells.size());
  for (std::size_t top = 0; top < rows; top += kTile) {
    const std::size_t bottom = std::min(rows, top + kTile);
    for (std::size_t column = 0; column < columns; ++column) {
      char* target = &result[column * rows];
      for (std::size_t row = top; row < bottom; ++row) target[row] = cells[row * columns + column];
    }
  }
  return result;
}

/// Folding loses no kind of row, so the shortest span of rows tells the columns apart.
Axis column_axis(std::span<const char> cells, std::size_t columns, const Axis& row_axis) {
  const auto [top, bottom] = row_axis.shortest_span();
  const auto kept = cells.subspan(top * columns, (bottom - top) * columns);
  if (bottom - top == 1 || columns == 1) return {kept, bottom - top};
  return {transposed(kept, columns), bottom - top};
}

}  // namespace

struct SheetFolding::Axes {
  Axis rows;
  Axis columns;
};

SheetFolding::SheetFolding(std::span<const char> cells, std::size_t rows, std::size_t columns) {
  if (rows == 0 || columns == 0 || cells.size() % rows != 0 || cells.size() / rows != columns) {
    throw std::invalid_argument("a sheet must hold rows * columns cells, and at least one");
  }
  // Below this size the radii fit in 32 bits and the count of rectangles in 64.
  if (cells.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw std::length_error("a sheet must hold fewer than 2^32 cells");
  }
  Axis by_rows(cells, columns);
  Axis by_columns = column_axis(cells, columns, by_rows);
  axes_ = std::make_shared<const Axes>(Axes{std::move(by_rows), std::move(by_columns)});
}

std::uint64_t SheetFolding::row_spans() const {
  return axes_->rows.span_count();
}

std::uint64_t SheetFolding::column_spans() const {
  return axes_->columns.span_count();
}

std::uint64_t SheetFolding::rectangles() const {
  return row_spans() * column_spans();
}

bool SheetFolding::can_reach(Side edge, std::size_t line) const {
  const Axis& axis = edge == Side::top || edge == Side::bottom ? axes_->rows : axes_->columns;
  return edge == Side::top || edge == Side::left ? axis.can_begin_at(line) : axis.can_end_at(line);
}

Rectangle SheetFolding::smallest_rectangle() const {
  const auto [top, bottom] = axes_->rows.shortest_span();
  const auto [left, right] = axes_->columns.shortest_span();
  return {top, bottom, left, right};
}

std::optional<std::vector<Fold>> SheetFolding::folds_to(const Rectangle& goal) const {
  const folding::Span rows{goal.top, goal.bottom};
  const folding::Span columns{goal.left, goal.right};
  if (!axes_->rows.can_cover(rows) || !axes_->columns.can_cover(columns)) return std::nullopt;
  std::vector<Fold> folds;
  axes_->rows.append_folds(rows, Side::top, Side::bottom, folds);
  axes_->columns.append_folds(columns, Side::left, Side::right, folds);
  return folds;
}

}  // namespace referee
