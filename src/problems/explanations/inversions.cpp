#include <fmt/format.h>

#include <algorithm>
#include <referee/inversions.hpp>
#include <referee/rockets_game.hpp>

#include "problems/explanations/explanations.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using figures::Crossings;
using figures::Tone;

constexpr std::size_t kSampledWires = 12;
constexpr std::size_t kStretches = 10;

/// The indices of all the values, or of a few that are evenly spaced.
std::vector<std::size_t> wired_indices(std::size_t length) {
  const std::size_t wires = length <= Crossings::kMostWires ? length : kSampledWires;
  std::vector<std::size_t> indices(wires);
  for (std::size_t wire = 0; wire < wires; ++wire)
    indices[wire] = (2 * wire + 1) * length / (2 * wires);
  return indices;
}

/// Wires from the values at those indices to their sorted order. Equal values keep their order.
figures::Panel crossings_panel(const std::string& subject, const format::IntegerList& values,
                               const std::vector<std::size_t>& indices, Tone tone) {
  Crossings crossings{.tone = tone};
  std::vector<std::string> ranks;
  std::uint64_t count = 0;
  for (std::size_t wire = 0; wire < indices.size(); ++wire) {
    const Int128 value = values[indices[wire]];
    std::size_t smaller = 0;
    std::size_t equal_before = 0;
    for (std::size_t other = 0; other < indices.size(); ++other) {
      const Int128 other_value = values[indices[other]];
      smaller += other_value < value ? 1 : 0;
      equal_before += other_value == value && other < wire ? 1 : 0;
      count += other_value < value && other > wire ? 1 : 0;
    }
    crossings.labels.push_back(fmt::to_string(value));
    crossings.places.push_back(smaller + equal_before);
    ranks.push_back(fmt::to_string(smaller + 1));
  }
  const bool by_rank = std::ranges::any_of(crossings.labels, [&](const std::string& label) {
    return label.size() > Crossings::label_room(indices.size());
  });
  if (by_rank) crossings.labels = ranks;
  const std::string sample =
      indices.size() < values.size() ? fmt::format(", a sample of {}", indices.size()) : "";
  return {fmt::format("{}{}{}, wired to sorted order with {}", subject, sample,
                      by_rank ? " (as ranks)" : "", text::counted(count, "crossing")),
          crossings};
}

figures::Panel stretches_panel(std::span<const std::int64_t> keys, std::uint64_t total) {
  figures::Bars bars;
  for (std::size_t stretch = 0; stretch < kStretches; ++stretch) {
    const std::size_t first = stretch * keys.size() / kStretches;
    const std::size_t end = (stretch + 1) * keys.size() / kStretches;
    const std::uint64_t own = total - count_inversions(keys.subspan(end));
    total -= own;
    bars.bars.push_back(
        {fmt::format("{}..{}", first + 1, end), static_cast<double>(own), fmt::to_string(own)});
  }
  return {"All the inversions, by the place of the larger value", bars};
}

}  // namespace

figures::Figure explain_inversions(const format::IntegerList& values,
                                   std::span<const std::int64_t> keys) {
  if (keys.size() < 2) {
    return {.words = {fmt::format("The sequence has {}, so there is no pair to be out of order.",
                                  keys.empty() ? "no values" : "only one value")}};
  }
  const std::uint64_t count = count_inversions(keys);
  figures::Figure figure{
      .words = {fmt::format(
          "An inversion is a pair with the larger value first. The {} values form {}, with {}. "
          "Swapping two neighbours removes at most one, and an unsorted sequence always has a "
          "swap that does, so sorting takes exactly {}.",
          keys.size(), text::counted(keys.size() * (keys.size() - 1) / 2, "pair"),
          text::counted(count, "inversion"), text::counted(count, "swap"))},
      .panels = {crossings_panel("The sequence", values, wired_indices(keys.size()), Tone::green)}};
  if (keys.size() > Crossings::kMostWires && count > 0)
    figure.panels.push_back(stretches_panel(keys, count));
  return figure;
}

figures::Figure explain_rockets_game(const format::IntegerList& values,
                                     std::span<const std::int64_t> keys, std::size_t side,
                                     int die) {
  const auto [by_rows, by_columns, winner] = play_rockets_game(keys, side, die);
  const bool is_odd = die % 2 == 1;
  const std::string rows_reader = is_odd ? "Chhot" : "Kandy";
  const std::string columns_reader = is_odd ? "Kandy" : "Chhot";
  const std::string verdict = winner == RocketsWinner::neither
                                  ? "The counts are equal, so neither wins."
                                  : fmt::format("{} has fewer and wins.",
                                                winner == RocketsWinner::chhot ? "Chhot" : "Kandy");
  figures::Figure figure{
      .words = {fmt::format("The die shows {}, which is {}, so {} reads the {} by {} grid by rows "
                            "and {} by columns. An inversion is a pair with the larger value "
                            "first: the rows have {} and the columns {}. {}",
                            die, is_odd ? "odd" : "even", rows_reader, side, side, columns_reader,
                            by_rows, by_columns, verdict)}};

  const std::string rows_name = rows_reader + ", by rows";
  const std::string columns_name = columns_reader + ", by columns";
  if (keys.size() > Crossings::kMostWires) {
    figure.panels.push_back(
        {"Inversions in the whole grid",
         figures::Bars{{{rows_name, static_cast<double>(by_rows), fmt::to_string(by_rows)},
                        {columns_name, static_cast<double>(by_columns), fmt::to_string(by_columns),
                         Tone::orange}}}});
  }
  std::vector<std::size_t> indices = wired_indices(keys.size());
  figure.panels.push_back(crossings_panel(rows_name, values, indices, Tone::green));
  for (std::size_t& index : indices) index = index % side * side + index / side;
  figure.panels.push_back(crossings_panel(columns_name, values, indices, Tone::orange));
  return figure;
}

}  // namespace referee::problems
