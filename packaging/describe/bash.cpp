#include <fmt/format.h>
#include <fmt/ranges.h>

#include "describe.hpp"

namespace referee::packaging {
namespace {

std::string_view bash_word_for(Offer offer) {
  switch (offer) {
    case Offer::problem:
      return "problem";
    case Offer::game:
      return "game";
    case Offer::file:
      return "file";
    case Offer::folder:
      return "folder";
    case Offer::command:
      return "command";
    case Offer::nothing:
      break;
  }
  return "nothing";
}

}  // namespace

std::string bash_cases(std::span<const cli::Usage> commands) {
  std::string text;
  for (const cli::Usage& command : commands) {
    std::string options;
    std::vector<std::string_view> positionals;
    std::string_view further = bash_word_for(Offer::nothing);
    for (const cli::Argument& argument : command.arguments) {
      const std::string_view offer =
          is_flag(argument) ? "flag" : bash_word_for(offer_for(argument));
      if (!is_positional(argument)) {
        for (const std::string& name : names_of(argument))
          options += fmt::format(" {}:{}", name, offer);
      } else if (is_repeatable(argument)) {
        further = offer;
      } else {
        positionals.push_back(offer);
      }
    }
    text += fmt::format(
        "    {})\n      options+=({} )\n      positionals=({}) further='{}'\n      ;;\n",
        command.name, options, fmt::join(positionals, " "), further);
  }
  return text;
}

}  // namespace referee::packaging
