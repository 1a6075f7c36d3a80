#include <fmt/format.h>

#include <future>
#include <sstream>
#include <utility>

#include "cli/arguments.hpp"
#include "cli/check_report.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "format/case_writer.hpp"
#include "judge/examiner.hpp"
#include "problems/samples.hpp"
#include "problems/solve_run.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

constexpr std::size_t kMostJobs = 256;
constexpr std::uint64_t kBytesForHelper = std::uint64_t{1} << 30;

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

/// A program that the verdict relies on.
judge::Program helper_from(const std::string& path, const format::InputFormat& format,
                           const processes::RunLimits& limits) {
  judge::Program program = judge::program_from_file(path, format, limits);
  if (!program.compile_errors) return program;
  throw text::InputError(fmt::format("{} does not compile:\n{}", text::printable(path),
                                     excerpt_lines(*program.compile_errors)));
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
        {{"SOLUTION", &solutions_, "A source file or an executable"},
         {"--command", &command_, "Run the rest of the line in place of SOLUTION", "ARGV..."},
         {"--time", &time_, "CPU seconds for a test (default: the judge's)", "SECONDS"},
         {"--memory", &memory_, "Memory for a test, such as 64MB (default: the judge's)", "SIZE"},
         {"--std", &build_.standard, "The language's standard, such as c++11", "NAME"},
         {"--sanitize", &build_.sanitizes, "Build C or C++ with ASan and UBSan"},
         {"--exact", &exact_, "Give PE where only white space differs"},
         {"--ignore-case", &ignores_case_, "Take yes for YES"},
         {"--against", &against_, "Take the answers from your own trusted program", "SLOW"},
         {"--checker", &checker_, "Let a testlib checker judge each output", "PROGRAM"},
         {"--unproved", &may_guess_, "Past exact answers, compare with a checked formula"}});
    claim_.declare(usage);
    seed_.declare(usage);
    usage.add({{"--test", &test_, "Run only this test", "K"},
               {"--input", &input_, "Run only this input; '-' is standard input", "FILE"},
               {"--jobs", &jobs_, "Tests to run at once (default: one for each core)", "N"},
               {"--json", &json_, "Print the report as one JSON object"}});
    return usage;
  }

  ExitCode run(text::Output& output) override {
    const auto problem =
        problem_.load(solutions_, against_ ? rules::Play::optional : rules::Play::required);
    if (test_ && input_) throw text::InputError("give --test or --input, not both");
    if (against_ && (may_guess_ || claim_.parse()))
      throw text::InputError(
          "--against gives all the answers, so it takes no claim and no --unproved");
    const std::uint64_t seed = seed_.parse();
    judge::CheckOptions options{
        .comparison = {.layout_is_fixed = exact_ || problem->info().empty_line_between_answers,
                       .ignores_case = ignores_case_ || problem->info().ignores_case},
        .progress = show_progress};
    if (jobs_) options.jobs = std::min(parse_count(*jobs_, "--jobs"), kMostJobs);

    CheckReport report{.asked_limits = limits_of(*problem),
                       .first_test = test_ ? parse_count(*test_, "--test") : 1};
    problems::SolverOptions exact{.progress = progress_reporter(output), .warn = tell_user};
    if (!against_) try_samples(*problem, exact);
    exact = with_claim(exact, *problem, claim_.parse());
    if (exact.claim && !exact.claim->proof && !may_guess_)
      tell_user("note: the claim is only checked, so no test rests on it");
    // The program compiles while the tests are made, and they are dropped if it does not.
    std::stop_source no_program;
    exact.limits.stop = no_program.get_token();
    std::future<judge::Program> program = std::async(std::launch::async, [&] {
      try {
        judge::Program prepared = prepare(*problem, report.asked_limits);
        if (prepared.compile_errors) no_program.request_stop();
        return prepared;
      } catch (...) {
        no_program.request_stop();
        throw;
      }
    });
    std::optional<judge::Examiner> examiner;
    std::exception_ptr no_tests;
    try {
      set_tests(*problem, exact, seed, examiner, options, report);
    } catch (const std::runtime_error&) {
      no_tests = std::current_exception();
    }
    report.program = program.get();
    if (report.program.compile_errors) {
      report.suite = {};
    } else if (no_tests) {
      std::rethrow_exception(no_tests);
    } else {
      examine(*problem, *examiner, seed, options, report);
    }
    output.write(json_ ? problems::json_line(to_json(report)) + "\n" : to_text(report));
    return report.verdict() == judge::Verdict::ac ? kDone : kUserIsWrong;
  }

 private:
  void set_tests(const problems::Problem& problem, const problems::SolverOptions& exact,
                 std::uint64_t seed, std::optional<judge::Examiner>& examiner,
                 judge::CheckOptions& options, CheckReport& report) const {
    show_progress("compiling, and making tests");
    const processes::RunLimits ample{.seconds = std::max(report.asked_limits.seconds, 2.0),
                                     .bytes = std::max(report.asked_limits.bytes, kBytesForHelper)};
    if (checker_) {
      format::InputFormat of_checker = problem.format();
      of_checker.signature.reset();
      options.checker = helper_from(*checker_, of_checker, {.seconds = 10, .bytes = ample.bytes});
    }
    examiner.emplace(
        problem, exact, may_guess_,
        against_ ? std::optional(helper_from(*against_, problem.format(), ample)) : std::nullopt);
    report.suite =
        input_ ? examiner->tests_in(text::file_or_standard_input(*input_)) : examiner->tests(seed);
    options.shape = examiner->shape_of_output();
    if (test_) keep_only_test(report.suite, report.first_test);
  }

  void examine(const problems::Problem& problem, judge::Examiner& examiner, std::uint64_t seed,
               const judge::CheckOptions& options, CheckReport& report) const {
    report.result = run_tests(report.program, report.suite.tests, options);
    auto& failure = report.result.failure;
    if (!failure) return;
    failure = examiner.shrunk(std::move(*failure), report.program, options);
    if (const judge::Solved* culprit = failure->culprit()) {
      if (failure->file.basis == judge::Basis::exact)
        report.witness = witness_if_any(examiner.exact_solver(), culprit->asked);
      if (problem.format().takes_arguments())
        report.arguments = write_arguments(problem.format(), culprit->asked);
    }
    report.repeat_command =
        repeat_command(failure->file, seed, report.first_test + report.result.passed);
  }

  processes::RunLimits limits_of(const problems::Problem& problem) const {
    const problems::JudgeLimits& judges = problem.info().limits;
    return {.seconds = time_ ? parse_seconds(*time_, "--time") : judges.seconds,
            .bytes = memory_ ? parse_bytes(*memory_, "--memory") : judges.megabytes << 20};
  }

  judge::Program prepare(const problems::Problem& problem,
                         const processes::RunLimits& limits) const {
    if (solutions_.size() + (command_.words ? 1 : 0) != 1)
      throw text::InputError("give one SOLUTION file, or --command and the words of a command");
    if (!command_.words)
      return judge::program_from_file(solutions_.front(), problem.format(), limits, build_);
    if (build_.sanitizes || build_.standard)
      throw text::InputError("--sanitize and --std need a source to compile, not --command");
    if (command_.words->empty())
      throw text::InputError("found nothing after --command, expected a command");
    return judge::program_from_command(*command_.words, limits);
  }

  std::string repeat_command(const judge::TestFile& file, std::uint64_t seed,
                             std::size_t test) const {
    const std::string& input = file.input;
    // --input needs answers.
    const bool is_typed = is_short_input(input) && file.has_answers();
    std::vector<std::string> words{"referee", "check"};
    const auto add = [&](const std::vector<std::string>& more) {
      words.insert(words.end(), more.begin(), more.end());
    };
    add(problem_.words());
    if (!command_.words) add({as_positional(solutions_.front())});
    for (const auto& [option, value] :
         {std::pair{"--time", time_}, {"--memory", memory_}, {"--std", build_.standard}}) {
      if (value) add({option, *value});
    }
    if (against_) add({"--against", as_positional(*against_)});
    if (checker_) add({"--checker", as_positional(*checker_)});
    for (const auto& [flag, is_set] : {std::pair{"--exact", exact_},
                                       {"--sanitize", build_.sanitizes},
                                       {"--ignore-case", ignores_case_},
                                       {"--unproved", may_guess_}}) {
      if (is_set) add({flag});
    }
    add(claim_.words());
    if (is_typed) {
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
    return (is_typed ? printing_command(input) + " | " : "") + text::shell_line(words);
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
  std::optional<std::string> against_;
  std::optional<std::string> checker_;
  judge::BuildOptions build_;
  bool exact_ = false;
  bool ignores_case_ = false;
  bool may_guess_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> check_command() {
  return std::make_unique<CheckCommand>();
}

}  // namespace referee::cli
