#pragma once

#include <string>

#include "figures/figure.hpp"
#include "problems/games/small_cases.hpp"
#include "problems/problem.hpp"

namespace referee::reports {

/// Each answer, and under it its cases. With `shows_all` false, a long group is cut short.
[[nodiscard]] std::string small_cases_text(const problems::SmallCases& cases, bool shows_all);
[[nodiscard]] problems::Json small_cases_json(const problems::SmallCases& cases);
[[nodiscard]] figures::Panel small_cases_panel(const problems::SmallCases& cases);

}  // namespace referee::reports
