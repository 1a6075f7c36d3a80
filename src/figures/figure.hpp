#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "text/int128.hpp"

// What a figure shows, and nothing of how. Any text here may hold any bytes, at any length.
namespace referee::figures {

/// Two neutrals, colours of Okabe and Ito, a ramp from light to dark, and the paper.
enum class Tone : std::uint8_t {
  pale,
  dark,
  lost,  ///< the only blue: in every picture, the player to move loses
  orange,
  green,
  yellow,
  purple,
  red,
  shade1,
  shade2,
  shade3,
  shade4,
  shade5,
  blank,
};

/// One way to fill a thing.
struct Ink {
  Tone tone = Tone::pale;
  char mark = ' ';      ///< stands for it on a terminal, so that no colour is needed
  std::string meaning;  ///< for the legend, if it is not empty
};
using Inks = std::vector<Ink>;

/// Wires from one order of things to another. Two wires cross once if the orders disagree on them.
struct Crossings {
  static constexpr std::size_t kMostWires = 25;

  std::vector<std::string> labels;  ///< in the first order
  std::vector<std::size_t> places;  ///< of each, in the second
  Tone tone = Tone::green;

  /// How many characters of each label a figure of that many wires can show.
  [[nodiscard]] static std::size_t label_room(std::size_t wires);
};

/// Filled cells. Where there are too many, evenly spaced rows and columns are drawn, with a note.
struct Grid {
  /// An SVG shows every cell of a single layer up to this many rows and columns.
  static constexpr std::size_t kLongestSide = 256;

  struct Axis {
    std::string name;
    std::size_t size = 1;
    Int128 first = 0;  ///< the number of the first row or column
    Int128 step = 1;
    /// Empty, or for each row or column whether it is marked as a beginning, and as an end.
    std::vector<bool> begins;
    std::vector<bool> ends;
    /// Dashed lines, each before the row or column with that index.
    std::vector<std::size_t> creases;
  };
  struct Layer {
    std::string title;
    std::vector<std::uint8_t> cells;  ///< inks, row after row
    std::vector<std::string> labels;  ///< none, or one for each cell
  };
  /// Rows top..bottom - 1 and columns left..right - 1.
  struct Frame {
    std::size_t top = 0;
    std::size_t bottom = 0;
    std::size_t left = 0;
    std::size_t right = 0;
  };

  Axis down;
  Axis across;
  std::vector<Layer> layers;
  Inks inks;
  bool labels_are_marks = false;
  std::optional<Frame> frame;
  std::string frame_meaning;
  std::string crease_meaning;
  std::string edge_meaning;  ///< of the marked beginnings and ends
};

/// Bands along an axis that runs from 0 to 1. Labels that have no room are left out.
struct Strip {
  struct Band {
    double from = 0;
    double to = 0;
    std::size_t ink = 0;
    std::string label;
  };
  struct Point {
    double at = 0;
    std::string label;
  };

  std::vector<Band> bands;
  std::vector<Point> ticks;  ///< below it; earlier ones have first claim to the room
  std::vector<Point> pins;   ///< above it
  Inks inks;
};

/// Amounts to compare.
struct Bars {
  struct Bar {
    std::string name;
    double length = 0;
    std::string amount;
    Tone tone = Tone::green;
  };
  std::vector<Bar> bars;
};

/// States, each reached from the one before.
struct Chain {
  struct Step {
    std::string how;
    std::string state;
    std::string note;
    Tone tone = Tone::pale;
  };
  std::vector<Step> steps;
  bool goes_on = false;
};

/// Columns of text, set to the right.
struct Table {
  std::vector<std::vector<std::string>> rows;  ///< the headings first; all of one length
  bool ends_in_total = false;
};

/// A few things in a row, with arrows between them.
struct Graph {
  static constexpr std::size_t kMostNodes = 16;

  struct Arrow {
    std::size_t to = 0;
    bool stands_out = false;
  };
  struct Node {
    std::string label;
    std::size_t ink = 0;
    std::vector<Arrow> arrows;
  };

  std::vector<Node> nodes;
  Inks inks;
  std::string outstanding_meaning;  ///< of the arrows that stand out
};

struct Panel {
  std::string caption;
  std::variant<Crossings, Grid, Strip, Bars, Chain, Table, Graph> shape;
};

struct Figure {
  std::string title;
  /// Paragraphs, which stand between the title and the panels.
  std::vector<std::string> words;
  std::vector<Panel> panels;
};

/// Lines of at most 80 columns.
[[nodiscard]] std::string to_terminal(const Figure& figure, bool with_colour);

/// A whole SVG file.
[[nodiscard]] std::string to_svg(const Figure& figure);

}  // namespace referee::figures
