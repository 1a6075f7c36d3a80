#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "text/output.hpp"

namespace referee::cli {

enum ExitCode : int {
  kDone = 0,
  kUserIsWrong = 1,
  kBadInput = 2,
  kLimitReached = 3,
};

/// Every word after an option, whatever it looks like.
struct RestOfLine {
  std::optional<std::vector<std::string>> words;
};

/// A flag, an option or a positional argument, and the variable that receives it.
struct Argument {
  /// "--json", "-e,--rules", or a bare word in capitals for a positional argument.
  std::string names;
  std::variant<bool*, std::optional<std::string>*, std::vector<std::string>*, RestOfLine*> target;
  std::string help;
  /// What the help calls an option's value. This, or a positional argument's name, also decides
  /// what shells complete: see offer_for() in packaging/describe.
  std::string value_name;
};

struct Usage {
  std::string name;
  std::string summary;
  std::vector<std::string> examples;
  std::vector<Argument> arguments;

  void add(const std::vector<Argument>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
  }
};

/// One command. It declares its arguments as data, so only one file needs the parser's headers.
class Command {
 public:
  virtual ~Command() = default;

  /// The arguments point into the command, and are filled in before it runs.
  [[nodiscard]] virtual Usage usage() = 0;

  /// Results go to `output`. Throws InputError or LimitError.
  [[nodiscard]] virtual ExitCode run(text::Output& output) = 0;
};

}  // namespace referee::cli
