#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "processes/files.hpp"
#include "text/display.hpp"
#include "web/companion.hpp"

namespace referee::cli {
namespace {

class NewCommand : public Command {
 public:
  Usage usage() override {
    return {"new",
            "Start a rules file, with limits and samples from your browser",
            {"referee new stones.game", "referee new stones.game --listen"},
            {{"FILE", &file_, "The rules file to write; it must not exist"},
             {"--listen", &listens_, "First wait for a problem from Competitive Companion"},
             {"--port", &port_, "With --listen, the port on this machine (default: 10043)", "N"}}};
  }

  ExitCode run(text::Output& output) override {
    if (!file_ || *file_ == "-")
      throw text::InputError("name the rules file to write, such as stones.game");
    if (port_ && !listens_) throw text::InputError("--port goes with --listen");
    processes::require_room_for_file(*file_);
    const auto on_ready = [](int port) {
      tell_user(fmt::format(
          "Waiting on port {}. Open the problem, and click Competitive Companion's button.", port));
    };
    const auto [rules, notes] = problems::skeleton_for(
        listens_ ? web::receive_problem(port_ ? parse_port(*port_) : web::kCompanionPort, on_ready,
                                        tell_user)
                 : problems::ProblemPage{std::filesystem::path(*file_).stem()});
    processes::create_file(*file_, rules);
    std::ranges::for_each(notes, tell_user);
    output.write_line(
        fmt::format("Wrote {}. Add its 'state' and 'move' lines.", text::printable(*file_)));
    return kDone;
  }

 private:
  std::optional<std::string> file_;
  std::optional<std::string> port_;
  bool listens_ = false;
};

}  // namespace

std::unique_ptr<Command> new_command() {
  return std::make_unique<NewCommand>();
}

}  // namespace referee::cli
