#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "problems/registry.hpp"
#include "problems/solve_run.hpp"
#include "text/error.hpp"

namespace referee::cli {
namespace {

class SolveCommand : public Command {
 public:
  Usage usage() override {
    return {"solve",
            "Print the judge's exact output",
            {"referee solve rockets-game grids.in", "echo 162 | referee solve whos-winner --json"},
            {{"PROBLEM", &problem_, "A name from 'referee list'"},
             {"FILE", &files_, "Input files; standard input by default, or for '-'"},
             {"--json", &json_, "Print one JSON object for each case, with its witness"},
             {"--strict", &strict_, "Refuse input outside the judge's limits or layout"}}};
  }

  ExitCode run(text::Output& output) override {
    if (!problem_) throw text::InputError("solve needs a problem; 'referee list' shows them");
    const auto problem = problems::find_problem(*problem_);
    const auto solver = problem->make_solver();
    problems::SolveRun run(
        *problem, *solver, output,
        {.strictness = strict_ ? format::Strictness::judge : format::Strictness::lenient,
         .json = json_,
         .warn = [&](const std::string& message) {
           output.flush();
           tell_user(message);
         }});
    if (files_.empty()) files_.emplace_back("-");
    for (const std::string& file : files_) {
      run.solve(file == "-" ? text::standard_input() : text::file_source(file));
    }
    return kDone;
  }

 private:
  std::optional<std::string> problem_;
  std::vector<std::string> files_;
  bool json_ = false;
  bool strict_ = false;
};

}  // namespace

std::unique_ptr<Command> solve_command() {
  return std::make_unique<SolveCommand>();
}

}  // namespace referee::cli
