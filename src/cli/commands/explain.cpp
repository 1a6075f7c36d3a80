#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/output_file.hpp"
#include "cli/terminal.hpp"
#include "problems/each_case.hpp"
#include "problems/explanation.hpp"
#include "problems/solve_run.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

class ExplainCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{"explain",
                "Say why the answer is what it is, in words and pictures",
                {"echo 162 | referee explain whos-winner", "echo 3 3 4 5 | referee explain nim",
                 "referee explain rockets-game grids.in --case 2 --svg crossings.svg"}};
    problem_.declare(usage, "PROBLEM");
    usage.add({{"FILE", &files_, "One input file; standard input by default, or for '-'"},
               {"--case", &case_, "Explain only this case, counted from 1", "K"},
               {"--svg", &svg_, "Also draw the first case explained as a figure", "FILE"},
               {"--json", &json_, "Print one JSON object for each case, with its words"},
               {"--unproved", &unproved_,
                "Where search is slow, also use a formula that is only checked"}});
    claim_.declare(usage);
    limits_.declare(usage);
    return usage;
  }

  ExitCode run(text::Output& output) override {
    using Formulas = problems::SolverOptions::Formulas;
    const auto problem = problem_.load(files_);
    if (files_.size() > 1) throw text::InputError("explain takes one input file");
    const std::string file = files_.empty() ? "-" : files_.front();
    const std::size_t chosen = case_ ? parse_count(*case_, "--case") : 0;
    std::optional<OutputFile> picture;
    if (svg_) picture.emplace(*svg_, *problem, file);
    const auto warn = warning_reporter(output);
    problems::SolverOptions options = limits_.parse(output);
    options.warn = warn;
    options.formulas = unproved_ ? Formulas::checked : Formulas::proved;
    const auto solver = problem->make_solver(with_claim(options, *problem, claim_.parse()));

    text::Source source = text::file_or_standard_input(file);
    const std::string source_name = source.name;
    std::uint64_t cases = 0;
    std::string svg;
    const auto explain = [&](const format::Case& asked) -> std::string {
      if (++cases < chosen) return "";
      const problems::Explanation explained = solver->explain(asked);
      if (picture && svg.empty()) svg = explained.svg(problem->info().title);
      if (json_) {
        problems::Json line{{"file", source_name}, {"case", cases}, {"answer", explained.answer}};
        line["witness"] = solver->witness(asked);
        line["explanation"] = explained.figure.words;
        return problems::json_line(line) + '\n';
      }
      return (chosen == 0 && cases > 1 ? "\n" : "") + explained.text(cases, wants_colour());
    };
    const auto print = [&](const std::string& text) {
      output.write(text);
      return cases != chosen;
    };
    problems::for_each_case(problem->format(), std::move(source), format::Strictness::lenient,
                            output, warn, explain, print);

    if (cases < chosen) {
      throw text::InputError(fmt::format("found --case {}, but the input has {}", chosen,
                                         text::counted(cases, "case")));
    }
    if (!picture) return kDone;
    if (cases == 0) throw text::InputError("there is no case to draw");
    output.flush();
    picture->write(svg);
    if (chosen == 0 && cases > 1) {
      warn(fmt::format("note: {} shows case 1 of {}; --case chooses another",
                       text::printable(picture->path()), cases));
    }
    return kDone;
  }

 private:
  ProblemArgument problem_;
  ClaimArguments claim_;
  LimitArguments limits_;
  std::vector<std::string> files_;
  std::optional<std::string> case_;
  std::optional<std::string> svg_;
  bool unproved_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> explain_command() {
  return std::make_unique<ExplainCommand>();
}

}  // namespace referee::cli
