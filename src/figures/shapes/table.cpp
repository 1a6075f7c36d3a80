#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "figures/shapes/shapes.hpp"

namespace referee::figures {
namespace {

/// The width of each column. The widest give way until all fit in the room.
template <class Width>
std::vector<double> column_widths(const Table& table, double room, const Width& width_of_cell) {
  std::vector<double> widths(table.rows.front().size());
  for (const auto& row : table.rows) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::clamp(width_of_cell(row[column]), widths[column], room);
  }
  while (std::accumulate(widths.begin(), widths.end(), 0.0) > room)
    --*std::ranges::max_element(widths);
  return widths;
}

bool is_ruled_off(const Table& table, std::size_t row) {
  return table.ends_in_total && row + 1 == table.rows.size();
}

}  // namespace

void draw(const Table& table, Screen& screen) {
  constexpr std::size_t kGap = 2;
  const std::size_t gaps = kGap * (table.rows.front().size() - 1);
  const std::vector<double> widths =
      column_widths(table, static_cast<double>(Screen::kWidth - gaps),
                    [](const std::string& cell) { return width_of(cell, kColumns); });
  const auto length = static_cast<std::size_t>(std::accumulate(widths.begin(), widths.end(), 0.0));
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (is_ruled_off(table, row)) screen.note(std::string(length + gaps, '-'));
    std::size_t left = 0;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      const std::string cell = shortened(table.rows[row][column], widths[column], kColumns);
      left += static_cast<std::size_t>(widths[column]) + kGap;
      screen.put(left - kGap - columns_in(cell), cell);
    }
    screen.end_line();
  }
}

void draw(const Table& table, Canvas& canvas) {
  constexpr double kGap = 28;
  constexpr double kRow = 23;
  const double gaps = kGap * static_cast<double>(table.rows.front().size());
  const std::vector<double> widths = column_widths(
      table, Canvas::kWidth - gaps,
      [](const std::string& cell) { return Font{.size = 13, .bold = true}.width(cell); });
  const double length = std::accumulate(widths.begin(), widths.end(), gaps);
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    if (row == 0) canvas.box({0, 0, length, kRow}, Tone::pale);
    if (is_ruled_off(table, row))
      canvas.path(fmt::format("M0 0.5h{:.1f}", length), Canvas::kThinLine);
    const Font font{.size = 13, .anchor = Font::end};
    double right = -kGap / 2;
    for (std::size_t column = 0; column < widths.size(); ++column) {
      right += widths[column] + kGap;
      canvas.text(right, kRow / 2, font.fitted(table.rows[row][column], widths[column]), font);
    }
    canvas.advance(kRow);
  }
}

}  // namespace referee::figures
