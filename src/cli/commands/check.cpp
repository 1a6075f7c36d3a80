#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "cli/arguments.hpp"
#include "cli/check_report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "format/case_writer.hpp"
#include "problems/samples.hpp"
#include "problems/solve_run.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

constexpr std::size_t kMostJobs = 256;

/// A shell command that prints the text, which ends with a line end.
std::string printing_command(const std::string& text) {
  std::vector<std::string> words{"printf", "%s\\n"};
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) words.push_back(line);
  return text::shell_line(words);
}

/// The output may never have asked about the opening, which then need not have an answer.
problems::Json witness_if_any(problems::Solver& solver, const format::Case& asked) {
  try {
    problems::Json witness = solver.witness(asked);
    // The table has served many other cases, and says nothing of this one.
    if (witness.is_object()) witness.erase("table");
    return witness;
  } catch (const text::Error&) {
    return nullptr;
  }
}

class CheckCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{"check",
                "Test a program against the exact answers, and shrink the input that fails",
                {"referee check alice-game AliceGame.java",
                 "referee check nim.game --time 1 --command pypy3 nim.py"}};
    problem_.declare(usage, "PROBLEM");
    usage.add(
        {{"SOLUTION", &solutions_, "A C++, C, Python or Java source, or an executable"},
         {"--command", &command_, "Run the rest of the line in place of SOLUTION", "ARGV..."},
         {"--time", &time_, "CPU seconds for a test (default: the judge's)", "SECONDS"},
         {"--memory", &memory_, "Memory for a test, such as 64MB (default: the judge's)", "SIZE"},
         {"--exact", &exact_, "Give PE where only white space differs"}});
    claim_.declare(usage);
    seed_.declare(usage);
    usage.add({{"--test", &test_, "Run only this test", "K"},
               {"--input", &input_, "Run only this input; '-' is standard input", "FILE"},
               {"--jobs", &jobs_, "Tests to run at once (default: one for each core)", "N"},
               {"--json", &json_, "Print the report as one JSON object"}});
    return usage;
  }

  ExitCode run(text::Output& output) override {
    const auto problem = problem_.load(solutions_);
    if (test_ && input_) throw text::InputError("give --test or --input, not both");
    const std::uint64_t seed = seed_.parse();
    judge::CheckOptions options{
        .comparison = {.layout_is_fixed = exact_ || problem->info().empty_line_between_answers,
                       .ignores_case = problem->info().ignores_case},
        .progress = show_progress};
    if (jobs_) options.jobs = std::min(parse_count(*jobs_, "--jobs"), kMostJobs);

    CheckReport report{.asked_limits = limits_of(*problem),
                       .first_test = test_ ? parse_count(*test_, "--test") : 1};
    problems::SolverOptions exact{.progress = progress_reporter(output), .warn = tell_user};
    try_samples(*problem, exact);
    exact = with_claim(exact, *problem, claim_.parse());
    if (exact.claim && !exact.claim->proof)
      tell_user("note: the claim is only checked, so no test rests on it");
    report.program = prepare(*problem, report.asked_limits);
    if (!report.program.compile_errors) {
      show_progress("making tests");
      judge::Oracle oracle(*problem, exact);
      report.suite = input_ ? given_tests(oracle, text::file_or_standard_input(*input_))
                            : make_suite(oracle, seed);
      if (test_) keep_only_test(report.suite, report.first_test);
      report.result = run_tests(report.program, report.suite.tests, options);
      if (auto& failure = report.result.failure) {
        failure = shrink(std::move(*failure), report.program, oracle, options);
        if (const judge::Solved* culprit = failure->culprit()) {
          report.witness = witness_if_any(oracle.solver(), culprit->asked);
          if (problem->format().takes_arguments())
            report.arguments = write_arguments(problem->format(), culprit->asked);
        }
        report.repeat_command =
            repeat_command(failure->file.input, seed, report.first_test + report.result.passed);
      }
    }
    output.write(json_ ? problems::json_line(to_json(report)) + "\n" : to_text(report));
    return report.verdict() == judge::Verdict::ac ? kDone : kUserIsWrong;
  }

 private:
  processes::RunLimits limits_of(const problems::Problem& problem) const {
    const problems::JudgeLimits& judges = problem.info().limits;
    return {.seconds = time_ ? parse_seconds(*time_, "--time") : judges.seconds,
            .bytes = memory_ ? parse_bytes(*memory_, "--memory") : judges.megabytes << 20};
  }

  judge::Program prepare(const problems::Problem& problem,
                         const processes::RunLimits& limits) const {
    if (solutions_.size() + (command_.words ? 1 : 0) != 1)
      throw text::InputError("give one SOLUTION file, or --command and the words of a command");
    if (!command_.words) {
      show_progress("compiling");
      return judge::program_from_file(solutions_.front(), problem.format(), limits);
    }
    if (command_.words->empty())
      throw text::InputError("found nothing after --command, expected a command");
    return judge::program_from_command(*command_.words, limits);
  }

  std::string repeat_command(const std::string& input, std::uint64_t seed, std::size_t test) const {
    std::vector<std::string> words{"referee", "check"};
    const auto add = [&](const std::vector<std::string>& more) {
      words.insert(words.end(), more.begin(), more.end());
    };
    add(problem_.words());
    if (!command_.words) add({as_positional(solutions_.front())});
    if (time_) add({"--time", *time_});
    if (memory_) add({"--memory", *memory_});
    if (exact_) add({"--exact"});
    add(claim_.words());
    if (is_short_input(input)) {
      add({"--input", "-"});
    } else if (input_) {
      add({"--input", *input_ == "-" ? *input_ : as_positional(*input_)});
    } else {
      add({"--seed", std::to_string(seed), "--test", std::to_string(test)});
    }
    if (command_.words) {
      add({"--command"});
      add(*command_.words);
    }
    return (is_short_input(input) ? printing_command(input) + " | " : "") + text::shell_line(words);
  }

  ProblemArgument problem_;
  ClaimArguments claim_;
  SeedArgument seed_;
  std::vector<std::string> solutions_;
  RestOfLine command_;
  std::optional<std::string> time_;
  std::optional<std::string> memory_;
  std::optional<std::string> test_;
  std::optional<std::string> input_;
  std::optional<std::string> jobs_;
  bool exact_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() {
  return std::make_unique<CheckCommand>();
}

}  // namespace referee::cli
