#pragma once

#include <cstddef>
#include <string>

#include "search/survey.hpp"

namespace referee::reports {

/// How many stretches of equal outcomes the cells form.
[[nodiscard]] std::size_t count_runs(const search::Survey& survey);

/// "With k = 3", or nothing if the table has no constants.
[[nodiscard]] std::string constants_text(const search::Survey& survey);

struct SurveyStyle {
  bool outcomes = true;
  bool grundy = false;  ///< a grid has room for only one of the two, and prefers this
  bool as_runs = false;
};

/// The table for a terminal: a line or runs for one axis, a grid for two, and otherwise a list of
/// the positions that do not win.
[[nodiscard]] std::string survey_text(const search::Survey& survey, SurveyStyle style);

}  // namespace referee::reports
