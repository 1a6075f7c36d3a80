#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "format/input_format.hpp"

// Every generated or shrunk case is made here, which keeps it valid under --strict.
namespace referee::format {

/// No generated list, grid or sheet is larger.
inline constexpr Int128 kMostGeneratedValues = 4'000'000;

/// The values allowed at one place. Both ends are included.
struct Allowed {
  Int128 low = 0;
  Int128 high = 0;

  [[nodiscard]] Int128 nearest(Int128 value) const { return std::clamp(value, low, high); }
  [[nodiscard]] Int128 simplest() const { return nearest(0); }
  [[nodiscard]] bool has(Int128 value) const { return low <= value && value <= high; }
};

/// Narrows the judge's limits. Each bound is a distance from the simplest value allowed.
struct Reach {
  /// By field. Empty for no bounds.
  std::vector<Int128> spans;
  /// For every length and width.
  Int128 size = kMostGeneratedValues;

  [[nodiscard]] Reach with_size(Int128 most) const { return {spans, std::min(size, most)}; }
};

/// A place in a list, which has one column, a grid or a sheet.
struct Place {
  std::size_t field = 0;
  std::size_t row = 0;
  std::size_t column = 0;
  std::size_t rows = 0;
  std::size_t columns = 1;

  [[nodiscard]] std::size_t index() const { return row * columns + column; }
  [[nodiscard]] std::size_t count() const { return rows * columns; }
  /// One of the bits that fill the last character of a sheet's row.
  [[nodiscard]] bool is_padding() const { return column >= columns; }
};

/// Says what a case should hold, in the order of reading. A value that is not allowed becomes the
/// nearest that is, and values that must be distinct are moved apart in the same order.
class Choices {
 public:
  virtual ~Choices() = default;

  /// An integer field's value, or the length of a list that runs to the end of the input.
  [[nodiscard]] virtual Int128 integer(std::size_t field, Allowed allowed) = 0;
  /// A value of a list or grid, or a cell's colour.
  [[nodiscard]] virtual Int128 element(const Place& place, Allowed allowed) = 0;
};

/// Nothing if the choices lead to an empty range, to too many values, or to the line of zeros that
/// ends an input.
[[nodiscard]] std::optional<Case> build_case(const InputFormat& format, const Reach& reach,
                                             Choices& choices);

/// Whether the field gives a length or a width, or has a free length of its own.
[[nodiscard]] bool is_size(const InputFormat& format, std::size_t field);

/// How many integers and characters the case holds.
[[nodiscard]] std::size_t value_count(const Case& counted);

/// The same for equal cases, and almost never for others.
[[nodiscard]] std::uint64_t fingerprint(const Case& hashed);

}  // namespace referee::format
