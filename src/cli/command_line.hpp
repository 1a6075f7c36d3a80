#pragma once

#include <span>

#include "cli/command.hpp"

namespace referee::cli {

/// Parses the arguments, the program's name first, and runs the command that they name.
/// Throws InputError on bad usage, and whatever the command throws.
[[nodiscard]] ExitCode run_command_line(std::span<const char* const> arguments,
                                        text::Output& output);

}  // namespace referee::cli
