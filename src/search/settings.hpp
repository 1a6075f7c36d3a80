#pragma once

#include <map>
#include <string>
#include <vector>

#include "rules/game.hpp"

namespace referee::search {

/// Values that the user chose, by name. A number is a list of one.
using Settings = std::map<std::string, std::vector<Int128>>;

/// The values of `--set NAME=VALUE`. Throws InputError at a bad one.
[[nodiscard]] Settings parse_settings(const std::vector<std::string>& assignments);

/// Throws InputError unless it names a state variable or something that is read.
void require_value_named(const rules::Game& game, const std::string& name);

/// Throws InputError if a setting names nothing in the game, or gives a number several values.
void check_settings(const rules::Game& game, const Settings& settings);

}  // namespace referee::search
