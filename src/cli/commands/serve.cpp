#include <fmt/format.h>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "web/page.hpp"

namespace referee::cli {
namespace {

constexpr int kUsualPagePort = 8642;

class ServeCommand : public Command {
 public:
  Usage usage() override {
    return {"serve",
            "Work on games in a page in your browser",
            {"referee serve", "referee serve --port 9000"},
            {{"--port", &port_, "The port on this machine (default: 8642; 0 for any)", "N"}}};
  }

  ExitCode run(text::Output& output) override {
    web::serve_page(port_ ? parse_port(*port_) : kUsualPagePort, [&](int port) {
      output.write_line(fmt::format("Open http://127.0.0.1:{}/ in a browser. Ctrl-C stops.", port));
      output.flush();
    });
    return kDone;
  }

 private:
  std::optional<std::string> port_;
};

}  // namespace

std::unique_ptr<Command> serve_command() {
  return std::make_unique<ServeCommand>();
}

}  // namespace referee::cli
