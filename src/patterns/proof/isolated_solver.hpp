#pragma once

#include <functional>

#include "patterns/proof/solver_proof.hpp"

namespace referee::patterns {

/// What the work gives in a process of its own, which has those seconds and the memory that the
/// budget leaves. If it passes either, or crashes, there is no proof. Only the budget throws.
[[nodiscard]] SolverResult in_isolation(rules::Budget& budget, double seconds,
                                        const std::function<SolverResult()>& work);

}  // namespace referee::patterns
