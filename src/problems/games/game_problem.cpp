#include "problems/games/game_problem.hpp"

#include <filesystem>
#include <utility>

#include "format/game_format.hpp"
#include "problems/games/finding_cache.hpp"
#include "problems/games/game_solver.hpp"
#include "problems/games/heading.hpp"
#include "problems/games/trial.hpp"
#include "rules/parser.hpp"

namespace referee::problems {
namespace {

ProblemInfo info_of(const rules::Game& game, const CataloguePlace& place) {
  auto [comment, title, judges] = heading_of(game.source.text);
  const std::string name =
      place.name.empty() ? std::filesystem::path(game.source.name).stem().string() : place.name;
  ProblemInfo info{
      .name = name,
      .title = !title.empty()            ? title
               : name == kTypedRulesName ? kUntitled
                                         : name,
      .judges = std::move(judges),
      .limits = {game.seconds, game.megabytes, game.states_seconds, game.states_megabytes},
      .statement = {std::move(comment)},
      .has_own_format = place.has_own_format,
      .twins = place.twins,
      .ignores_case = game.ignores_case};
  for (const rules::SampleTest& sample : game.samples)
    info.examples.push_back({sample.input, sample.output});
  return info;
}

class GameProblem : public Problem {
 public:
  GameProblem(std::shared_ptr<const rules::Game> game, const CataloguePlace& place)
      : Problem(info_of(*game, place), format::input_format_of(game)), game_(std::move(game)) {}

  std::unique_ptr<Solver> make_solver(const SolverOptions& options) const override {
    return game_solver(game_, options);
  }

  std::shared_ptr<const rules::Game> rules() const override { return game_; }

  codegen::Solution solution(const SolverOptions& options) const override {
    rules::Budget budget(options.limits, options.progress);
    // Rules of one line describe the game better than their file's name does.
    const std::string& rules = game_->source.text;
    const bool is_one_line = rules.find('\n') >= rules.size() - 1;
    const std::string& name = is_one_line ? rules : info().title;
    const std::string& title = info().statement.story.empty() ? name : info().statement.story;
    const auto analyse = [&](patterns::Thoroughness thoroughness, double seconds) {
      return remembered_patterns(*game_, budget, {.seconds = seconds, .thoroughness = thoroughness},
                                 options.claim.get());
    };
    return codegen::solution_for(*game_, {title, info().has_own_format}, budget,
                                 options.compiles ? trial_for(*this, budget) : nullptr, analyse);
  }

 private:
  std::shared_ptr<const rules::Game> game_;
};

}  // namespace

std::unique_ptr<Problem> game_problem(text::Source rules, const CataloguePlace& place,
                                      rules::Play play) {
  return std::make_unique<GameProblem>(
      std::make_shared<const rules::Game>(rules::parse_game(std::move(rules), play)), place);
}

std::unique_ptr<Problem> typed_problem(std::string rules, rules::Play play) {
  return game_problem(text::string_source(kTypedRulesName, std::move(rules)), {}, play);
}

}  // namespace referee::problems
