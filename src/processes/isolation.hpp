#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace referee::processes {

/// Does the work in a copy of this process, which may allocate that many more bytes, and gives what
/// it returns. Gives nothing if it throws or crashes, or once `keeps_waiting` is false. That is
/// asked many times a second, and may throw. The copy never outlives the call.
[[nodiscard]] std::optional<std::string> run_isolated(const std::function<std::string()>& work,
                                                      std::uint64_t bytes,
                                                      const std::function<bool()>& keeps_waiting);

}  // namespace referee::processes
