#pragma once

#include <functional>
#include <string>

#include "problems/games/skeleton.hpp"

namespace referee::web {

/// One of the ports that the browser extension Competitive Companion posts to.
inline constexpr int kCompanionPort = 10043;

/// Waits for the extension to send a problem. `warn` hears of each message that is none. Throws as
/// serve() does.
[[nodiscard]] problems::ProblemPage receive_problem(
    int port, const std::function<void(int port)>& on_ready,
    const std::function<void(const std::string&)>& warn);

}  // namespace referee::web
