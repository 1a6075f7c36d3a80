#include "figures/lettering.hpp"

#include <algorithm>

#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::figures {
namespace {

constexpr char32_t kFirstWide = 0x1100;

double columns_of(char32_t code) {
  return code < kFirstWide ? 1 : 2;
}

// Rounded up from DejaVu Sans, which is as wide as Verdana.
double ems_of(char32_t code) {
  if (code >= 0x80) return code < kFirstWide ? 1 : 1.3;
  const auto is_among = [&](std::string_view characters) {
    return characters.find(static_cast<char>(code)) != std::string_view::npos;
  };
  if (is_among(" .,:;'ijlIJ|/\\")) return 0.34;
  if (is_among("frt()[]-!")) return 0.42;
  if (is_among("mwMW@%")) return 1;
  if (is_among("#&+<=>^~")) return 0.84;
  return code >= 'A' && code <= 'Z' ? 0.78 : 0.64;
}

/// How many bytes from the start fit in the room.
std::size_t bytes_within(std::string_view shown, double room, Measure measure) {
  std::size_t bytes = 0;
  while (bytes < shown.size()) {
    const text::Character next = text::first_character(shown.substr(bytes));
    room -= measure(next.code);
    if (room < -1e-6) break;
    bytes += next.length;
  }
  return bytes;
}

}  // namespace

const Measure kColumns = columns_of;
const Measure kEms = ems_of;

double width_of(std::string_view words, Measure measure) {
  const std::string shown = text::printable(words);
  double width = 0;
  for (std::string_view rest = shown; !rest.empty();) {
    const text::Character next = text::first_character(rest);
    width += measure(next.code);
    rest.remove_prefix(next.length);
  }
  return width;
}

std::string shortened(std::string_view words, double room, Measure measure) {
  std::string shown = text::printable(words);
  if (bytes_within(shown, room, measure) == shown.size()) return shown;
  room -= 3 * measure('.');
  if (room < 0) return "";
  const std::string head = shown.substr(0, bytes_within(shown, room * 0.6, measure));
  room -= width_of(head, measure);
  std::size_t tail = shown.size();
  for (std::size_t start = tail; start-- > 0;) {
    if (text::is_utf8_continuation(shown[start])) continue;
    room -= measure(text::first_character(std::string_view(shown).substr(start)).code);
    if (room < 0) break;
    tail = start;
  }
  return head + "..." + shown.substr(tail);
}

std::vector<std::string> wrapped(std::string_view words, double room, Measure measure) {
  const std::string shown = text::printable(words);
  std::vector<std::string> lines;
  std::string_view rest = shown;
  for (std::size_t fit = bytes_within(rest, room, measure); fit < rest.size() && fit > 0;
       fit = bytes_within(rest, room, measure)) {
    const std::size_t space = rest.rfind(' ', fit);
    const bool at_space = space != std::string_view::npos && space > 0;
    const std::string_view line = rest.substr(0, at_space ? space : fit);
    lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
    rest.remove_prefix(at_space ? space + 1 : fit);
  }
  lines.emplace_back(rest);
  return lines;
}

}  // namespace referee::figures
