#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "problems/solve_run.hpp"
#include "text/error.hpp"

namespace referee::cli {
namespace {

using Formulas = problems::SolverOptions::Formulas;

class SolveCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "solve",
        "Print the judge's exact output",
        {"referee solve rockets-game grids.in", "echo 162 | referee solve whos-winner --json",
         "echo 10 | referee solve -e 'state n; move n - k for k in {1, 3, 4}'"}};
    problem_.declare(usage, "PROBLEM");
    usage.add(
        {{"FILE", &files_, "Input files; standard input by default, or for '-'"},
         {"--json", &json_, "Print one JSON object for each case, with its witness"},
         {"--length", &length_, "With --json, also say how long perfect play of a game lasts"},
         {"--unproved", &unproved_,
          "Where search is slow, also use a formula that is only checked"},
         {"--search-only", &search_only_, "Never use a formula"},
         {"--strict", &strict_, "Refuse input outside the judge's limits or layout"}});
    claim_.declare(usage);
    limits_.declare(usage);
    return usage;
  }

  ExitCode run(text::Output& output) override {
    if (length_ && !json_) throw text::InputError("--length goes with --json");
    if (unproved_ && search_only_)
      throw text::InputError("give --unproved or --search-only, not both");
    if (claim_.parse() && search_only_)
      throw text::InputError("give a claim or --search-only, not both");
    const auto problem = problem_.load(files_);
    const auto warn = warning_reporter(output);
    problems::SolverOptions options = limits_.parse(output);
    options.warn = warn;
    options.with_length = length_;
    options.formulas = search_only_ ? Formulas::none
                       : unproved_  ? Formulas::checked
                                    : Formulas::proved;
    const auto solver = problem->make_solver(with_claim(options, *problem, claim_.parse()));
    problems::SolveRun run(
        *problem, *solver, output,
        {.strictness = strict_ ? format::Strictness::judge : format::Strictness::lenient,
         .json = json_,
         .warn = warn});
    if (files_.empty()) files_.emplace_back("-");
    for (const std::string& file : files_) run.solve(text::file_or_standard_input(file));
    return kDone;
  }

 private:
  ProblemArgument problem_;
  ClaimArguments claim_;
  LimitArguments limits_;
  std::vector<std::string> files_;
  bool length_ = false;
  bool unproved_ = false;
  bool search_only_ = false;
  bool json_ = false;
  bool strict_ = false;
};

}  // namespace

std::unique_ptr<Command> solve_command() {
  return std::make_unique<SolveCommand>();
}

}  // namespace referee::cli
