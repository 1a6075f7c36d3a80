#include "problems/games/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problems/games/game_problem.hpp"
#include "problems/games/heading.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

constexpr std::size_t kMostOctalDigits = 32;

std::string moves_for_digit(std::size_t taken, int digit) {
  std::string moves;
  if ((digit & 1) != 0) moves += fmt::format("move [] if n == {}\n", taken);
  if ((digit & 2) != 0) moves += fmt::format("move n - {0} if n > {0}\n", taken);
  if ((digit & 4) != 0)
    moves += fmt::format("move [a, n - {0} - a] for a in 1..(n - {0}) / 2\n", taken);
  return moves;
}

}  // namespace

std::unique_ptr<Problem> catalogue_game(const text::EmbeddedFile& file) {
  CataloguePlace place{std::string(file.name), !has_judges_format(file)};
  const std::vector<std::string> judges =
      place.has_own_format ? heading_of(file.content).judges : std::vector<std::string>();
  for (const text::EmbeddedFile& other : catalogue_files()) {
    if (judges.empty() || !has_judges_format(other)) continue;
    if (std::ranges::find_first_of(judges, heading_of(other.content).judges) != judges.end())
      place.twins.emplace_back(other.name);
  }
  return game_problem(text::string_source(place.name + ".game", std::string(file.content)), place);
}

Problems catalogue_games() {
  Problems games;
  for (const bool of_judges : {false, true}) {
    for (const text::EmbeddedFile& file : catalogue_files()) {
      if (has_judges_format(file) == of_judges) games.push_back(catalogue_game(file));
    }
  }
  return games;
}

std::unique_ptr<Problem> octal_game(std::string_view name) {
  std::string_view code = name.substr(kOctalPrefix.size());
  const bool splits_freely = code.starts_with("4.");
  if (splits_freely || code.starts_with("0.")) code.remove_prefix(1);
  if (!code.starts_with('.') || code.find_first_not_of("01234567", 1) != std::string_view::npos ||
      (code.size() == 1 && !splits_freely)) {
    throw text::InputError("found " + text::quote(name) +
                           ", expected '0.' or '4.' and then digits in 0..7, as in octal:0.77");
  }
  if (code.size() > kMostOctalDigits + 1) {
    throw text::LimitError(
        fmt::format("the limit on an octal code is {} digits", kMostOctalDigits));
  }
  std::string rules =
      fmt::format("# The octal game {}: take from a heap, and perhaps split it.\nstate n\n",
                  name.substr(kOctalPrefix.size()));
  if (splits_freely) rules += moves_for_digit(0, 4);
  for (std::size_t taken = 1; taken < code.size(); ++taken)
    rules += moves_for_digit(taken, code[taken] - '0');
  return game_problem(text::string_source(std::string(name) + ".game", rules));
}

}  // namespace referee::problems
