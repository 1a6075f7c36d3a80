#pragma once

#include "figures/figure.hpp"
#include "search/survey.hpp"

namespace referee::reports {

/// How the cells of one axis are laid out in rows.
struct Wrapping {
  std::size_t columns = 1;
  /// The later cells repeat after so many, and a row holds a multiple of that. 0 if they do not.
  std::size_t repeat = 0;
};
[[nodiscard]] Wrapping wrapping_of(const search::Survey& survey, bool of_grundy);

/// Fills the survey with a table that suits a map: as large as comes cheaply, and no smaller than
/// it is.
void enlarge_for_map(search::Survey& survey, bool of_grundy, rules::Budget& budget);

/// The table's outcomes or Grundy values: bands or rows of cells for one axis, a grid for two, and
/// slices for more.
[[nodiscard]] figures::Panel survey_map(const search::Survey& survey, bool of_grundy);

}  // namespace referee::reports
