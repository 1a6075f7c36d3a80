#include "reports/survey_map.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "problems/explanations/move_panels.hpp"
#include "reports/survey_text.hpp"

namespace referee::reports {
namespace {

using figures::Grid;
using figures::Tone;
using search::Survey;

// Along each axis, by the number of axes. A Grundy value needs room for its digits.
constexpr std::array<std::size_t, 5> kOutcomeMapSizes{1, 240, 80, 16, 6};
constexpr std::array<std::size_t, 5> kGrundyMapSizes{1, 240, 32, 9, 5};
constexpr std::uint64_t kStepsForMap = 100'000'000;
constexpr std::size_t kCellsInRow = 20;
constexpr std::size_t kMostBands = 24;
constexpr std::uint32_t kShades = 5;

/// Which ink each cell gets. The first is for cells of which nothing is known.
class MapKey {
 public:
  MapKey(const Survey& survey, bool of_grundy) : of_grundy_(of_grundy), inks_{{Tone::blank}} {
    if (of_grundy) {
      add_shades(survey);
    } else {
      std::ranges::copy(problems::outcome_inks(), std::back_inserter(inks_));
      if (std::ranges::count(survey.cells(), rules::Outcome::draw, &Survey::Cell::outcome) == 0)
        inks_.pop_back();
    }
    if (std::ranges::any_of(survey.cells(), [&](const auto& cell) { return ink_of(cell) == 0; }))
      inks_[0].meaning = of_grundy ? "no value" : "outside the limits";
  }

  [[nodiscard]] const figures::Inks& inks() const { return inks_; }

  [[nodiscard]] std::uint8_t ink_of(const Survey::Cell& cell) const {
    if (!of_grundy_) return cell.outcome ? 1 + static_cast<std::uint8_t>(*cell.outcome) : 0;
    if (!cell.grundy) return 0;
    return static_cast<std::uint8_t>(*cell.grundy == 0 ? 1 : 2 + (*cell.grundy - 1) / per_shade_);
  }

  void add(const Survey::Cell& cell, Grid::Layer& layer) const {
    layer.cells.push_back(ink_of(cell));
    if (of_grundy_) layer.labels.push_back(cell.grundy ? std::to_string(*cell.grundy) : "");
  }

 private:
  void add_shades(const Survey& survey) {
    const std::uint32_t largest =
        std::ranges::max_element(survey.cells(), {}, &Survey::Cell::grundy)->grundy.value_or(0);
    per_shade_ = std::max<std::uint32_t>((largest + kShades - 1) / kShades, 1);
    inks_.push_back({Tone::lost, '0', "0: the player to move loses"});
    for (std::uint32_t shade = 0; shade * per_shade_ < largest; ++shade) {
      const std::uint32_t first = shade * per_shade_ + 1;
      const std::uint32_t last = std::min(first + per_shade_ - 1, largest);
      inks_.push_back({static_cast<Tone>(static_cast<std::uint32_t>(Tone::shade1) + shade), '.',
                       first == last ? fmt::to_string(first) : fmt::format("{}..{}", first, last)});
    }
  }

