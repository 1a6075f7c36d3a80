#pragma once

#include "patterns/proof/smt/lists/list_play.hpp"

namespace referee::patterns::smt {

/// Some moves in a row from the root.
struct Line {
  z3::expr is_played;
  std::vector<Step> steps;
  std::vector<Situation> situations;  ///< before each step, and after the last
};

/// Finds measures that no play can lower for ever, such that each line lowers them in dictionary
/// order.
[[nodiscard]] bool prove_lines_descend(Prover& prover, const ListPlay& play,
                                       const std::vector<Line>& lines);

}  // namespace referee::patterns::smt
