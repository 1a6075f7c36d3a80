#include "problems/games/game_problem.hpp"

#include <filesystem>
#include <utility>

#include "problems/games/game_solver.hpp"
#include "rules/input_format.hpp"
#include "rules/parser.hpp"

namespace referee::problems {
namespace {

std::string opening_comment(std::string_view text) {
  std::string comment;
  while (text.starts_with('#')) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line.remove_prefix(std::min(line.find_first_not_of("# "), line.size()));
    comment += (comment.empty() ? "" : " ") + std::string(line);
  }
  return comment;
}

ProblemInfo info_of(const rules::Game& game, bool has_own_format) {
  ProblemInfo info{.name = std::filesystem::path(game.source.name).stem(),
                   .limits = {game.seconds, game.megabytes},
                   .statement = {opening_comment(game.source.text)},
                   .has_own_format = has_own_format};
  const std::size_t colon = info.statement.story.find(": ");
  info.title = colon == std::string::npos ? info.name : info.statement.story.substr(0, colon);
  const std::size_t bracket = info.title.rfind(" (");
  if (bracket == std::string::npos || !info.title.ends_with(')')) return info;
  for (std::size_t start = bracket + 2, end = 0; start < info.title.size(); start = end + 2) {
    end = std::min(info.title.find(", ", start), info.title.size() - 1);
    info.judges.push_back(info.title.substr(start, end - start));
  }
  info.title.resize(bracket);
  return info;
}

class GameProblem : public Problem {
 public:
  GameProblem(std::shared_ptr<const rules::Game> game, bool has_own_format)
      : Problem(info_of(*game, has_own_format), rules::input_format_of(game)),
        game_(std::move(game)) {}

  std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return game_solver(*game_, options);
  }

  std::shared_ptr<const rules::Game> rules() const override { return game_; }

  codegen::Solution solution(const SolverOptions& options) const override {
    rules::Budget budget(options.limits, options.progress);
    // Rules of one line describe the game better than their file's name does.
    const std::string& rules = game_->source.text;
    const bool is_one_line = rules.find('\n') >= rules.size() - 1;
    const std::string& name = is_one_line ? rules : info().name;
    const std::string& title = info().statement.story.empty() ? name : info().statement.story;
    return codegen::solution_for(*game_, {title, info().has_own_format}, budget);
  }

 private:
  std::shared_ptr<const rules::Game> game_;
};

}  // namespace

std::unique_ptr<Problem> game_problem(text::Source rules, bool has_own_format) {
  return std::make_unique<GameProblem>(
      std::make_shared<const rules::Game>(rules::parse_game(std::move(rules))), has_own_format);
}

}  // namespace referee::problems
