#pragma once

#include <span>
#include <string>

#include "judge/suite.hpp"

namespace referee::judge {

/// How far each field can go before answers cost too much. It has no spans if that is all the way.
[[nodiscard]] format::Reach find_reach(Oracle& oracle);

/// "a up to 2048 of 1000000000" for each field that the tests keep below its limit.
[[nodiscard]] std::string describe_shortfall(const format::InputFormat& format,
                                             std::span<const Test> tests);

}  // namespace referee::judge
