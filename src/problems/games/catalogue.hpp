#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "problems/problem.hpp"
#include "text/embedded_file.hpp"

namespace referee::problems {

/// The files of games/.
[[nodiscard]] std::span<const text::EmbeddedFile> catalogue_files();
[[nodiscard]] Problems catalogue_games();

inline constexpr std::string_view kOctalPrefix = "octal:";

/// The game with a name such as `octal:0.77`. Throws InputError if its code is no octal code.
[[nodiscard]] std::unique_ptr<Problem> octal_game(std::string_view name);

}  // namespace referee::problems