  bool of_grundy_;
  std::uint32_t per_shade_ = 1;
  figures::Inks inks_;
};

std::string extent_of(const Survey::Axis& axis, std::size_t size) {
  return fmt::format("{} in {}..{}", axis.name, axis.first, axis.first + size - 1);
}

// A map is cut off rather than thinned, which could drop the very cells that matter.
figures::Panel rows_map(const Survey& survey, const MapKey& key, bool of_grundy) {
  const Survey::Axis& axis = survey.axes()[0];
  const auto [columns, repeat] = wrapping_of(survey, of_grundy);
  const std::size_t size = std::min(axis.size, columns * Grid::kLongestSide);
  Grid grid{.down = {axis.name, (size + columns - 1) / columns, axis.first, columns},
            .across = {"plus", columns},
            .layers = {{}},
            .inks = key.inks()};
  for (std::size_t cell = 0; cell < grid.down.size * columns; ++cell)
    key.add(cell < size ? survey.cells()[cell] : Survey::Cell{}, grid.layers[0]);
  return {fmt::format("{}, {} to a row{}", extent_of(axis, size), columns,
                      repeat > 1 ? fmt::format("; the last ones repeat every {}", repeat) : ""),
          std::move(grid)};
}

figures::Panel bands_map(const Survey& survey, const MapKey& key) {
  const Survey::Axis& axis = survey.axes()[0];
  std::vector<std::size_t> edges{0};
  for (std::size_t cell = 1; cell < axis.size; ++cell) {
    if (survey.cells()[cell].outcome != survey.cells()[cell - 1].outcome) edges.push_back(cell);
  }
  edges.push_back(axis.size);
  const bool is_logarithmic = edges.size() > 3 && edges[2] * 20 < axis.size;
  const auto at = [&](std::size_t cell) {
    const auto place = static_cast<double>(cell);
    const auto size = static_cast<double>(axis.size);
    return is_logarithmic ? std::log1p(place) / std::log1p(size) : place / size;
  };
  figures::Strip strip{.inks = key.inks()};
  for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
    strip.bands.push_back(
        {at(edges[band]), at(edges[band + 1]), key.ink_of(survey.cells()[edges[band]])});
    strip.ticks.push_back({at(edges[band]), fmt::to_string(axis.first + edges[band])});
  }
  return {fmt::format("{}{}; each number starts a band", extent_of(axis, axis.size),
                      is_logarithmic ? ", on a log scale" : ""),
          strip};
}

figures::Panel slices_map(const Survey& survey, const MapKey& key) {
  const std::vector<Survey::Axis>& axes = survey.axes();
  const Survey::Axis& down = axes[axes.size() - 2];
  const Survey::Axis& across = axes.back();
  const std::size_t side = axes.size() == 2 ? Grid::kLongestSide : Grid::kLongestSide / 4;
  Grid grid{.down = {down.name, std::min(down.size, side), down.first},
            .across = {across.name, std::min(across.size, side), across.first},
            .inks = key.inks()};
  for (std::size_t first = 0; first < survey.cells().size(); first += down.size * across.size) {
    Grid::Layer& layer = grid.layers.emplace_back();
    const std::vector<Int128> coordinates = survey.coordinates(first);
    for (std::size_t axis = 0; axis + 2 < axes.size(); ++axis)
      layer.title +=
          fmt::format("{}{} = {}", axis > 0 ? ", " : "", axes[axis].name, coordinates[axis]);
    for (std::size_t row = 0; row < grid.down.size; ++row) {
      for (std::size_t column = 0; column < grid.across.size; ++column)
        key.add(survey.cells()[first + row * across.size + column], layer);
    }
  }
  return {extent_of(down, grid.down.size) + " and " + extent_of(across, grid.across.size),
          std::move(grid)};
}

}  // namespace

Wrapping wrapping_of(const Survey& survey, bool of_grundy) {
  constexpr std::size_t kWidestRow = 200;
  const std::vector<Survey::Cell>& cells = survey.cells();
  const auto are_alike = [&](const Survey::Cell& one, const Survey::Cell& other) {
    return one.outcome == other.outcome && (!of_grundy || one.grundy == other.grundy);
  };
  // The first half may be irregular. In the rest, a stretch must come at least twice.
  const auto tail = std::span(cells).subspan(cells.size() / 2);
  Wrapping wrapping;
  for (std::size_t shift = std::min(tail.size() / 2, kWidestRow); shift > 0; --shift) {
    if (std::ranges::equal(tail.first(tail.size() - shift), tail.subspan(shift), are_alike))
      wrapping.repeat = shift;
  }
  const std::size_t unit = wrapping.repeat > 1 ? wrapping.repeat : kCellsInRow;
  wrapping.columns = std::max<std::size_t>((kCellsInRow + unit / 2) / unit, 1) * unit;
  while (wrapping.columns < kWidestRow && cells.size() > 2 * wrapping.columns * wrapping.columns)
    wrapping.columns += unit;
  wrapping.columns = std::min(wrapping.columns, cells.size());
  return wrapping;
}

void enlarge_for_map(Survey& survey, bool of_grundy, rules::Budget& budget) {
  const auto& sizes = of_grundy ? kGrundyMapSizes : kOutcomeMapSizes;
  if (survey.axes().empty() || survey.axes().size() >= sizes.size()) return;
  const std::size_t present =
      std::ranges::max_element(survey.axes(), {}, &Survey::Axis::size)->size;
  for (std::size_t size = sizes[survey.axes().size()]; size > present; size /= 2) {
    try {
      const rules::Budget::Ration ration(budget, kStepsForMap);
      return survey.fill(size, of_grundy);
    } catch (const text::Error&) {
      // The smaller table is as true.
      continue;
    }
  }
}

figures::Panel survey_map(const Survey& survey, bool of_grundy) {
  const std::string subject = of_grundy ? "Grundy values" : "Outcomes";
  if (survey.axes().empty()) {
    const Survey::Cell& only = survey.cells().front();
    return {"The one position",
            figures::Table{{{"for the player to move", "Grundy value"},
                            {name_of(only.outcome.value()),
                             only.grundy ? std::to_string(*only.grundy) : "not known"}}}};
  }
  const MapKey key(survey, of_grundy);
  const std::size_t runs = count_runs(survey);
  const bool has_long_runs = !of_grundy && runs <= kMostBands && runs * 10 <= survey.cells().size();
  figures::Panel panel = survey.axes().size() > 1 ? slices_map(survey, key)
                         : has_long_runs          ? bands_map(survey, key)
                                                  : rows_map(survey, key, of_grundy);
  panel.caption = subject + " for " + panel.caption;
  return panel;
}

}  // namespace referee::reports
