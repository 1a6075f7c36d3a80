#include <fmt/format.h>

#include "describe.hpp"

namespace referee::packaging {
namespace {

/// Text that roff prints as it is, fit to be copied into a shell.
std::string roff_literal(const std::string& text) {
  std::string escaped;
  for (const char character : text) {
    switch (character) {
      case '\\':
        escaped += "\\e";
        break;
      case '-':
        escaped += "\\-";
        break;
      case '\'':
        escaped += "\\(aq";
        break;
      case '`':
        escaped += "\\(ga";
        break;
      case '^':
        escaped += "\\(ha";
        break;
      case '~':
        escaped += "\\(ti";
        break;
      // A dot that starts a line would make it a request.
      case '.':
        escaped += escaped.empty() || escaped.back() == '\n' ? "\\&." : ".";
        break;
      default:
        escaped += character;
    }
  }
  return escaped;
}

std::string man_usage_line(const cli::Usage& command) {
  std::string line = fmt::format("\\fBreferee {}\\fR [\\fIoptions\\fR]", command.name);
  for (const cli::Argument& argument : command.arguments) {
    if (!is_positional(argument)) continue;
    // Standard input stands in for these.
    const bool is_optional = argument.names == "FILE" || argument.names == "CASE";
    const std::string name = fmt::format("\\fI{}\\fR", argument.names);
    line += is_optional ? fmt::format(" [{}]", name) : fmt::format(" {}", name);
  }
  return line;
}

std::string man_entry(const cli::Argument& argument) {
  std::string tag = fmt::format("\\f{}{}\\fR", is_positional(argument) ? 'I' : 'B',
                                replaced(roff_literal(argument.names), ",", "\\fR, \\fB"));
  if (!argument.value_name.empty()) tag += fmt::format(" \\fI{}\\fR", argument.value_name);
  return fmt::format(
      ".TP\n{}\n{}.\n{}", tag, roff_literal(argument.help),
      is_repeatable(argument) && !is_positional(argument) ? "May be repeated.\n" : "");
}

}  // namespace

std::string man_synopsis(std::span<const cli::Usage> commands) {
  std::string text;
  for (const cli::Usage& command : commands) text += fmt::format("{}\n", man_usage_line(command));
  return text;
}

std::string man_commands(std::span<const cli::Usage> commands) {
  std::string text;
  for (const cli::Usage& command : commands) {
    text += fmt::format(".SS {}\n{}.\n", command.name, roff_literal(command.summary));
    for (const cli::Argument& argument : command.arguments) text += man_entry(argument);
    text += ".PP\n.EX\n";
    for (const std::string& example : command.examples)
      text += fmt::format("$ {}\n", roff_literal(example));
    text += ".EE\n";
  }
  return text;
}

}  // namespace referee::packaging
