#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.hpp"
#include "judge/suite.hpp"
#include "problems/games/claims.hpp"
#include "problems/problem.hpp"
#include "rules/parser.hpp"

// Arguments that several commands share. Each throws InputError on a bad value.
namespace referee::cli {

/// A name, the path of a rules file, or `-e RULES`.
class ProblemArgument {
 public:
  void declare(Usage& usage, const std::string& name);

  /// Under `-e`, the word in the problem's place is put in front of the later positionals.
  [[nodiscard]] std::unique_ptr<problems::Problem> load(
      std::vector<std::string>& later, rules::Play play = rules::Play::required) const;
  [[nodiscard]] std::unique_ptr<problems::Problem> load() const;

  /// The arguments that name the problem again.
  [[nodiscard]] std::vector<std::string> words() const;

 private:
  std::optional<std::string> name_;
  std::optional<std::string> rules_;
};

/// The path in a form that no parser takes for an option.
[[nodiscard]] std::string as_positional(const std::string& path);

/// `--seed`.
class SeedArgument {
 public:
  void declare(Usage& usage);
  [[nodiscard]] std::uint64_t parse() const;

 private:
  std::optional<std::string> text_;
};

/// For `--test`, which counts from 1.
void keep_only_test(judge::Suite& suite, std::size_t number);

/// `--max-time`, `--max-memory` and `--no-compile`.
class LimitArguments {
 public:
  void declare(Usage& usage);
  /// Progress goes to the terminal, after what the output holds; warnings go to standard error.
  [[nodiscard]] problems::SolverOptions parse(text::Output& output) const;
  [[nodiscard]] bool has_time() const { return time_.has_value(); }

 private:
  std::optional<std::string> time_;
  std::optional<std::string> memory_;
  bool never_compiles_ = false;
};

/// `--claim`, `--claim-grundy` and `--claim-value`.
class ClaimArguments {
 public:
  void declare(Usage& usage);
  [[nodiscard]] std::optional<patterns::Claim> parse() const;
  /// The arguments that give the claim again.
  [[nodiscard]] std::vector<std::string> words() const;

 private:
  std::array<std::optional<std::string>, 3> texts_;
};

/// "10", "500ms" or "2min".
[[nodiscard]] double parse_seconds(const std::string& text, const std::string& option);
/// "512MB" or "2G"; a bare number is of megabytes.
[[nodiscard]] std::uint64_t parse_bytes(const std::string& text, const std::string& option);

/// For `--port`; 0 stands for any that is free.
[[nodiscard]] int parse_port(const std::string& text);

/// A count of at least 1.
[[nodiscard]] std::size_t parse_count(const std::string& text, const std::string& option);

}  // namespace referee::cli
