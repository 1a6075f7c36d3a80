#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "cli/arguments.hpp"
#include "cli/commands/commands.hpp"
#include "cli/terminal.hpp"
#include "format/game_format.hpp"
#include "problems/games/given_case.hpp"
#include "problems/games/match.hpp"
#include "text/scanner.hpp"

namespace referee::cli {
namespace {

/// Standard input, a line at a time.
class Lines {
 public:
  explicit Lines(text::Output& output) : output_(output), scanner_(text::standard_input()) {}

  std::optional<std::string> ask(std::string_view prompt) {
    constexpr std::size_t kLongestLine = 1 << 22;
    output_.write(prompt);
    output_.flush();
    if (scanner_.peek() == text::Scanner::kEnd) return std::nullopt;
    std::string line;
    for (; scanner_.peek() != text::Scanner::kEnd && scanner_.peek() != '\n'; scanner_.advance()) {
      if (line.size() == kLongestLine)
        throw text::LimitError("a line is longer than the limit of 4 MB");
      line += static_cast<char>(scanner_.peek());
    }
    scanner_.skip_line();
    return line;
  }

 private:
  text::Output& output_;
  text::Scanner scanner_;
};

class PlayCommand : public Command {
 public:
  Usage usage() override {
    Usage usage{"play",
                "Play a game against perfect play",
                {"referee play wythoff 10 14", "referee play nim [3,4,5] --second",
                 "referee play cf/1373B 010011"}};
    game_.declare(usage, "GAME");
    usage.add({{"CASE", &values_, "The values of the case to play; asked for if left out"},
               {"--set", &settings_, "Give the case's values by name instead", "NAME=VALUE"},
               {"--second", &second_, "Let referee open"},
               {"--unproved", &unproved_,
                "Where search is slow, also use a formula that is only checked"}});
    claim_.declare(usage);
    limits_.declare(usage);
    return usage;
  }

  ExitCode run(text::Output& output) override {
    const auto problem = game_.load(values_);
    const auto game = problem->game();
    problems::require_opening(*game);
    problems::SolverOptions options = limits_.parse(output);
    if (unproved_) options.formulas = problems::SolverOptions::Formulas::checked;
    problems::Workbench bench(game, with_claim(options, *problem, claim_.parse()));
    Lines lines(output);
    const format::Case opening = choose_case(*problem, *game, bench.budget(), lines);
    bench.take_case(opening);
    problems::Match match(
        bench, [&](std::string_view line) { output.write_line(line); },
        second_ ? rules::Player::second : rules::Player::first);
    for (bool going = match.begin(); going;) {
      const std::optional<std::string> line = lines.ask("> ");
      if (!line) output.write("\n");
      going = line && match.obey(*line);
    }
    return kDone;
  }

 private:
  format::Case choose_case(const problems::Problem& problem, const rules::Game& game,
                           rules::Budget& budget, Lines& lines) const {
    if (!settings_.empty()) {
      if (!values_.empty()) throw text::InputError("give the case's values or --set, not both");
      const search::Settings settings = search::parse_settings(settings_);
      search::check_settings(game, settings);
      rules::Evaluator evaluator(game, budget);
      format::Case sample;
      search::fill_sample_case(evaluator, settings, sample);
      return sample;
    }
    // A problem may take numbers that its rules cannot hold, so the rules' own format reads them.
    const format::InputFormat format = format::input_format_of(problem.rules());
    if (!values_.empty() || format.fields.empty()) {
      return problems::read_one_case(
          format, format::Framing::one,
          text::string_source("<case>", fmt::format("{}", fmt::join(values_, " "))));
    }
    const std::string described = describe(format);
    std::string prompt =
        fmt::format("Type a case ({}).\n> ", described.substr(0, described.rfind("; cases")));
    std::string pending;
    // The reader is given one line at a time, so that it takes none of the moves.
    return problems::read_one_case(
        format, format::Framing::until_eof,
        {"<stdin>", [&](std::span<char> buffer) {
           if (pending.empty()) {
             if (const auto line = lines.ask(std::exchange(prompt, "> "))) pending = *line + '\n';
           }
           const std::size_t count = pending.copy(buffer.data(), buffer.size());
           pending.erase(0, count);
           return count;
         }});
  }

  ProblemArgument game_;
  ClaimArguments claim_;
  LimitArguments limits_;
  std::vector<std::string> values_;
  std::vector<std::string> settings_;
  bool second_ = false;
  bool unproved_ = false;
};

}  // namespace

std::unique_ptr<Command> play_command() {
  return std::make_unique<PlayCommand>();
}

}  // namespace referee::cli
