#include "figures/figure.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <sstream>

#include "figures/lettering.hpp"

namespace referee::figures {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Figure figure_of(decltype(Panel::shape) shape) {
  return {.panels = {{"", std::move(shape)}}};
}

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (auto at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

Grid noisy_grid(std::size_t rows, std::size_t columns, std::size_t layers) {
  std::mt19937 random(1);
  Grid grid{.down = {"down", rows}, .across = {"across", columns}, .labels_are_marks = true};
  grid.inks.assign(90, {Tone::lost, '&'});
  grid.layers.resize(layers);
  for (Grid::Layer& layer : grid.layers) {
    layer.cells.resize(rows * columns);
    for (std::uint8_t& cell : layer.cells) cell = static_cast<std::uint8_t>(random() % 90);
  }
  return grid;
}

/// Every shape, with those words in every place that takes any.
Figure figure_full_of(const std::string& words) {
  const Inks inks{{Tone::lost, '<', words}, {Tone::orange, '&', words}};
  const Grid::Axis axis{words, 2, 0, 1, {true, false}, {false, true}, {1}};
  const Grid::Layer layer{words, {0, 1, 1, 0}, {words, words, words, words}};
  const Grid grid{axis,  axis,  {layer, layer}, inks, false, Grid::Frame{0, 1, 0, 1},
                  words, words, words};
  const Strip strip{
      {{0, 0.5, 0, words}, {0.5, 1, 1, words}}, {{0, words}, {1, words}}, {{1, words}}, inks};
  return {words,
          {words},
          {{words, Crossings{{words, words}, {1, 0}}},
           {words, grid},
           {words, strip},
           {words, Bars{{{words, 1, words}, {words, 0, words}}}},
           {words, Chain{{{words, words, words, Tone::lost}, {words, words, words}}, true}},
           {words, Graph{{{words, 0, {{1, true}, {0}}}, {words, 1, {{0}}}}, inks, words}},
           {words, Table{{{words, words}, {words, words}}, true}}}};
}

TEST(Lettering, ShortensInTheMiddleAndWrapsAtSpaces) {
  EXPECT_EQ(shortened("abcdefgh", 8, kColumns), "abcdefgh");
  EXPECT_EQ(shortened("abcdefghi", 8, kColumns), "abc...hi");
  EXPECT_EQ(shortened("漢字漢字漢字", 9, kColumns), "漢...漢字");
  EXPECT_THAT(wrapped("ab cd efghijk\n", 5, kColumns),
              ElementsAre("ab cd", "efghi", "jk\\x0", "a"));
}

TEST(Crossings, AreAsManyAsThePairsOutOfOrder) {
  std::mt19937 random(1);
  for (std::size_t wires = 1; wires <= Crossings::kMostWires; ++wires) {
    Crossings crossings{std::vector<std::string>(wires, "w"), std::vector<std::size_t>(wires)};
    std::iota(crossings.places.begin(), crossings.places.end(), 0);
    std::ranges::shuffle(crossings.places, random);
    std::size_t pairs = 0;
    for (std::size_t later = 0; later < wires; ++later) {
      for (std::size_t wire = 0; wire < later; ++wire)
        pairs += crossings.places[wire] > crossings.places[later] ? 1 : 0;
    }
    EXPECT_EQ(occurrences(to_terminal(figure_of(crossings), false), "X"), pairs);
    EXPECT_EQ(occurrences(to_svg(figure_of(crossings)), "<circle"), pairs);
  }
}

TEST(Strip, ShowsAThinBandAndDropsALabelThatHasNoRoom) {
  const Figure figure = figure_of(Strip{.bands = {{0, 0.5, 0}, {0.5, 0.5001, 1}, {0.5001, 1, 0}},
                                        .ticks = {{0.5, "kept"}, {0.51, "dropped"}},
                                        .inks = {{Tone::pale, '.'}, {Tone::lost, '#'}}});
  EXPECT_THAT(to_terminal(figure, false), HasSubstr("..#.."));
  for (const std::string& drawn : {to_terminal(figure, false), to_svg(figure)}) {
    EXPECT_THAT(drawn, HasSubstr("kept"));
    EXPECT_THAT(drawn, Not(HasSubstr("dropped")));
  }
}

TEST(Grid, SaysWhatItLeavesOutAndStaysUnderAMegabyte) {
  EXPECT_THAT(to_svg(figure_of(noisy_grid(256, 256, 1))), Not(HasSubstr("Shown")));
  EXPECT_THAT(to_svg(figure_of(noisy_grid(2, 512, 1))), HasSubstr("Shown: one column in 2."));
  EXPECT_THAT(to_svg(figure_of(noisy_grid(2, 2, 17))), HasSubstr("the first 16 of 17 slices"));
  for (const Grid& grid :
       {noisy_grid(256, 256, 1), noisy_grid(1000, 1000, 1), noisy_grid(50, 50, 1),
        noisy_grid(64, 64, 40), noisy_grid(1, 100'000, 1)})
    EXPECT_LT(to_svg(figure_of(grid)).size(), 1'000'000U);
}

TEST(Figure, KeepsToEightyColumnsWhateverItHolds) {
  Figure figure = figure_full_of(std::string(3000, 'w') + " and 漢字");
  figure.panels.push_back({"", noisy_grid(100, 1000, 1)});
  std::istringstream lines(to_terminal(figure, false));
  for (std::string line; std::getline(lines, line);) {
    EXPECT_LE(width_of(line, kColumns), 80) << line;
    EXPECT_FALSE(line.ends_with(' ')) << line;
  }
}

TEST(Figure, KeepsTextAsText) {
  const Figure figure = figure_full_of("<b>&\x1B[\xFF\uFFFF");
  EXPECT_THAT(to_terminal(figure, false), Not(HasSubstr("\x1B")));
  const std::string svg = to_svg(figure);
  EXPECT_THAT(svg, HasSubstr("<title>&lt;b&gt;&amp;\\x1b[\\xff\uFFFD</title>"));
  for (const char* raw : {"<b", "\x1B", "\xFF", "\uFFFF"}) EXPECT_THAT(svg, Not(HasSubstr(raw)));
}

TEST(Figure, SaysTheSameWithoutColour) {
  const Figure figure = figure_full_of("word");
  std::string coloured = to_terminal(figure, true);
  ASSERT_THAT(coloured, HasSubstr("\x1B[38;5;"));
  for (auto at = coloured.find('\x1B'); at != std::string::npos; at = coloured.find('\x1B'))
    coloured.erase(at, coloured.find('m', at) + 1 - at);
  EXPECT_EQ(coloured, to_terminal(figure, false));
}

}  // namespace
}  // namespace referee::figures
