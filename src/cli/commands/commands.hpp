#pragma once

#include <array>
#include <memory>

#include "cli/command.hpp"

namespace referee::cli {

[[nodiscard]] std::unique_ptr<Command> list_command();
[[nodiscard]] std::unique_ptr<Command> solve_command();

inline constexpr std::array kCommands{list_command, solve_command};

}  // namespace referee::cli
