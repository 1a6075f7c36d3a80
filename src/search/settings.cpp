#include "search/settings.hpp"

#include <algorithm>

#include "rules/parser.hpp"
#include "text/display.hpp"

namespace referee::search {

Settings parse_settings(const std::vector<std::string>& assignments) {
  Settings settings;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw text::InputError("found " + text::quote(assignment) +
                             ", expected NAME=VALUE after --set");
    }
    std::string name = assignment.substr(0, equals);
    std::erase(name, ' ');
    settings[name] = rules::parse_integers(assignment.substr(equals + 1), "--set " + name);
  }
  return settings;
}

void require_value_named(const rules::Game& game, const std::string& name) {
  std::vector<std::string> names;
  for (const rules::Variable& variable : game.variables) {
    if (variable.role == rules::Role::state || variable.role == rules::Role::input)
      names.push_back(variable.name);
  }
  if (std::ranges::count(names, name) == 0) {
    throw text::InputError("the game has no value named " + text::quote(name) + " to set" +
                           text::suggestion(name, names));
  }
}

void check_settings(const rules::Game& game, const Settings& settings) {
  for (const auto& setting : settings) {
    const std::string& name = setting.first;
    require_value_named(game, name);
    const bool is_list = std::ranges::any_of(game.variables, [&](const rules::Variable& each) {
      return each.name == name && each.is_input_list();
    });
    if (!is_list && setting.second.size() != 1)
      throw text::InputError(text::quote(name) + " is one number, not a list");
  }
}

}  // namespace referee::search
