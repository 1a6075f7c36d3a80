#include "cli/arguments.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>

#include "cli/terminal.hpp"
#include "problems/games/game_problem.hpp"
#include "problems/registry.hpp"
#include "rules/parser.hpp"
#include "text/display.hpp"

namespace referee::cli {
namespace {

constexpr double kKilobyte = 1024;
constexpr double kMegabyte = kKilobyte * kKilobyte;
constexpr double kLargestAmount = 1e18;

struct ClaimFlag {
  const char* name;
  patterns::Subject subject;
  const char* help;
};
constexpr auto kClaimFlags = std::to_array<ClaimFlag>(
    {{"--claim", patterns::Subject::losing,
      "Your formula, tested first: the player to move loses exactly when this holds"},
     {"--claim-grundy", patterns::Subject::grundy, "The same for a part's Grundy value"},
     {"--claim-value", patterns::Subject::value, "The same for a scoring game's value"}});

/// A positive number times its unit, which may be in either case.
double parse_amount(const std::string& text, const std::map<std::string, double>& units,
                    const std::string& expected) {
  char* end = nullptr;
  const double number = std::strtod(text.c_str(), &end);
  std::string unit;
  for (; *end != '\0'; ++end) {
    if (*end != ' ') unit += static_cast<char>(std::tolower(static_cast<unsigned char>(*end)));
  }
  const auto factor = units.find(unit);
  if (factor != units.end() && number > 0) return std::min(number * factor->second, kLargestAmount);
  throw text::InputError(fmt::format("found {}, expected {}", text::quote(text), expected));
}

std::unique_ptr<problems::Problem> with_notes(std::unique_ptr<problems::Problem> problem) {
  for (const std::string& remark : remarks_on(*problem)) tell_user(remark);
  return problem;
}

}  // namespace

double parse_seconds(const std::string& text, const std::string& option) {
  return parse_amount(text, {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}},
                      "a time for " + option + ", such as 10 or 500ms");
}

std::uint64_t parse_bytes(const std::string& text, const std::string& option) {
  std::map<std::string, double> units{{"b", 1}};
  double factor = 1;
  for (const std::string prefix : {"k", "m", "g", "t"}) {
    units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = factor *= kKilobyte;
  }
  // No machine has a million megabytes to give, so such a bare number counts bytes.
  units[""] = std::strtod(text.c_str(), nullptr) < 1e6 ? kMegabyte : 1;
  return static_cast<std::uint64_t>(
      parse_amount(text, units, "a size for " + option + ", such as 512MB or 2GB"));
}

void ProblemArgument::declare(Usage& usage, const std::string& name) {
  usage.add({{name, &name_, "A name from 'referee list', or the path of a .game file"},
             {"-e,--rules", &rules_, "The rules themselves, in place of " + name, "RULES"}});
}

std::unique_ptr<problems::Problem> ProblemArgument::load(std::vector<std::string>& later,
                                                         rules::Play play) const {
  if (rules_) {
    if (name_) later.insert(later.begin(), *name_);
    return with_notes(problems::typed_problem(*rules_, play));
  }
  if (!name_)
    throw text::InputError(
        "name a problem from 'referee list' or a .game file, or give rules with -e");
  return with_notes(problems::find_problem(*name_, play));
}

std::unique_ptr<problems::Problem> ProblemArgument::load() const {
  if (rules_ && name_)
    throw text::InputError("give either " + text::quote(*name_) + " or -e, not both");
  std::vector<std::string> none;
  return load(none);
}

std::vector<std::string> ProblemArgument::words() const {
  if (rules_) return {"-e", *rules_};
  return {as_positional(name_.value_or(""))};
}

std::string as_positional(const std::string& path) {
  return path.starts_with('-') ? "./" + path : path;
}

void SeedArgument::declare(Usage& usage) {
  usage.add({{"--seed", &text_, "Chooses the random tests (default: 1)", "N"}});
}

std::uint64_t SeedArgument::parse() const {
  if (!text_) return 1;
  const std::vector<Int128> values = rules::parse_integers(*text_, "--seed");
  if (values.size() == 1 && values[0] >= INT64_MIN && values[0] <= UINT64_MAX)
    return static_cast<std::uint64_t>(values[0]);
  throw text::InputError("found " + text::quote(*text_) +
                         ", expected an integer of 64 bits for --seed");
}

void keep_only_test(judge::Suite& suite, std::size_t number) {
  if (number > suite.tests.size()) {
    throw text::InputError(fmt::format("found --test {}, but there are only {}", number,
                                       text::counted(suite.tests.size(), "test")));
  }
  suite.tests = {std::move(suite.tests[number - 1])};
}

void LimitArguments::declare(Usage& usage) {
  usage.add({{"--max-time", &time_,
              "The most seconds for one search (default: 60; for analyze, 27)", "SECONDS"},
             {"--max-memory", &memory_,
              "The most memory for searching, such as 512MB (default: half the machine's)", "SIZE"},
             {"--no-compile", &never_compiles_, "Never start a compiler to search faster"}});
}

problems::SolverOptions LimitArguments::parse(text::Output& output) const {
  rules::Limits limits;
  if (time_) limits.seconds = parse_seconds(*time_, "--max-time");
  if (memory_) limits.bytes = parse_bytes(*memory_, "--max-memory");
  return {.limits = limits,
          .progress = progress_reporter(output),
          .warn = tell_user,
          .compiles = !never_compiles_};
}

void ClaimArguments::declare(Usage& usage) {
  for (std::size_t index = 0; index < kClaimFlags.size(); ++index) {
    const ClaimFlag& flag = kClaimFlags[index];
    usage.add({{flag.name, &texts_[index], flag.help,
                flag.subject == patterns::Subject::losing ? "CONDITION" : "EXPRESSION"}});
  }
}

std::optional<patterns::Claim> ClaimArguments::parse() const {
  const std::vector<std::string> given = words();
  if (given.empty()) return std::nullopt;
  if (given.size() > 2)
    throw text::InputError(fmt::format("give {} or {}, not both", given[0], given[2]));
  return patterns::Claim{std::ranges::find(kClaimFlags, given[0], &ClaimFlag::name)->subject,
                         given[1]};
}

std::vector<std::string> ClaimArguments::words() const {
  std::vector<std::string> given;
  for (std::size_t index = 0; index < kClaimFlags.size(); ++index) {
    if (texts_[index]) given.insert(given.end(), {kClaimFlags[index].name, *texts_[index]});
  }
  return given;
}

int parse_port(const std::string& text) {
  const std::vector<Int128> values = rules::parse_integers(text, "--port");
  if (values.size() == 1 && values[0] >= 0 && values[0] <= UINT16_MAX)
    return static_cast<int>(values[0]);
  throw text::InputError("found " + text::quote(text) + ", expected 0..65535 for --port");
}

std::size_t parse_count(const std::string& text, const std::string& option) {
  const std::vector<Int128> values = rules::parse_integers(text, option);
  if (values.size() == 1 && values[0] >= 1)
    return static_cast<std::size_t>(nearest_int64(values[0]));
  throw text::InputError(
      fmt::format("found {}, expected a count of at least 1 for {}", text::quote(text), option));
}

}  // namespace referee::cli
