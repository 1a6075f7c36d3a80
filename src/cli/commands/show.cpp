#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"

namespace referee::cli {
namespace {

class ShowCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{"show",
                "Print a game's rules, to read or to start a file of your own from",
                {"referee show cf/1373B", "referee show wythoff > mine.game"}};
    game_.declare(usage, "GAME");
    return usage;
  }

  ExitCode run(text::Output& output) override {
    const std::string rules = game_.load()->game()->source.text;
    output.write(rules.ends_with('\n') ? rules : rules + '\n');
    return kDone;
  }

 private:
  ProblemArgument game_;
};

}  // namespace

std::unique_ptr<Command> show_command() {
  return std::make_unique<ShowCommand>();
}

}  // namespace referee::cli
