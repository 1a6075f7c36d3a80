#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <referee/folding.hpp>

#include "problems/explanations/explanations.hpp"
#include "problems/explanations/numerals.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using figures::Grid;
using figures::Tone;

constexpr std::size_t kMostFoldsShown = 12;

Grid::Axis sheet_axis(const std::string& name, std::size_t size, const SheetFolding& folding,
                      Side begin, Side end) {
  Grid::Axis axis{.name = name, .size = size, .first = 1};
  for (std::size_t index = 0; index < size; ++index) {
    axis.begins.push_back(folding.can_reach(begin, index));
    axis.ends.push_back(folding.can_reach(end, index + 1));
  }
  return axis;
}

/// Light colours only, on which creases and the frame stand out. Gives whether each has its own.
bool colour_in(std::string_view cells, Grid& grid) {
  constexpr std::array kTones{Tone::pale,   Tone::yellow, Tone::purple,
                              Tone::orange, Tone::green,  Tone::shade2};
  std::array<bool, 256> is_used{};
  for (const char cell : cells) is_used[static_cast<unsigned char>(cell)] = true;
  std::array<std::uint8_t, 256> ink_of{};
  for (std::size_t colour = 0; colour < is_used.size(); ++colour) {
    if (!is_used[colour]) continue;
    ink_of[colour] = static_cast<std::uint8_t>(grid.inks.size());
    grid.inks.push_back({kTones[grid.inks.size() % kTones.size()], static_cast<char>(colour)});
  }
  std::vector<std::uint8_t>& inks = grid.layers.emplace_back().cells;
  inks.reserve(cells.size());
  for (const char cell : cells) inks.push_back(ink_of[static_cast<unsigned char>(cell)]);
  if (grid.inks.size() > kTones.size()) return false;
  for (figures::Ink& ink : grid.inks) ink.meaning = std::string("colour ") + ink.mark;
  return true;
}

std::string extent_text(const Rectangle& paper) {
  const auto lines = [](const char* noun, std::size_t begin, std::size_t end) {
    return fmt::format("{}{} {}", noun, end - begin == 1 ? "" : "s", range_text(begin + 1, end));
  };
  return lines("row", paper.top, paper.bottom) + ", " + lines("column", paper.left, paper.right);
}

figures::Panel folds_panel(Rectangle paper, const std::vector<Fold>& folds) {
  struct Wording {
    std::size_t Rectangle::* edge;
    const char* side;
    const char* towards;
  };
  constexpr std::array<Wording, 4> kWordings{{{&Rectangle::top, "top", "down"},
                                              {&Rectangle::bottom, "bottom", "up"},
                                              {&Rectangle::left, "left", "to the right"},
                                              {&Rectangle::right, "right", "to the left"}}};
  figures::Chain chain{.goes_on = folds.size() > kMostFoldsShown};
  const auto add_step = [&](const std::string& how) {
    chain.steps.push_back(
        {how, fmt::format("{} x {}", paper.bottom - paper.top, paper.right - paper.left),
         extent_text(paper)});
  };
  add_step("the sheet");
  for (const Fold& fold : std::span(folds).first(std::min(folds.size(), kMostFoldsShown))) {
    const Wording& wording = kWordings[static_cast<std::size_t>(fold.side)];
    std::size_t& edge = paper.*wording.edge;
    const std::size_t flap = std::max(edge, fold.line) - std::min(edge, fold.line);
    edge = fold.line;
    add_step(fmt::format("{} {} {}", wording.side, flap, wording.towards));
  }
  if (!chain.goes_on) chain.steps.back().tone = Tone::red;
  return {chain.goes_on ? fmt::format("The first {} of the {} folds", kMostFoldsShown, folds.size())
                        : "The folds, and what the paper covers after each",
          chain};
}

std::string spans_text(const Grid::Axis& axis, std::uint64_t spans, const char* begin,
                       const char* end) {
  const auto count = [](const std::vector<bool>& marks) {
    return static_cast<std::uint64_t>(std::count(marks.begin(), marks.end(), true));
  };
  return fmt::format(
      "The {} edge can lie at {} and the {} edge at {}; in that order they make {} of {}s.", begin,
      text::counted(count(axis.begins), "place"), end, count(axis.ends),
      text::counted(spans, "span"), axis.name);
}

}  // namespace

figures::Figure explain_folding(std::string_view cells, std::size_t rows, std::size_t columns) {
  const SheetFolding folding(cells, rows, columns);
  Grid grid{.down = sheet_axis("row", rows, folding, Side::top, Side::bottom),
            .across = sheet_axis("column", columns, folding, Side::left, Side::right),
            .labels_are_marks = true,
            .edge_meaning = "where an edge of the paper can be, pointing into the paper"};
  const std::string caption =
      colour_in(cells, grid)
          ? "The sheet"
          : fmt::format("The sheet, whose {} colours share tints", grid.inks.size());
  const Rectangle smallest = folding.smallest_rectangle();
  const std::vector<Fold> folds = folding.folds_to(smallest).value();
  if (folds.empty()) {
    return {.words = {"No fold lays every cell on its own colour, so the paper can only cover the "
                      "whole sheet: 1 rectangle."},
            .panels = {{caption, std::move(grid)}}};
  }

  figures::Figure figure{
      .words = {fmt::format("Rows and columns fold independently. {} {} So the paper can cover {} "
                            "x {} = {} rectangles.",
                            spans_text(grid.down, folding.row_spans(), "top", "bottom"),
                            spans_text(grid.across, folding.column_spans(), "left", "right"),
                            folding.row_spans(), folding.column_spans(), folding.rectangles()),
                fmt::format("A smallest is {}; {} can reach it.", extent_text(smallest),
                            text::counted(folds.size(), "fold"))}};
  grid.frame = {smallest.top, smallest.bottom, smallest.left, smallest.right};
  grid.frame_meaning = "a smallest rectangle";
  grid.crease_meaning = "a fold that is listed below";
  for (const Fold& fold : std::span(folds).first(std::min(folds.size(), kMostFoldsShown))) {
    const bool is_level = fold.side == Side::top || fold.side == Side::bottom;
    (is_level ? grid.down : grid.across).creases.push_back(fold.line);
  }
  figure.panels.push_back({caption, std::move(grid)});
  figure.panels.push_back(folds_panel({0, rows, 0, columns}, folds));
  return figure;
}

}  // namespace referee::problems
