#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cli/command.hpp"

// The commands' own declarations, written in the languages of man, bash and zsh.
namespace referee::packaging {

/// What a shell offers for a value.
enum class Offer { nothing, problem, game, file, folder, command };

/// Follows from what the help calls the value.
[[nodiscard]] Offer offer_for(const cli::Argument& argument);

/// "-e" and "--rules".
[[nodiscard]] std::vector<std::string> names_of(const cli::Argument& argument);
[[nodiscard]] bool is_positional(const cli::Argument& argument);
[[nodiscard]] bool is_flag(const cli::Argument& argument);
[[nodiscard]] bool is_repeatable(const cli::Argument& argument);

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

[[nodiscard]] std::string man_synopsis(std::span<const cli::Usage> commands);
[[nodiscard]] std::string man_commands(std::span<const cli::Usage> commands);

/// The branches of a `case` on the command's name, for referee.bash.in and referee.zsh.in.
[[nodiscard]] std::string bash_cases(std::span<const cli::Usage> commands);
[[nodiscard]] std::string zsh_cases(std::span<const cli::Usage> commands);
/// The words 'NAME:SUMMARY'.
[[nodiscard]] std::string zsh_summaries(std::span<const cli::Usage> commands);

}  // namespace referee::packaging
