#pragma once

#include <map>
#include <string>
#include <vector>

#include "format/case.hpp"
#include "rules/evaluator.hpp"

namespace referee::search {

/// Values that the user chose, by name. A number is a list of one.
using Settings = std::map<std::string, std::vector<Int128>>;

/// The values of `--set NAME=VALUE`. Throws InputError at a bad one.
[[nodiscard]] Settings parse_settings(const std::vector<std::string>& assignments);

/// Throws InputError unless it names a state variable or something that is read.
void require_value_named(const rules::Game& game, const std::string& name);

/// Throws InputError if a setting names nothing in the game, or gives a number several values.
void check_settings(const rules::Game& game, const Settings& settings);

/// A case with those settings. A list that is set also sets its length, and every other input gets
/// a small value within its limits. The evaluator is left bound to the case.
void fill_sample_case(rules::Evaluator& evaluator, const Settings& settings, format::Case& sample);

/// "5" or "1,3,4".
[[nodiscard]] std::string value_text(const format::Value& value);

}  // namespace referee::search
