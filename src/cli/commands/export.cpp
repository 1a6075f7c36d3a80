#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "judge/export/destination.hpp"
#include "judge/export/package.hpp"
#include "problems/samples.hpp"
#include "problems/solve_run.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

class ExportCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "export",
        "Write an ICPC problem package, which Kattis and DOMjudge load",
        {"referee export rockets-game rocketsgame",
         "referee export -e 'read n in 1..1e9; state n; move n - k for k in 1..3' take.zip"}};
    problem_.declare(usage, "PROBLEM");
    usage.add({{"DIR", &places_, "A new or empty folder, or a new archive if it ends in .zip"},
               {"--without-solution", &without_solution_,
                "Leave out the accepted solution, as for a game that emit has no program for"},
               {"--json", &json_, "Print the result as one line of JSON"}});
    seed_.declare(usage);
    claim_.declare(usage);
    limits_.declare(usage);
    return usage;
  }

  ExitCode run(text::Output& output) override {
    const auto problem = problem_.load(places_);
    if (places_.size() != 1) {
      throw text::InputError(fmt::format("found {}, expected one folder or .zip file to write",
                                         text::counted(places_.size(), "path")));
    }
    judge::exporting::PackageOptions options{.seed = seed_.parse(),
                                             .with_solution = !without_solution_,
                                             .solver = limits_.parse(output)};
    options.solver.warn = [this](const std::string& message) {
      if (told_.insert(message).second) tell_user(message);
    };
    const judge::exporting::Destination destination(places_.front());
    try_samples(*problem, options.solver);
    options.solver = with_claim(options.solver, *problem, claim_.parse());
    judge::exporting::Package package = judge::exporting::make_package(*problem, options);
    destination.write(package.files);

    if (const auto warning = destination.name_warning()) package.warnings.push_back(*warning);
    output.write_line(json_ ? json_for(destination, package) : summary_of(package));
    output.flush();
    for (const std::string& warning : package.warnings) tell_user("warning: " + warning);
    return kDone;
  }

 private:
  [[nodiscard]] std::string summary_of(const judge::exporting::Package& package) const {
    return fmt::format("Wrote {}: {} and {}.", text::printable(places_.front()),
                       text::counted(package.sample_count, "sample"),
                       text::counted(package.secret_count, "secret test"));
  }

  [[nodiscard]] std::string json_for(const judge::exporting::Destination& destination,
                                     const judge::exporting::Package& package) const {
    return problems::json_line({{"path", places_.front()},
                                {"name", destination.short_name()},
                                {"samples", package.sample_count},
                                {"secret", package.secret_count},
                                {"reaches_limits", package.reaches_limits},
                                {"warnings", package.warnings}});
  }

  ProblemArgument problem_;
  ClaimArguments claim_;
  LimitArguments limits_;
  std::vector<std::string> places_;
  SeedArgument seed_;
  bool without_solution_ = false;
  bool json_ = false;
  std::set<std::string> told_;  // several solvers may warn of the same thing
};

}  // namespace

std::unique_ptr<Command> export_command() {
  return std::make_unique<ExportCommand>();
}

}  // namespace referee::cli
