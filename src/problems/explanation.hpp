#pragma once

#include <string>

#include "figures/figure.hpp"

namespace referee::problems {

struct Explanation {
  std::string answer;      ///< the judge's line
  figures::Figure figure;  ///< without a title
};

}  // namespace referee::problems
