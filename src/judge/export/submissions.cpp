#include "judge/export/submissions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "codegen/harness.hpp"
#include "judge/export/flawed_programs.hpp"
#include "judge/export/metadata.hpp"
#include "processes/files.hpp"
#include "processes/tool.hpp"

namespace referee::judge::exporting {
namespace {

/// How one program fares on the tests, as far as is needed to file it.
struct Record {
  bool compiles = true;
  Verdict first_failure = Verdict::ac;
  std::string test;
  double seconds_to_fail = 0;
  /// After a wrong answer, it also crashes or is too slow.
  bool fails_otherwise = false;
  double most_seconds = 0;
};

class SubmissionTrial {
 public:
  SubmissionTrial(const problems::Problem& problem, const TestData& data, PackageFormat format)
      : problem_(problem), limits_(problem.info().limits), data_(data), format_(format) {}

  void try_accepted(const std::string& source) {
    const Record record = run(source, limits_.seconds);
    if (!record.compiles) {
      tried_.warnings.emplace_back("the accepted solution does not compile here");
    } else if (record.first_failure == Verdict::wa) {
      throw text::LimitError(fmt::format(
          "the program from emit gives a wrong answer on {}, so its formula is false\n"
          "a package needs an accepted solution; to add your own, use --without-solution",
          record.test));
    } else if (record.first_failure != Verdict::ac) {
      tried_.warnings.push_back(fmt::format("the accepted solution gets {} here, on {}",
                                            name_of(record.first_failure), record.test));
    } else if (record.most_seconds > limits_.seconds / kTimeMargin) {
      tried_.warnings.emplace_back(
          "the accepted solution takes over half of the time limit here, which is less of a "
          "margin than the format asks for");
    }
  }

  void try_flaw(const Flaw& flaw) {
    std::string reason = "none could be written for this problem";
    // problemtools never sets a limit below a second.
    const double seconds = 1.25 * kTimeMargin * std::max(limits_.seconds, 1.0);
    for (const auto& [source, description] : flaw.attempts) {
      const Record record = run(source, seconds);
      if (!record.compiles) continue;
      const std::string folder = folder_for(record, flaw.is_slow);
      if (!folder.empty()) {
        tried_.failing.push_back({{fmt::format("submissions/{}/{}.cpp", folder, flaw.name),
                                   whole_program(source, problem_.format())},
                                  description,
                                  record.first_failure,
                                  record.test});
        return;
      }
      reason = record.first_failure != Verdict::ac     ? "its verdict would depend on the machine"
               : record.most_seconds > limits_.seconds ? "it is only a little too slow"
                                                       : "it passes every test";
      // Any other search is faster.
      if (flaw.is_slow && record.first_failure == Verdict::ac) break;
    }
    tried_.left_out.push_back(fmt::format("There is no {}.cpp: {}.", flaw.name, reason));
  }

  TriedSubmissions result() && { return std::move(tried_); }

 private:
  Record run(const std::string& source, double seconds) const {
    const processes::TemporaryFolder folder;
    const std::string path = folder.path() / "submission.cpp";
    processes::save_file(path, whole_program(source, problem_.format()));
    format::InputFormat of_program = problem_.format();
    of_program.signature.reset();
    const Program program = program_from_file(path, of_program,
                                              {.seconds = seconds,
                                               .bytes = limits_.megabytes << 20,
                                               .output_bytes = output_megabytes(data_) << 20});
    Record record{.compiles = !program.compile_errors};
    if (!record.compiles) return record;
    const CheckOptions options{.comparison = {.ignores_case = problem_.info().ignores_case}};
    processes::Runner runner(program.command);
    for (const auto& [name, test] : data_.named_tests()) {
      const processes::Run run = runner.run(test->input, program.limits);
      const Verdict verdict = judge_test(program, run, *test, options).verdict;
      record.most_seconds = std::max(record.most_seconds, run.seconds);
      if (verdict == Verdict::ac) continue;
      if (record.first_failure == Verdict::ac) {
        record.first_failure = verdict;
        record.test = name;
        record.seconds_to_fail = run.seconds;
      }
      if (verdict == Verdict::wa) continue;
      record.fails_otherwise = true;
      break;
    }
    return record;
  }

  /// Empty if the program passes, or if another machine might give another verdict.
  [[nodiscard]] std::string folder_for(const Record& record, bool is_slow) const {
    const Verdict verdict = record.first_failure;
    if (verdict == Verdict::ac || verdict == Verdict::ole) return "";
    if (format_ != PackageFormat::legacy) {
      if (is_slow) return verdict == Verdict::wa ? "" : "brute_force";
      const bool is_quick = record.most_seconds <= limits_.seconds / kTimeMargin;
      return !record.fails_otherwise && is_quick ? "wrong_answer" : "rejected";
    }
    // The legacy tools go by the first test that fails, and run it for twice the limit.
    if (record.seconds_to_fail > kTimeMargin * std::max(limits_.seconds, 1.0))
      return "time_limit_exceeded";
    if (record.seconds_to_fail > limits_.seconds) return "";
    return verdict == Verdict::wa ? "wrong_answer" : "run_time_error";
  }

  const problems::Problem& problem_;
  const problems::JudgeLimits& limits_;
  const TestData& data_;
  PackageFormat format_;
  TriedSubmissions tried_;
};

}  // namespace

std::string whole_program(std::string source, const format::InputFormat& format) {
  if (format.signature) source += "\n" + codegen::cpp_harness(format);
  return source;
}

TriedSubmissions try_submissions(const problems::Problem& problem, const std::string& accepted,
                                 const TestData& data, PackageFormat format,
                                 const problems::SolverOptions& options) {
  try {
    std::ignore = processes::cpp_compiler();
  } catch (const text::InputError& error) {
    return {.warnings = {fmt::format("no submission was tried: {}", error.what())}};
  }
  rules::Budget budget(options.limits, options.progress);
  const std::vector<Flaw> flaws = flaws_of(problem, accepted, budget);
  SubmissionTrial trial(problem, data, format);
  trial.try_accepted(accepted);
  for (const Flaw& flaw : flaws) {
    if (options.progress) options.progress(budget.seconds_spent(), "trying " + flaw.name + ".cpp");
    trial.try_flaw(flaw);
  }
  return std::move(trial).result();
}

}  // namespace referee::judge::exporting
