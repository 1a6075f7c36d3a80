#include <fmt/format.h>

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

using judge::exporting::PackageFormat;

class ExportCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{
        "export",
        "Write an ICPC problem package, which Kattis and DOMjudge load",
        {"referee export rockets-game rocketsgame",
         "referee export -e 'read n in 1..1e9; state n; move n - k for k in 1..3' take.zip"}};
    problem_.declare(usage, "PROBLEM");
    usage.add(
        {{"DIR", &places_, "A new or empty folder, or a new archive if it ends in .zip"},
         {"--format", &format_, "The format's version: legacy (the default) or 2025-09", "VERSION"},
         {"--without-solution", &without_solution_,
          "Leave out the submissions, as for a game that emit has no program for"},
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
    judge::exporting::PackageOptions options{.format = parse_format(),
                                             .seed = seed_.parse(),
                                             .with_solution = !without_solution_,
                                             .solver = limits_.parse(output)};
    options.solver.warn = [this](const std::string& message) {
      if (told_.insert(message).second) tell_user(message);
    };
    const judge::exporting::Destination destination(places_.front());
    try_samples(*problem, options.solver);
    options.solver = with_claim(options.solver, *problem, claim_.parse());
    judge::exporting::Package package = judge::exporting::make_package(*problem, options);
    // The later format's archive holds the package's folder, and DOMjudge's only its contents.
    if (destination.is_archive() && options.format != PackageFormat::legacy) {
      for (auto& file : package.files) file.path.insert(0, destination.short_name() + '/');
    }
    destination.write(package.files);

    if (const auto warning = destination.name_warning()) package.warnings.push_back(*warning);
    output.write_line(json_ ? json_for(destination, package) : summary_of(package));
    output.flush();
    for (const std::string& warning : package.warnings) tell_user("warning: " + warning);
    return kDone;
  }

 private:
  [[nodiscard]] PackageFormat parse_format() const {
    for (const PackageFormat format : {PackageFormat::legacy, PackageFormat::of_2025_09}) {
      if (format_.value_or("legacy") == name_of(format)) return format;
    }
    throw text::InputError(
        fmt::format("found {}, expected legacy or 2025-09 for --format", text::quote(*format_)));
  }

  [[nodiscard]] std::string summary_of(const judge::exporting::Package& package) const {
    std::string summary = fmt::format("Wrote {}: {} and {}.", text::printable(places_.front()),
                                      text::counted(package.sample_count, "sample"),
                                      text::counted(package.secret_count, "secret test"));
    for (const auto& [file, description, verdict, test] : package.failing)
      summary += fmt::format("\n  {} gets {} on {}", file.path, name_of(verdict), test);
    return summary;
  }

  [[nodiscard]] std::string json_for(const judge::exporting::Destination& destination,
                                     const judge::exporting::Package& package) const {
    problems::Json failing = problems::Json::array();
    for (const auto& [file, description, verdict, test] : package.failing)
      failing.push_back({{"path", file.path}, {"verdict", name_of(verdict)}, {"test", test}});
    return problems::json_line({{"path", places_.front()},
                                {"name", destination.short_name()},
                                {"samples", package.sample_count},
                                {"secret", package.secret_count},
                                {"reaches_limits", package.reaches_limits},
                                {"warnings", package.warnings},
                                {"format", name_of(parse_format())},
                                {"failing", failing}});
  }

  ProblemArgument problem_;
  ClaimArguments claim_;
  LimitArguments limits_;
  std::vector<std::string> places_;
  std::optional<std::string> format_;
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
