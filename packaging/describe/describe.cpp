#include "describe.hpp"

#include <sstream>

namespace referee::packaging {

Offer offer_for(const cli::Argument& argument) {
  if (std::holds_alternative<cli::RestOfLine*>(argument.target)) return Offer::command;
  const std::string& value = is_positional(argument) ? argument.names : argument.value_name;
  if (value == "PROBLEM") return Offer::problem;
  if (value == "GAME") return Offer::game;
  if (value == "FILE" || value == "SOLUTION") return Offer::file;
  if (value == "DIR") return Offer::folder;
  return Offer::nothing;
}

std::vector<std::string> names_of(const cli::Argument& argument) {
  std::vector<std::string> names;
  std::istringstream list(argument.names);
  for (std::string name; std::getline(list, name, ',');) names.push_back(name);
  return names;
}

bool is_positional(const cli::Argument& argument) {
  return !argument.names.starts_with('-');
}

bool is_flag(const cli::Argument& argument) {
  return std::holds_alternative<bool*>(argument.target);
}

bool is_repeatable(const cli::Argument& argument) {
  return std::holds_alternative<std::vector<std::string>*>(argument.target);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos;
       at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace referee::packaging
