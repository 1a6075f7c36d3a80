#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <utility>

#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "problems/registry.hpp"
#include "problems/solve_run.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

using problems::Json;
using problems::Problem;
using problems::ProblemInfo;

Json as_json(const Problem& problem) {
  const ProblemInfo& info = problem.info();
  Json defaults = Json::array();
  if (!info.limits.states_seconds) defaults.push_back("seconds");
  if (!info.limits.states_megabytes) defaults.push_back("megabytes");
  return {{"name", info.name},
          {"title", info.title},
          {"judges", info.judges},
          {"seconds", info.limits.seconds},
          {"megabytes", info.limits.megabytes},
          {"judges_format", !info.has_own_format},
          {"has_rules", problem.rules() != nullptr},
          {"input", describe(problem.format())},
          {"default_limits", defaults},
          {"twins", info.twins}};
}

std::string limits_text(const problems::JudgeLimits& limits) {
  if (!limits.states_seconds && !limits.states_megabytes)
    return fmt::format("{} s, {} MB (defaults)", limits.seconds, limits.megabytes);
  return fmt::format("{} s{}, {} MB{}", limits.seconds, limits.states_seconds ? "" : " (default)",
                     limits.megabytes, limits.states_megabytes ? "" : " (default)");
}

std::string as_text(const Problem& problem) {
  const ProblemInfo& info = problem.info();
  const std::string judges =
      info.judges.empty() ? "" : fmt::format(" ({})", fmt::join(info.judges, ", "));
  return fmt::format("{:<24} {}{}; {}\n{:<24}   {}", info.name, info.title, judges,
                     limits_text(info.limits), "", describe(problem.format()));
}

bool mentions_word(const ProblemInfo& info, const std::string& word) {
  const std::string text = fmt::format("{} {} {} {}", info.name, info.title,
                                       fmt::join(info.judges, " "), info.statement.story);
  const auto lower = [](unsigned char byte) { return std::tolower(byte); };
  return word.empty() || !std::ranges::search(text, word, {}, lower, lower).empty();
}

/// Each judge's names, as many to a line as fit.
std::string names_by_judge(const std::vector<std::string>& names) {
  constexpr std::size_t kLineWidth = 100;
  const auto judge_of = [](const std::string& name) { return name.substr(0, name.find('/')); };
  std::string text;
  for (std::size_t index = 0, line_start = 0; index < names.size(); ++index) {
    const bool is_new_judge = index > 0 && judge_of(names[index]) != judge_of(names[index - 1]);
    if (is_new_judge || text.size() - line_start + names[index].size() + 2 > kLineWidth)
      line_start = (text += '\n').size();
    text += "  " + names[index];
  }
  return text;
}

class ListCommand : public Command {
 public:
  Usage usage() override {
    return {"list",
            "Show the problems and games, with judge, limits and input format",
            {"referee list", "referee list leetcode", "referee list tree"},
            {{"WORD", &word_, "Show only those whose name, title, judge or story holds this word"},
             {"--json", &json_, "Print one JSON object for each problem"}}};
  }

  ExitCode run(text::Output& output) override {
    problems::Problems all = problems::all_problems();
    std::erase_if(all, [&](const auto& problem) {
      return !mentions_word(problem->info(), word_.value_or(""));
    });
    if (all.empty()) tell_user("note: no problem mentions " + text::quote(*word_));
    if (!json_ && !word_) {
      write_overview(all, output);
      return kDone;
    }
    for (const auto& problem : all)
      output.write_line(json_ ? problems::json_line(as_json(*problem)) : as_text(*problem));
    return kDone;
  }

 private:
  static void write_overview(const problems::Problems& all, text::Output& output) {
    bool noted = false;
    std::vector<std::string> by_judge;
    for (const auto& problem : all) {
      const ProblemInfo& info = problem->info();
      if (info.has_own_format && !std::exchange(noted, true)) {
        output.write_line(
            "\nThe games below have referee's own input and output, not their judges'.\n"
            "Any octal game is there too, as octal:0.77 and so on.\n");
      }
      if (info.name.find('/') == std::string::npos) {
        output.write_line(as_text(*problem));
      } else {
        by_judge.push_back(info.name);
      }
    }
    output.write_line(
        "\nThese have their judges' own input and output. 'referee list WORD' gives titles and "
        "limits,\n"
        "and 'referee show NAME' the rules.\n\n" +
        names_by_judge(by_judge));
  }

  std::optional<std::string> word_;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> list_command() {
  return std::make_unique<ListCommand>();
}

}  // namespace referee::cli
