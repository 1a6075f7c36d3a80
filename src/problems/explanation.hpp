#pragma once

#include <string>

#include "figures/figure.hpp"

namespace referee::problems {

struct Explanation {
  std::string answer;      ///< the judge's line
  figures::Figure figure;  ///< without a title

  /// The figure under the case's number and answer, for a terminal.
  [[nodiscard]] std::string text(std::uint64_t case_number, bool with_colour) const;
  /// The figure under the problem's title and the answer.
  [[nodiscard]] std::string svg(const std::string& title) const;
};

}  // namespace referee::problems
