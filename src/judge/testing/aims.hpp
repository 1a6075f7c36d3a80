#pragma once

#include <vector>

#include "judge/testing/line.hpp"
#include "judge/testing/packer.hpp"

namespace referee::judge {

/// Cases that chance would not hit: pairs with different answers at each length and magnitude, and
/// both sides of each number and comparison in the rules and in their formula.
[[nodiscard]] std::vector<Test> aimed_tests(const Hunt& hunt, Packer& packer);

/// Files of as many cases as the count and the totals allow, with values of all sizes.
[[nodiscard]] std::vector<Test> fullest_files(const Hunt& hunt, const Packer& packer,
                                              const Solved& smallest);

}  // namespace referee::judge
