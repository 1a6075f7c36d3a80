#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace referee {

enum class Side { top, bottom, left, right };

/// Rows top..bottom - 1 and columns left..right - 1 of the unfolded sheet, counted from 0.
struct Rectangle {
  std::size_t top = 0;
  std::size_t bottom = 0;
  std::size_t left = 0;
  std::size_t right = 0;

  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

/// Lays the part on one side of a grid line onto the rest, so that the line becomes that edge.
struct Fold {
  Side side = Side::top;
  std::size_t line = 0;

  friend bool operator==(const Fold&, const Fold&) = default;
};

/// Where a coloured sheet can lie after folding. A fold along a grid line lays the smaller part
/// on the larger (either one, if they are equal), and every cell must land on its own colour.
class SheetFolding {
 public:
  /// `cells` holds one colour for each cell, row by row; it is not kept.
  /// Throws std::invalid_argument unless it holds rows * columns cells and at least one, and
  /// std::length_error from 2^32 cells on. O(rows * columns) time and extra memory.
  SheetFolding(std::span<const char> cells, std::size_t rows, std::size_t columns);

  /// How many different spans of rows, or of columns, the paper can cover. O(1).
  [[nodiscard]] std::uint64_t row_spans() const;
  [[nodiscard]] std::uint64_t column_spans() const;

  /// How many different rectangles the paper can cover, the whole sheet included. O(1).
  [[nodiscard]] std::uint64_t rectangles() const;

  /// Whether folds can bring that edge of the paper to the grid line. O(1).
  [[nodiscard]] bool can_reach(Side edge, std::size_t line) const;

  /// A rectangle of the least area that the paper can cover. O(1).
  [[nodiscard]] Rectangle smallest_rectangle() const;

  /// Folds that bring the paper onto `goal`, in order, or nothing if none do. O(rows + columns).
  [[nodiscard]] std::optional<std::vector<Fold>> folds_to(const Rectangle& goal) const;

 private:
  struct Axes;
  std::shared_ptr<const Axes> axes_;
};

}  // namespace referee
