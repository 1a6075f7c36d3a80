#include <fmt/format.h>
#include <fmt/ranges.h>

#include "describe.hpp"
#include "text/display.hpp"

namespace referee::packaging {
namespace {

std::string zsh_word(const std::string& text) {
  return text::shell_line({&text, 1});
}

/// A leading space keeps _arguments from adding options of its own to the call.
std::string_view zsh_action_for(Offer offer) {
  switch (offer) {
    case Offer::problem:
      return " _referee_problems $problems";
    case Offer::game:
      return " _referee_problems $games";
    case Offer::file:
      return "_files";
    case Offer::folder:
      return "_path_files -/";
    case Offer::command:
      return " _normal";
    case Offer::nothing:
      break;
  }
  // With no action at all, zsh would not offer the options either.
  return "()";
}

/// In the form that zshcompsys(1) gives under _arguments.
std::string zsh_specification(const cli::Argument& argument, const std::string& name) {
  const Offer offer = offer_for(argument);
  const std::string_view action = zsh_action_for(offer);
  const std::string_view repeat = is_repeatable(argument) ? "*" : "";
  if (is_positional(argument)) return fmt::format("{}:{}:{}", repeat, name, action);

  const std::string help = replaced(replaced(argument.help, "\\", "\\\\"), "]", "\\]");
  if (is_flag(argument)) return fmt::format("{}[{}]", name, help);
  if (offer == Offer::command)
    return fmt::format("{}[{}]:*::{}:{}", name, help, argument.value_name, action);
  // Rules take the place of the first positional argument.
  const std::string excluded = argument.value_name == "RULES"
                                   ? fmt::format("(1 {})", fmt::join(names_of(argument), " "))
                                   : "";
  return fmt::format("{}{}{}{}[{}]:{}:{}", excluded, repeat, name,
                     name.starts_with("--") ? '=' : '+', help, argument.value_name, action);
}

}  // namespace

std::string zsh_cases(std::span<const cli::Usage> commands) {
  std::string text;
  for (const cli::Usage& command : commands) {
    text += fmt::format("    {})\n      specifications=(\n", command.name);
    for (const cli::Argument& argument : command.arguments) {
      for (const std::string& name : names_of(argument))
        text += fmt::format("        {}\n", zsh_word(zsh_specification(argument, name)));
    }
    text += "      )\n      ;;\n";
  }
  return text;
}

std::string zsh_summaries(std::span<const cli::Usage> commands) {
  std::string text;
  for (const cli::Usage& command : commands)
    text += fmt::format("    {}\n", zsh_word(fmt::format("{}:{}", command.name, command.summary)));
  return text;
}

}  // namespace referee::packaging
