#pragma once

#include <string>
#include <string_view>
#include <vector>

// Fits text into a given room. What these give is printable, whatever they are given.
namespace referee::figures {

/// The width of a character, or a little more.
using Measure = double (*)(char32_t);

/// In a terminal's columns.
extern const Measure kColumns;
/// In ems of the widest fonts that a viewer is likely to choose.
extern const Measure kEms;

[[nodiscard]] double width_of(std::string_view words, Measure measure);

/// With "..." in place of its middle, if it is too wide.
[[nodiscard]] std::string shortened(std::string_view words, double room, Measure measure);

/// At least one line, broken at spaces where that is enough.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view words, double room,
                                               Measure measure);

}  // namespace referee::figures
