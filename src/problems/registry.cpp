#include "problems/registry.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string>
#include <utility>

#include "problems/builtin/builtin.hpp"
#include "problems/games/catalogue.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/games/heading.hpp"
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

bool is_known_as(std::string_view name, const std::vector<std::string>& judges,
                 const std::string& simple_name) {
  return simplified(name) == simple_name ||
         std::ranges::any_of(
             judges, [&](const std::string& judge) { return simplified(judge) == simple_name; });
}

/// Of the games with a judge's format, or of the others.
std::unique_ptr<Problem> find_in_catalogue(const std::string& simple_name, bool of_judges) {
  for (const text::EmbeddedFile& file : catalogue_files()) {
    if (has_judges_format(file) == of_judges &&
        is_known_as(file.name, heading_of(file.content).judges, simple_name))
      return catalogue_game(file);
  }
  return nullptr;
}

std::unique_ptr<Problem> find_built_in(const std::string& simple_name) {
  for (auto& problem : built_in_problems()) {
    if (is_known_as(problem->info().name, problem->info().judges, simple_name))
      return std::move(problem);
  }
  return nullptr;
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

std::unique_ptr<Problem> find_problem(std::string_view name, rules::Play play) {
  if (name.starts_with(kOctalPrefix)) return octal_game(name);
  const auto from_file = [&] {
    return game_problem(text::file_source(std::string(name)), {}, play);
  };
  std::error_code ignored;
  const bool has_slash = name.find('/') != std::string_view::npos;
  const bool is_path = name.ends_with(".game") || name.starts_with('/') || name.starts_with("./") ||
                       name.starts_with("../");
  if (is_path || (has_slash && std::filesystem::exists(name, ignored))) return from_file();

  // A name without a slash keeps the meaning that it had before the judges' formats were there.
  const std::string simple_name = simplified(name);
  if (auto problem = has_slash ? find_in_catalogue(simple_name, true) : nullptr) return problem;
  if (auto problem = find_built_in(simple_name)) return problem;
  if (auto problem = has_slash ? nullptr : find_in_catalogue(simple_name, false)) return problem;
  if (std::filesystem::is_regular_file(name, ignored)) return from_file();
  if (auto problem = find_in_catalogue(simple_name, true)) return problem;

  std::vector<std::string> names;
  for (const auto& problem : built_in_problems()) names.push_back(problem->info().name);
  bool names_judge = false;
  for (const text::EmbeddedFile& file : catalogue_files()) {
    names.emplace_back(file.name);
    const auto judge_of = [](std::string_view path) {
      return simplified(path.substr(0, path.find('/')));
    };
    names_judge = names_judge || (has_judges_format(file) && judge_of(file.name) == judge_of(name));
  }
  if (has_slash && !names_judge) return from_file();
  const std::string hint = text::suggestion(name, names);
  throw text::InputError("there is no problem " + text::quote(name) +
                         (hint.empty() ? "; 'referee list' shows them all" : hint));
}

}  // namespace referee::problems
