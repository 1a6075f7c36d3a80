#include "cli/command_line.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cctype>
#include <memory>

#include "cli/commands/commands.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::cli {
namespace {

void append_extras(const CLI::App& parser, std::vector<std::string>& values) {
  bool options_ended = false;
  for (const std::string& extra : parser.remaining()) {
    if (options_ended || extra.size() < 2 || extra.front() != '-') {
      values.push_back(extra);
    } else if (extra == "--") {
      options_ended = true;
    } else {
      throw CLI::ExtrasError({extra});
    }
  }
}

void declare(CLI::App& parser, const Argument& argument) {
  if (bool* const* flag = std::get_if<bool*>(&argument.target)) {
    parser.add_flag(argument.names, **flag, argument.help);
    return;
  }
  CLI::Option* option = nullptr;
  if (std::holds_alternative<RestOfLine*>(argument.target)) {
    // Only for the help: take_rest_of_line() keeps these words from the parser.
    option = parser.add_option(argument.names, argument.help);
  } else if (const auto* one = std::get_if<std::optional<std::string>*>(&argument.target)) {
    option = parser.add_option_function<std::string>(
        argument.names, [target = *one](const std::string& value) { *target = value; },
        argument.help);
  } else {
    // A CLI11 option that takes many values at once splits "[a,b]", which can be a file's name or
    // a list in a rule. So it takes one at a time, and further positionals come as extras.
    auto* many = std::get<std::vector<std::string>*>(argument.target);
    option = parser.add_option(
        argument.names,
        [many](const CLI::results_t& values) {
          *many = values;
          return true;
        },
        argument.help);
    option->take_all();
    if (option->get_positional()) {
      parser.allow_extras()->callback([&parser, many] { append_extras(parser, *many); });
    }
  }
  option->type_name(argument.value_name);
}

CLI::App* declare(CLI::App& program, const Usage& usage) {
  CLI::App* parser = program.add_subcommand(usage.name, usage.summary);
  for (const Argument& argument : usage.arguments) declare(*parser, argument);
  std::string footer = "Examples:";
  for (const std::string& example : usage.examples) footer += "\n  " + example;
  return parser->footer(footer);
}

/// Gives the words that are left for the parser.
std::span<const char* const> take_rest_of_line(const Usage& usage,
                                               std::span<const char* const> words) {
  for (const Argument& argument : usage.arguments) {
    RestOfLine* const* rest = std::get_if<RestOfLine*>(&argument.target);
    for (std::size_t at = 0; rest != nullptr && at < words.size(); ++at) {
      const std::string_view word = words[at];
      if (word != argument.names && !word.starts_with(argument.names + "=")) continue;
      std::vector<std::string> taken(words.begin() + static_cast<std::ptrdiff_t>(at) + 1,
                                     words.end());
      if (word != argument.names)
        taken.emplace(taken.begin(), word.substr(argument.names.size() + 1));
      if (!taken.empty() && taken.front() == "--") taken.erase(taken.begin());
      (*rest)->words = std::move(taken);
      return words.first(at);
    }
  }
  return words;
}

/// The message for a word that is none of the parser's options.
std::string no_such_option(const CLI::App& parser, const std::string& word) {
  const std::string typed = word.substr(0, word.find('='));
  const std::string stem = typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
  std::vector<std::string> stems;
  std::vector<std::string> options;
  for (const CLI::Option* option : parser.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      stems.push_back(name);
      options.push_back("--" + name);
    }
  }
  // The dashes that all options share would make any two look alike.
  const bool is_near = !text::suggestion(stem, stems).empty();
  return parser.get_name() + " has no option " + text::quote(typed) +
         (is_near ? text::suggestion("--" + stem, options) : "; --help shows them all");
}

std::string usage_mistake(const CLI::App& program, std::span<const char* const> arguments,
                          const CLI::ParseError& error) {
  const std::vector<std::string> unused = program.remaining(true);
  const CLI::App* parser = arguments[1][0] == '-' ? &program : program.get_subcommand(arguments[1]);
  for (const std::string word : arguments) {
    if (word == "--") break;
    const bool looks_like_option =
        word.size() > 1 && word[0] == '-' && std::isdigit(static_cast<unsigned char>(word[1])) == 0;
    if (looks_like_option && std::ranges::find(unused, word) != unused.end())
      return no_such_option(*parser, word);
  }
  return text::printable(error.what()) + "; --help shows the usage";
}

}  // namespace

ExitCode run_command_line(std::span<const char* const> arguments, text::Output& output) {
  // "help [COMMAND]" is another way to write "[COMMAND] --help".
  std::vector<const char*> reworded;
  if (arguments.size() > 1 && std::string_view(arguments[1]) == "help") {
    reworded = {arguments[0], "--help"};
    if (arguments.size() > 2 && std::string_view(arguments[2]) != "help")
      reworded.insert(reworded.begin() + 1, arguments[2]);
    arguments = reworded;
  }

  CLI::App program("Tells who wins a contest game, and why.", "referee");
  program.set_version_flag("--version", "referee " REFEREE_VERSION);
  program.require_subcommand(1);
  program.footer(
      "Example:\n  echo 162 | referee solve whos-winner\n\n"
      "'referee help COMMAND' shows a command's options and examples.");

  std::vector<std::string> names;
  std::vector<std::pair<CLI::App*, std::unique_ptr<Command>>> commands;
  for (const auto make : kCommands) {
    std::unique_ptr<Command> command = make();
    const Usage usage = command->usage();
    names.push_back(usage.name);
    if (arguments.size() > 1 && usage.name == arguments[1])
      arguments = take_rest_of_line(usage, arguments);
    commands.emplace_back(declare(program, usage), std::move(command));
  }
  if (arguments.size() < 2) throw text::InputError("no command was given\n\n" + program.help());
  if (const std::string name = arguments[1];
      !name.starts_with('-') && std::ranges::find(names, name) == names.end()) {
    names.emplace_back("help");
    const std::string hint = text::suggestion(name, names);
    throw text::InputError("there is no command " + text::quote(name) +
                           (hint.empty() ? "; 'referee --help' shows them all" : hint));
  }

  try {
    program.parse(static_cast<int>(arguments.size()), arguments.data());
  } catch (const CLI::CallForVersion& version) {
    output.write_line(version.what());
    return kDone;
  } catch (const CLI::CallForHelp&) {
    output.write(program.help());
    return kDone;
  } catch (const CLI::ParseError& error) {
    throw text::InputError(usage_mistake(program, arguments, error));
  }
  const auto chosen =
      std::ranges::find_if(commands, [](const auto& command) { return command.first->parsed(); });
  return chosen->second->run(output);
}

}  // namespace referee::cli
