#pragma once

#include <vector>

#include "patterns/proof/region.hpp"
#include "patterns/proof/smt/numbers.hpp"
#include "patterns/proof/smt/prover.hpp"

namespace referee::patterns::smt {

/// Calls `attempt` with integers, and if they cannot express it, with bit vectors.
template <class Attempt>
bool in_some_arithmetic(Prover& prover, const Region& region,
                        const std::vector<rules::Expr>& expressions, const Attempt& attempt) {
  std::vector<unsigned> widths{0};
  if (const auto width = width_for(region, expressions)) widths.push_back(*width);
  for (const unsigned width : widths) {
    prover.check_time();
    try {
      return attempt(Numbers(prover.context(), width));
    } catch (const Inexpressible&) {
      continue;
    }
  }
  return false;
}

/// Giving up and a fault in the solver both leave what was to be shown unproved.
template <class Work>
void until_given_up(const Work& work) {
  try {
    work();
  } catch (const GaveUp&) {
    return;
  } catch (const z3::exception&) {
    return;
  }
}

}  // namespace referee::patterns::smt
