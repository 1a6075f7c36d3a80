// referee_describe TEMPLATE OUTPUT VERSION DATE: fills in a template's @NAME@s from the commands
// and problems that referee has, so that the man page and the completions cannot go stale.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <map>
#include <sstream>

#include "cli/commands/commands.hpp"
#include "describe.hpp"
#include "problems/registry.hpp"

namespace referee::packaging {
namespace {

using Fillings = std::map<std::string, std::string>;

void add_commands(Fillings& fillings) {
  std::vector<std::unique_ptr<cli::Command>> commands;  // their usages point into them
  std::vector<cli::Usage> usages;
  std::vector<std::string> names;
  for (const auto make : cli::kCommands) {
    usages.push_back(commands.emplace_back(make())->usage());
    names.push_back(usages.back().name);
  }
  fillings["@COMMANDS@"] = fmt::to_string(fmt::join(names, " "));
  fillings["@MAN_SYNOPSIS@\n"] = man_synopsis(usages);
  fillings["@MAN_COMMANDS@\n"] = man_commands(usages);
  fillings["@BASH_CASES@\n"] = bash_cases(usages);
  fillings["@ZSH_CASES@\n"] = zsh_cases(usages);
  fillings["@ZSH_SUMMARIES@\n"] = zsh_summaries(usages);
}

void add_problems(Fillings& fillings) {
  std::vector<std::string> names;
  std::vector<std::string> games;
  for (const auto& problem : problems::all_problems()) {
    names.push_back(problem->info().name);
    if (problem->rules()) games.push_back(names.back());
  }
  fillings["@PROBLEMS@"] = fmt::to_string(fmt::join(names, " "));
  fillings["@GAMES@"] = fmt::to_string(fmt::join(games, " "));
}

}  // namespace
}  // namespace referee::packaging

int main(int argc, char** argv) {
  using namespace referee::packaging;
  if (argc != 5) {
    fmt::print(stderr, "usage: referee_describe TEMPLATE OUTPUT VERSION DATE\n");
    return 2;
  }
  Fillings fillings{{"@VERSION@", argv[3]}, {"@DATE@", argv[4]}};
  add_commands(fillings);
  add_problems(fillings);

  std::ostringstream content;
  content << std::ifstream(argv[1]).rdbuf();
  std::string page = content.str();
  for (const auto& [name, filling] : fillings) page = replaced(page, name, filling);
  if (content && std::ofstream(argv[2]) << page << std::flush) return 0;
  fmt::print(stderr, "cannot make {} from {}\n", argv[2], argv[1]);
  return 1;
}
