#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <referee/folding.hpp>
#include <string>

namespace referee {
namespace {

constexpr std::array kSides{Side::top, Side::bottom, Side::left, Side::right};

struct Sheet {
  std::size_t rows;
  std::size_t columns;
  std::string cells;

  [[nodiscard]] Rectangle whole() const { return {0, rows, 0, columns}; }

  /// The statement: where the paper lies after a fold, if the fold is allowed.
  [[nodiscard]] std::optional<Rectangle> after(const Rectangle& paper, Fold fold) const {
    const bool across_rows = fold.side == Side::top || fold.side == Side::bottom;
    const bool from_start = fold.side == Side::top || fold.side == Side::left;
    Rectangle kept = paper;
    Rectangle flap = paper;
    const auto begin = across_rows ? &Rectangle::top : &Rectangle::left;
    const auto end = across_rows ? &Rectangle::bottom : &Rectangle::right;
    if (fold.line <= paper.*begin || fold.line >= paper.*end) return std::nullopt;
    kept.*(from_start ? begin : end) = flap.*(from_start ? end : begin) = fold.line;
    if (flap.*end - flap.*begin > kept.*end - kept.*begin) return std::nullopt;
    for (std::size_t row = flap.top; row < flap.bottom; ++row) {
      for (std::size_t column = flap.left; column < flap.right; ++column) {
        const std::size_t lands = across_rows ? (2 * fold.line - 1 - row) * columns + column
                                              : row * columns + 2 * fold.line - 1 - column;
        if (cells[row * columns + column] != cells[lands]) return std::nullopt;
      }
    }
    return kept;
  }

  /// Folds in both directions together, taking nothing about their independence on trust.
  [[nodiscard]] std::vector<Rectangle> reachable() const {
    std::vector<Rectangle> found{whole()};
    for (std::size_t next = 0; next < found.size(); ++next) {
      for (const Side side : kSides) {
        for (std::size_t line = 1; line < std::max(rows, columns); ++line) {
          const auto paper = after(found[next], {side, line});
          if (paper && std::ranges::find(found, *paper) == found.end()) found.push_back(*paper);
        }
      }
    }
    return found;
  }
};

std::size_t area(const Rectangle& paper) {
  return (paper.bottom - paper.top) * (paper.right - paper.left);
}

void expect_as_searched(const Sheet& sheet) {
  const SheetFolding folding(sheet.cells, sheet.rows, sheet.columns);
  const std::vector<Rectangle> reachable = sheet.reachable();
  ASSERT_EQ(folding.rectangles(), reachable.size()) << sheet.columns << " " << sheet.cells;
  ASSERT_EQ(folding.row_spans(), std::ranges::count_if(reachable, [&](const Rectangle& paper) {
              return paper.left == 0 && paper.right == sheet.columns;
            }));
  ASSERT_EQ(area(folding.smallest_rectangle()), area(std::ranges::min(reachable, {}, area)));
  ASSERT_TRUE(folding.folds_to(folding.smallest_rectangle()));

  for (const Rectangle& goal : reachable) {
    const auto folds = folding.folds_to(goal);
    ASSERT_TRUE(folds);
    std::optional<Rectangle> paper = sheet.whole();
    for (const Fold fold : *folds) ASSERT_TRUE(paper = sheet.after(*paper, fold)) << sheet.cells;
    ASSERT_TRUE(paper == goal);
  }
  for (std::size_t left = 0; left <= sheet.columns + 1; ++left) {
    ASSERT_EQ(folding.can_reach(Side::left, left),
              std::ranges::count(reachable, left, &Rectangle::left) > 0);
    for (std::size_t right = 0; right <= sheet.columns + 1; ++right) {
      const Rectangle goal{0, sheet.rows, left, right};
      ASSERT_EQ(folding.folds_to(goal).has_value(), std::ranges::count(reachable, goal) > 0);
    }
  }
}

TEST(Folding, MatchesSearchOnEverySmallSheet) {
  for (std::size_t rows = 1; rows <= 11; ++rows) {
    for (std::size_t columns = 1; rows * columns <= 12; ++columns) {
      for (unsigned bits = 0; bits < 1U << (rows * columns); ++bits) {
        Sheet sheet{rows, columns, {}};
        for (std::size_t cell = 0; cell < rows * columns; ++cell) {
          sheet.cells += "01"[bits >> cell & 1];
        }
        ASSERT_NO_FATAL_FAILURE(expect_as_searched(sheet));
      }
    }
  }
}

/// Labels for the lines of one axis, made by unfolding so that many folds are possible.
std::vector<std::size_t> unfolded_lines(std::size_t count, std::mt19937& random) {
  std::vector<std::size_t> lines{random() % 3, random() % 3};
  while (lines.size() < count) {
    if (random() % 2 == 0) std::ranges::reverse(lines);
    const std::vector<std::size_t> flap(
        lines.rbegin(), lines.rbegin() + 1 + static_cast<int>(random() % lines.size()));
    lines.insert(lines.end(), flap.begin(), flap.end());
    if (random() % 8 == 0) lines.push_back(random() % 3);
  }
  return lines;
}

TEST(Folding, MatchesSearchOnRandomUnfoldedSheets) {
  std::mt19937 random(639);
  for (int trial = 0; trial < 150; ++trial) {
    const auto rows = unfolded_lines(2 + random() % (trial % 2 == 0 ? 4 : 30), random);
    const auto columns = unfolded_lines(2 + random() % (trial % 2 == 0 ? 30 : 4), random);
    std::string colours;
    while (colours.size() < 9) colours += "abc"[random() % 3];
    Sheet sheet{rows.size(), columns.size(), {}};
    for (const std::size_t row : rows) {
      for (const std::size_t column : columns) sheet.cells += colours[3 * row + column];
    }
    if (trial % 5 == 0) sheet.cells[random() % sheet.cells.size()] = 'z';
    if (SheetFolding(sheet.cells, sheet.rows, sheet.columns).rectangles() > 2000) continue;
    ASSERT_NO_FATAL_FAILURE(expect_as_searched(sheet));
  }
}

TEST(Folding, LargeSheetsOfOneColourNeedWideCountsAndFewFolds) {
  const SheetFolding square(std::string(std::size_t{256} * 256, '0'), 256, 256);
  EXPECT_EQ(square.rectangles(), 1'082'146'816U);
  const SheetFolding strip(std::string(1'000'000, '0'), 1, 1'000'000);
  EXPECT_EQ(strip.rectangles(), 500'000'500'000U);
  EXPECT_LE(strip.folds_to(strip.smallest_rectangle())->size(), 21U);
}

TEST(Folding, RefusesASheetOfTheWrongSize) {
  EXPECT_THROW(SheetFolding(std::string("000"), 2, 2), std::invalid_argument);
  EXPECT_THROW(SheetFolding(std::string(), 0, 0), std::invalid_argument);
}

}  // namespace
}  // namespace referee
