#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "problems/samples.hpp"

namespace referee::cli {
namespace {

class EmitCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{"emit",
                "Print one self-contained C++17 file that solves the problem",
                {"referee emit whos-winner > solution.cpp",
                 "referee emit -e 'state n; move n - k for k in {1, 3, 4}'"}};
    problem_.declare(usage, "PROBLEM");
    claim_.declare(usage);
    limits_.declare(usage);
    return usage;
  }

  ExitCode run(text::Output& output) override {
    const auto problem = problem_.load();
    const problems::SolverOptions options = limits_.parse(output);
    try_samples(*problem, options);
    const codegen::Solution solution =
        problem->solution(with_claim(options, *problem, claim_.parse()));
    output.write(solution.source);
    output.flush();
    for (const std::string& note : solution.notes) tell_user("note: " + note);
    return kDone;
  }

 private:
  ProblemArgument problem_;
  ClaimArguments claim_;
  LimitArguments limits_;
};

}  // namespace

std::unique_ptr<Command> emit_command() {
  return std::make_unique<EmitCommand>();
}

}  // namespace referee::cli
