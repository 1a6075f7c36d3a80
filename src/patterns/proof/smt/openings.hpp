#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "patterns/proof/region.hpp"
#include "patterns/proof/smt/prover.hpp"

namespace referee::patterns::smt {

/// Proves that the region holds each part of every opening within the `read` limits.
[[nodiscard]] bool prove_holds_openings(Prover& prover, const rules::Game& game,
                                        const Region& region);

/// Whether a case within the limits is known to give those slots those values, the state's in a
/// part of its opening.
[[nodiscard]] bool is_an_opening(Prover& prover, const rules::Game& game,
                                 const std::vector<std::pair<std::size_t, Int128>>& values);

}  // namespace referee::patterns::smt
