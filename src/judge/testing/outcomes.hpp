#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "judge/testing/line.hpp"

// Cases that are chosen by their answers. Most random positions of a game are won, so a program
// that is wrong about the lost ones would pass on those alone.
namespace referee::judge {

/// A case with another answer, found by cancelling parts, by scanning one value or by a best move.
[[nodiscard]] std::optional<Solved> with_rare_answer(const Hunt& hunt, const Solved& like,
                                                     bool may_cancel_parts);

/// Adds cases with the rarer answers to the pool, until it has `wanted` of them or finds no more.
void add_rare_outcomes(const Hunt& hunt, std::vector<Solved>& pool, std::size_t wanted);

/// Pairs of cases that differ by one in one value and have different answers. None unless the
/// pool's answers are outcomes rather than numbers.
[[nodiscard]] std::vector<Solved> boundary_cases(const Hunt& hunt, std::span<const Solved> pool);

/// A case of the same size and constants whose parts' Grundy values cancel, if one can be found.
[[nodiscard]] std::optional<Solved> with_parts_cancelling(const Hunt& hunt,
                                                          const format::Case& like);

}  // namespace referee::judge
