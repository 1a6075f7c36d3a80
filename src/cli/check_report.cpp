#include "cli/check_report.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problems/solve_run.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::cli {
namespace {

using judge::Verdict;
using problems::Json;

constexpr std::size_t kMostLinesShown = 20;
constexpr std::size_t kWidestLineShown = 200;
constexpr std::size_t kLongestShortInput = 600;

double in_megabytes(std::uint64_t bytes) {
  return static_cast<double>(bytes) / (1 << 20);
}

std::string shown_line(std::string_view line) {
  if (line.ends_with('\r')) line.remove_suffix(1);
  std::size_t cut = std::min(line.size(), kWidestLineShown);
  while (cut > 0 && cut < line.size() && text::is_utf8_continuation(line[cut])) --cut;
  std::string kept(line.substr(0, cut));
  std::ranges::replace(kept, '\t', ' ');
  return text::printable(kept) + (cut < line.size() ? " ..." : "");
}

std::string excerpt(std::string_view heading, std::string_view text) {
  return text.empty() ? fmt::format("{}: nothing\n", heading)
                      : fmt::format("{}:\n{}", heading, excerpt_lines(text));
}

std::size_t cases_passed(const CheckReport& report) {
  std::size_t cases = 0;
  for (const judge::Test& test : std::span(report.suite.tests).first(report.result.passed))
    cases += test.case_count();
  return cases;
}

std::string limits_line(const CheckReport& report) {
  const auto spelt = [](const processes::RunLimits& limits) {
    return fmt::format("{:g} s and {:g} MB", limits.seconds, in_megabytes(limits.bytes));
  };
  const std::string given = spelt(report.program.limits);
  const std::string asked = spelt(report.asked_limits);
  if (given == asked) return fmt::format("limits: {}\n", given);
  return fmt::format("limits: {}, which is {} with the allowance for {}\n", given, asked,
                     report.program.language);
}

std::string failure_text(const CheckReport& report, const judge::Failure& failure) {
  const judge::Test& test = report.suite.tests[report.result.passed];
  const Verdict verdict = failure.judgement.verdict;
  std::string text = fmt::format("{}: {} on test {} ({}); {}\n", name_of(verdict),
                                 meaning_of(verdict), report.first_test + report.result.passed,
                                 name_of(test.group), failure.judgement.detail);
  const bool is_guess = failure.file.basis == judge::Basis::guess;
  if (is_guess && (verdict == Verdict::wa || verdict == Verdict::pe))
    text += "warning: this rests on a guess, a formula that is only checked\n";
  text += excerpt(failure.is_shrunk_in_part          ? "input, shrunk until time ran out"
                  : failure.file.input == test.input ? "input"
                                                     : "input, shrunk",
                  failure.file.input);
  if (!report.arguments.empty()) text += excerpt("arguments", report.arguments);
  text += failure.file.basis == judge::Basis::none
              ? "expected: not known\n"
              : excerpt(is_guess ? "guessed" : "expected", failure.file.expected);
  text += excerpt("output", failure.run.output);
  if (!failure.run.errors.empty()) text += excerpt("standard error", failure.run.errors);
  if (!report.program.warnings.empty())
    text += excerpt("the compiler's warnings", report.program.warnings);
  if (!report.witness.is_null())
    text += fmt::format("witness: {}\n", shown_line(problems::json_line(report.witness)));
  if (verdict == Verdict::tle || verdict == Verdict::mle) text += limits_line(report);
  return text + fmt::format("repeat: {}\n", report.repeat_command);
}

}  // namespace

std::string excerpt_lines(std::string_view text) {
  std::string shown;
  for (std::size_t lines = 0; !text.empty() && lines < kMostLinesShown; ++lines) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    shown += line.empty() ? "\n" : fmt::format("  {}\n", shown_line(line));
  }
  if (text.empty()) return shown;
  const auto left = std::ranges::count(text, '\n') + (text.ends_with('\n') ? 0 : 1);
  return shown + fmt::format("  ... and {}\n", text::counted(left, "more line"));
}

Verdict CheckReport::verdict() const {
  if (program.compile_errors) return Verdict::ce;
  return result.failure ? result.failure->judgement.verdict : Verdict::ac;
}

bool is_short_input(const std::string& input) {
  return input.size() <= kLongestShortInput;
}

std::string to_text(const CheckReport& report) {
  if (report.program.compile_errors)
    return excerpt("CE: compile error", *report.program.compile_errors);
  const judge::CheckResult& result = report.result;
  if (result.failure) return failure_text(report, *result.failure);

  std::string text =
      fmt::format("AC: accepted on {} with {}\n", text::counted(result.passed, "test"),
                  text::counted(cases_passed(report), "case"));
  for (const std::string& note : report.suite.notes) text += fmt::format("note: {}\n", note);
  text += fmt::format("used: at most {:.2f} s and {:.0f} MB\n{}", result.most_seconds,
                      in_megabytes(result.most_bytes), limits_line(report));
  if (!result.layout_warning.empty())
    text += fmt::format("warning: only white space differs; {}\n", result.layout_warning);
  if (!result.errors.empty()) text += excerpt("standard error, which is not judged", result.errors);
  return text;
}

Json to_json(const CheckReport& report) {
  const judge::CheckResult& result = report.result;
  Json line{{"verdict", name_of(report.verdict())},
            {"detail", report.program.compile_errors.value_or(result.layout_warning)},
            {"input", nullptr},
            {"expected", nullptr},
            {"output", nullptr},
            {"errors", result.errors},
            {"witness", report.witness},
            {"test", nullptr},
            {"repeat", nullptr},
            {"tests_passed", result.passed},
            {"cases_passed", cases_passed(report)},
            {"seconds", result.most_seconds},
            {"megabytes", in_megabytes(result.most_bytes)},
            {"reaches_limits", report.suite.reaches_limits},
            {"notes", report.suite.notes}};
  if (const auto& failure = result.failure) {
    line.update({{"detail", failure->judgement.detail},
                 {"input", failure->file.input},
                 {"expected", failure->file.has_answers() ? Json(failure->file.expected) : Json()},
                 {"shrunk_in_part", failure->is_shrunk_in_part},
                 {"warnings", report.program.warnings},
                 {"output", failure->run.output},
                 {"errors", failure->run.errors},
                 {"test", report.first_test + result.passed},
                 {"repeat", report.repeat_command}});
    if (failure->file.basis == judge::Basis::guess) line["guessed"] = failure->file.expected;
  }
  return line;
}

}  // namespace referee::cli
