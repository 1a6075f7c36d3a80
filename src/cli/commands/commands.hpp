#pragma once

#include <array>
#include <memory>

#include "cli/command.hpp"

namespace referee::cli {

[[nodiscard]] std::unique_ptr<Command> list_command();
[[nodiscard]] std::unique_ptr<Command> show_command();
[[nodiscard]] std::unique_ptr<Command> new_command();
[[nodiscard]] std::unique_ptr<Command> solve_command();
[[nodiscard]] std::unique_ptr<Command> explain_command();
[[nodiscard]] std::unique_ptr<Command> analyze_command();
[[nodiscard]] std::unique_ptr<Command> emit_command();
[[nodiscard]] std::unique_ptr<Command> play_command();
[[nodiscard]] std::unique_ptr<Command> check_command();
[[nodiscard]] std::unique_ptr<Command> generate_command();
[[nodiscard]] std::unique_ptr<Command> export_command();
[[nodiscard]] std::unique_ptr<Command> serve_command();

inline constexpr std::array kCommands{
    list_command, show_command, new_command,   solve_command,    explain_command, analyze_command,
    emit_command, play_command, check_command, generate_command, export_command,  serve_command};

}  // namespace referee::cli
