#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "cli/commands/commands.hpp"
#include "problems/registry.hpp"
#include "problems/solve_run.hpp"

namespace referee::cli {
namespace {

using problems::Json;
using problems::Problem;

Json as_json(const Problem& problem) {
  const problems::ProblemInfo& info = problem.info();
  return {{"name", info.name},
          {"title", info.title},
          {"judges", info.judges},
          {"seconds", info.limits.seconds},
          {"megabytes", info.limits.megabytes},
          {"judges_format", !info.has_own_format},
          {"has_rules", problem.rules() != nullptr},
          {"input", describe(problem.format())}};
}

std::string as_text(const Problem& problem) {
  const problems::ProblemInfo& info = problem.info();
  const std::string judges =
      info.judges.empty() ? "" : fmt::format(" ({})", fmt::join(info.judges, ", "));
  return fmt::format("{:<24} {}{}; {} s, {} MB\n{:<24}   {}", info.name, info.title, judges,
                     info.limits.seconds, info.limits.megabytes, "", describe(problem.format()));
}

class ListCommand : public Command {
 public:
  Usage usage() override {
    return {"list",
            "Show the problems and games, with judge, limits and input format",
            {"referee list"},
            {{"--json", &json_, "Print one JSON object for each problem"}}};
  }

  ExitCode run(text::Output& output) override {
    bool noted = json_;
    for (const auto& problem : problems::all_problems()) {
      if (problem->info().has_own_format && !std::exchange(noted, true)) {
        output.write_line(
            "\nThe games below have referee's own input and output, not their judges'.\n"
            "Any octal game is there too, as octal:0.77 and so on.\n");
      }
      output.write_line(json_ ? problems::json_line(as_json(*problem)) : as_text(*problem));
    }
    return kDone;
  }

 private:
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> list_command() {
  return std::make_unique<ListCommand>();
}

}  // namespace referee::cli
