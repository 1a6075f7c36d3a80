#include "judge/export/metadata.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>
#include <vector>

#include "judge/export/game_text.hpp"
#include "judge/export/yaml.hpp"
#include "text/display.hpp"
#include "text/utf8.hpp"

namespace referee::judge::exporting {
namespace {

/// The line's words, each with a space after it.
std::string words_of(std::string_view line, bool keeps_case) {
  std::string words;
  for (const char character : std::string(line) + ' ') {
    const auto byte = static_cast<unsigned char>(character);
    if (std::isspace(byte) == 0) {
      words += keeps_case ? character : static_cast<char>(std::tolower(byte));
    } else if (!words.empty() && words.back() != ' ') {
      words += ' ';
    }
  }
  return words;
}

/// YAML forbids some characters even in a comment, and takes others for line ends.
std::string comment_line(std::string_view words) {
  std::string line = "# ";
  const std::string shown = text::printable(words);
  for (std::string_view rest = shown; !rest.empty();) {
    const text::Character character = text::first_character(rest);
    line += character.code < 0x80 ? rest.front() : '?';
    rest.remove_prefix(character.length);
  }
  return line + '\n';
}

std::vector<std::string> flags_of(Comparison comparison) {
  std::vector<std::string> flags;
  if (comparison.minds_case) flags.emplace_back("case_sensitive");
  if (comparison.minds_spaces) flags.emplace_back("space_change_sensitive");
  return flags;
}

/// FNV-1a, in the form of version 8, which is for UUIDs made in one's own way.
std::string uuid_of(std::span<const PackageFile> files) {
  constexpr UInt128 kPrime = UInt128{1} << 88 | 0x13B;
  UInt128 hash = UInt128{0x6C62272E07BB0142} << 64 | 0x62B821756295C58D;
  for (const PackageFile& file : files) {
    for (const char byte : file.content) hash = (hash ^ static_cast<unsigned char>(byte)) * kPrime;
  }
  const std::string hex = fmt::format("{:032x}", hash);
  return fmt::format("{}-{}-8{}-8{}-{}", hex.substr(0, 8), hex.substr(8, 4), hex.substr(13, 3),
                     hex.substr(17, 3), hex.substr(20));
}

}  // namespace

Comparison comparison_for(const problems::Problem& problem, bool prints_letters) {
  Comparison comparison{.minds_case = prints_letters && !problem.info().ignores_case,
                        .minds_spaces = problem.info().empty_line_between_answers};
  const auto game = problem.rules();
  if (!game || !prints_words(*game)) return comparison;
  for (const std::string& one : game->answers) {
    if (words_of(one, true).empty()) comparison.minds_spaces = true;
    for (const std::string& other : game->answers) {
      if (one != other && words_of(one, true) == words_of(other, true))
        comparison.minds_spaces = true;
    }
  }
  return comparison;
}

bool confuses_words(const rules::Game& game) {
  if (!game.ignores_case || !prints_words(game)) return false;
  return std::ranges::any_of(game.answers, [&](const std::string& one) {
    return std::ranges::any_of(game.answers, [&](const std::string& other) {
      return words_of(one, true) != words_of(other, true) &&
             words_of(one, false) == words_of(other, false);
    });
  });
}

std::string title_of(const problems::ProblemInfo& info) {
  return words_of(info.title, true).empty() ? problems::kUntitled : info.title;
}

std::string seconds_text(const problems::JudgeLimits& limits) {
  constexpr double kShortest = 0.001;
  std::string digits = fmt::format("{:.3f}", std::max(limits.seconds, kShortest));
  digits.resize(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

std::vector<PackageFile> metadata_files(const problems::ProblemInfo& info,
                                        const PackageFacts& facts,
                                        std::span<const PackageFile> other_files) {
  using problems::Json;
  const bool is_legacy = facts.format == PackageFormat::legacy;
  std::string comments;
  for (const std::string& warning : facts.warnings) comments += comment_line("Warning: " + warning);
  Json problem = Json::object();
  if (!is_legacy) problem["problem_format_version"] = name_of(facts.format);
  problem["name"] = text::printable(title_of(info));
  problem["uuid"] = uuid_of(other_files);
  if (!info.judges.empty()) {
    problem["source"] =
        text::printable(fmt::format("Adapted from {}", fmt::join(info.judges, ", ")));
  }
  problem["limits"] = {{"memory", info.limits.megabytes}, {"output", facts.output_megabytes}};

  std::vector<PackageFile> files;
  const std::string seconds = seconds_text(info.limits);
  const std::vector<std::string> flags = flags_of(facts.comparison);
  if (is_legacy) {
    comments +=
        comment_line("This format has no key for the time limit. DOMjudge reads .timelimit.");
    comments += comment_line(fmt::format(
        "problemtools derives one from the accepted solution, unless it is given -t {}.", seconds));
    problem["limits"]["time_multiplier"] = kTimeMargin;
    if (!flags.empty()) problem["validator_flags"] = fmt::to_string(fmt::join(flags, " "));
    files.push_back({".timelimit", seconds + '\n'});
  } else {
    problem["limits"]["time_limit"] = Json::parse(seconds).get<double>();
    // BAPCtools wants the limit to be a multiple of this, which is 1 unless it is given.
    if (seconds.find('.') != std::string::npos)
      problem["limits"]["time_resolution"] = problem["limits"]["time_limit"].get<double>();
    for (const char* group : {"sample", "secret"}) {
      if (flags.empty()) break;
      files.push_back({fmt::format("data/{}/test_group.yaml", group),
                       to_yaml({{"output_validator_args", flags}})});
    }
  }
  files.push_back({"problem.yaml", comments + to_yaml(problem)});
  return files;
}

}  // namespace referee::judge::exporting
