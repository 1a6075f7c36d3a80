#pragma once

#include <cstddef>
#include <string>

#include "figures/figure.hpp"

namespace referee::figures {

struct ThinnedGrid {
  Grid grid;
  std::string note;  ///< says what was left out, if anything was
};

/// Evenly spaced rows and columns, each with the marks of those that it stands for, and the first
/// layers.
[[nodiscard]] ThinnedGrid thinned(const Grid& whole, std::size_t most_rows,
                                  std::size_t most_columns, std::size_t most_layers);

}  // namespace referee::figures
