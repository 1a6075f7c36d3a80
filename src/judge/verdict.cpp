#include "judge/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "judge/programs/sanitizer_report.hpp"
#include "platform/host.hpp"
#include "rules/game.hpp"
#include "text/display.hpp"

namespace referee::judge {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\r\v\f";

/// Moves `at` to the start of the next token. Empty at the end.
std::string_view token_from(std::string_view text, std::size_t& at) {
  at = std::min(text.find_first_not_of(kWhiteSpace, at), text.size());
  return text.substr(at, text.find_first_of(kWhiteSpace, at) - at);
}

std::string on_line(std::string_view output, std::size_t at, std::string_view found,
                    std::string_view expected) {
  return fmt::format("line {} of the output: found {}, expected {}",
                     1 + std::ranges::count(output.substr(0, at), '\n'), found, expected);
}

std::string describe_token(std::string_view token) {
  return token.empty() ? "its end" : text::quote(token);
}

std::string describe_space(std::string_view text, std::size_t at) {
  if (at == text.size()) return "its end";
  if (text[at] == ' ') return "a space";
  if (text[at] == '\n') return at == 0 || text[at - 1] == '\n' ? "an empty line" : "a line end";
  return text::quote(
      text.substr(at, std::max<std::size_t>(1, text.find_first_of(kWhiteSpace, at) - at)));
}

std::string without_carriage_returns(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (const char character : text) {
    if (character == '\n' && plain.ends_with('\r')) plain.pop_back();
    plain += character;
  }
  return plain;
}

/// Of the item that starts at `at` in the output of the case with that number, if there is one.
std::optional<std::size_t> end_of_item(const ItemShape& item, std::size_t number,
                                       std::string_view output, std::size_t at,
                                       Comparison comparison) {
  if (item.empty()) {
    const std::string_view token = token_from(output, at);
    const std::string_view digits = token.substr(token.starts_with('-') ? 1 : 0);
    if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos)
      return std::nullopt;
    return at + token.size();
  }
  std::optional<std::size_t> longest;
  for (const std::string& written : item) {
    const std::string text = rules::with_case_number(written, number);
    std::size_t end = at;
    for (std::size_t in_text = 0, size = 0; (size = token_from(text, in_text).size()) > 0;
         in_text += size) {
      const std::size_t length = token_from(output, end).size();
      end += length;
    }
    if (compare_outputs(text, output.substr(at, end - at), comparison).verdict == Verdict::ac)
      longest = std::max(longest.value_or(0), end);
  }
  return longest;
}

std::string megabytes(std::uint64_t bytes) {
  return fmt::format("{:g} MB", static_cast<double>(bytes) / (1 << 20));
}

Judgement judge_end(const processes::Run& run, const Program& program) {
  const processes::RunLimits& limits = program.limits;
  switch (run.end) {
    case processes::Run::End::cpu_time:
      return {Verdict::tle, fmt::format("used more than {:g} s", limits.seconds)};
    case processes::Run::End::wall_time:
    case processes::Run::End::cancelled:
      return {Verdict::tle,
              "did not end, though it used little CPU time; is it waiting or asleep?"};
    case processes::Run::End::memory:
      return {Verdict::mle, "used more than " + megabytes(limits.bytes)};
    case processes::Run::End::output:
      return {Verdict::ole, "printed more than " + megabytes(limits.output_bytes)};
    case processes::Run::End::signalled:
      return {Verdict::re, "killed by " + platform::signal_name(run.code)};
    case processes::Run::End::exited:
      break;
  }
  if (run.code == 0) return {};
  if (program.out_of_memory_mark &&
      run.errors.find(*program.out_of_memory_mark) != std::string::npos)
    return {Verdict::mle, "filled the memory that its runtime was given"};
  return {Verdict::re, fmt::format("exit code {}", run.code)};
}

}  // namespace

const char* name_of(Verdict verdict) {
  constexpr std::array kNames{"AC", "WA", "PE", "TLE", "MLE", "RE", "OLE", "CE"};
  return kNames[static_cast<std::size_t>(verdict)];
}

const char* meaning_of(Verdict verdict) {
  constexpr std::array kMeanings{"accepted",
                                 "wrong answer",
                                 "presentation error",
                                 "time limit exceeded",
                                 "memory limit exceeded",
                                 "run-time error",
                                 "output limit exceeded",
                                 "compile error"};
  return kMeanings[static_cast<std::size_t>(verdict)];
}

Judgement compare_outputs(std::string_view expected, std::string_view output,
                          Comparison comparison) {
  if (output == expected) return {};
  const auto folded = [&](char character) {
    const bool is_folded = comparison.ignores_case && character >= 'A' && character <= 'Z';
    return is_folded ? static_cast<char>(character - 'A' + 'a') : character;
  };
  const auto is_same = [&](char one, char other) { return folded(one) == folded(other); };
  for (std::size_t in_expected = 0, in_output = 0;;) {
    const std::string_view wanted = token_from(expected, in_expected);
    const std::string_view found = token_from(output, in_output);
    if (!std::ranges::equal(wanted, found, is_same)) {
      return {Verdict::wa,
              on_line(output, in_output, describe_token(found), describe_token(wanted)),
              in_expected};
    }
    if (wanted.empty()) break;
    in_expected += wanted.size();
    in_output += found.size();
  }
  const std::string plain = without_carriage_returns(output);
  if (std::ranges::equal(plain, expected, is_same)) return {};
  const auto at =
      static_cast<std::size_t>(std::ranges::mismatch(plain, expected, is_same).in1 - plain.begin());
  return {comparison.layout_is_fixed ? Verdict::pe : Verdict::ac,
          on_line(plain, at, describe_space(plain, at), describe_space(expected, at)), at};
}

Judgement compare_with_shape(std::span<const ItemShape> shape, std::size_t cases,
                             std::string_view output, Comparison comparison) {
  comparison.layout_is_fixed = false;
  std::size_t at = 0;
  for (std::size_t number = 1; number <= cases; ++number) {
    for (const ItemShape& item : shape) {
      const std::optional<std::size_t> end = end_of_item(item, number, output, at, comparison);
      if (!end) {
        const std::string found = describe_token(token_from(output, at));
        return {Verdict::wa,
                on_line(output, at, found,
                        item.empty() ? "an integer"
                                     : "an answer such as " +
                                           text::quote(rules::with_case_number(item[0], number)))};
      }
      at = *end;
    }
  }
  const std::string_view more = token_from(output, at);
  return more.empty()
             ? Judgement()
             : Judgement{Verdict::wa, on_line(output, at, describe_token(more), "its end")};
}

std::optional<Judgement> failure_in(const processes::Run& run, const Program& program) {
  if (const auto report =
          program.sanitized ? sanitizer_report(run.errors, *program.sanitized) : std::nullopt)
    return Judgement{Verdict::re, *report};
  Judgement judgement = judge_end(run, program);
  if (judgement.verdict == Verdict::ac) return std::nullopt;
  return judgement;
}

}  // namespace referee::judge
