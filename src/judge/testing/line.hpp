#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "judge/oracle.hpp"

namespace referee::judge {

/// What a search for cases works with.
struct Hunt {
  Oracle& oracle;
  const format::Reach& reach;
  format::Random& random;
};

/// One value of a case that can change by itself.
struct Coordinate {
  std::size_t field = 0;
  std::size_t index = 0;
};

/// None if the case is large.
[[nodiscard]] std::vector<Coordinate> coordinates_of(const format::InputFormat& format,
                                                     const format::Case& of);
/// Of a case of any size. The ends of a list come more often than its other items.
[[nodiscard]] std::optional<Coordinate> any_coordinate(const Hunt& hunt, const format::Case& of);

/// The cases that differ from one case at one coordinate.
class Line {
 public:
  Line(const Hunt& hunt, const format::Case& through, Coordinate along)
      : hunt_(hunt), draft_(draft_of(hunt.oracle.format(), through)), along_(along) {}

  [[nodiscard]] Int128 value_in(const format::Case& point) const {
    return table_in(point).values[along_.index];
  }

  /// The case with the allowed value that is nearest to this one.
  [[nodiscard]] std::optional<format::Case> at(Int128 value);
  [[nodiscard]] std::optional<Solved> near(Int128 value) { return hunt_.oracle.solve(at(value)); }

 private:
  [[nodiscard]] format::Table table_in(const format::Case& point) const {
    return std::move(draft_of(hunt_.oracle.format(), point)[along_.field]);
  }

  const Hunt& hunt_;
  format::Draft draft_;
  Coordinate along_;
};

}  // namespace referee::judge
