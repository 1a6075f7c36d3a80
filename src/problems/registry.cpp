#include "problems/registry.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <utility>

#include "problems/builtin/builtin.hpp"
#include "problems/games/catalogue.hpp"
#include "problems/games/game_problem.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::problems {
namespace {

/// Only the letters and digits, in lower case, so that "UVa 847" meets "uva-847".
std::string simplified(std::string_view name) {
  std::string simple;
  for (const char character : name) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= 0x80 || std::isalnum(byte) != 0) simple += static_cast<char>(std::tolower(byte));
  }
  return simple;
}

bool is_known_as(const ProblemInfo& info, const std::string& simple_name) {
  if (simplified(info.name) == simple_name) return true;
  return std::ranges::any_of(
      info.judges, [&](const std::string& judge) { return simplified(judge) == simple_name; });
}

}  // namespace

Problems built_in_problems() {
  Problems all;
  for (const auto make : kBuiltInProblems) {
    for (auto& problem : make()) all.push_back(std::move(problem));
  }
  return all;
}

Problems all_problems() {
  Problems all = built_in_problems();
  for (auto& game : catalogue_games()) all.push_back(std::move(game));
  return all;
}

std::unique_ptr<Problem> find_problem(std::string_view name) {
  if (name.starts_with(kOctalPrefix)) return octal_game(name);
  const auto from_file = [&] { return game_problem(text::file_source(std::string(name))); };
  if (name.ends_with(".game") || name.find('/') != std::string_view::npos) return from_file();

  const std::string simple_name = simplified(name);
  std::vector<std::string> names;
  for (const auto list : {built_in_problems, catalogue_games}) {
    for (auto& problem : list()) {
      if (is_known_as(problem->info(), simple_name)) return std::move(problem);
      names.push_back(problem->info().name);
    }
  }
  if (std::error_code ignored; std::filesystem::is_regular_file(name, ignored)) return from_file();
  const std::string hint = text::suggestion(name, names);
  throw text::InputError("there is no problem " + text::quote(name) +
                         (hint.empty() ? "; 'referee list' shows them all" : hint));
}

}  // namespace referee::problems
