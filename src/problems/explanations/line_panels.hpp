#pragma once

#include "figures/figure.hpp"
#include "problems/explanations/line_of_play.hpp"

namespace referee::problems {

/// Adds the line to the figure, with how it ends. The outcome is that of its first position.
void add_line_of_play(const LineOfPlay& line, rules::Outcome outcome, search::Engine& engine,
                      figures::Figure& figure);

}  // namespace referee::problems
