#include "web/position.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "problems/explanations/game.hpp"
#include "problems/games/given_case.hpp"
#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"
#include "problems/games/typed_move.hpp"
#include "rules/parser.hpp"
#include "search/survey.hpp"
#include "text/display.hpp"

namespace referee::web {
namespace {

using problems::Json;
using problems::Turn;
using problems::Workbench;

constexpr std::size_t kMostMovesShown = 60;
constexpr std::uint64_t kStepsForMoves = 20'000'000;
constexpr std::uint64_t kStepsForPerfectMove = 300'000'000;

/// The workbench takes the case, which is left in `inputs`.
search::Position start_of(const problems::Problem& problem, const Json& asked, Workbench& bench,
                          format::Case& inputs) {
  problems::require_opening(bench.game());
  if (!asked.contains("cell")) {
    inputs = problems::read_one_case(problem.format(), format::Framing::one,
                                     text::string_source("<case>", asked.at("case")));
    bench.take_case(inputs);
    return bench.engine().opening();
  }
  std::optional<search::Position> position;
  if (bench.game().is_plain()) {
    search::Survey survey(bench.engine(), bench.budget(), settings_in(asked));
    const std::vector<Int128> cell =
        rules::parse_integers(asked.at("cell").get<std::string>(), "cell");
    if (std::ranges::equal(cell, survey.axes(), std::greater_equal(), {},
                           &search::Survey::Axis::first))
      position = survey.position_at(cell);
    inputs = survey.inputs();
    bench.take_case(inputs);
  }
  if (!position) throw text::InputError("the table has no such cell");
  return *position;
}

Json move_json(Workbench& bench, const Turn& turn, const problems::Option& option,
               const std::string& typed) {
  Json move{{"typed", typed},
            {"text", problems::move_text(bench.engine(), turn.position(), option.move)},
            {"again", option.move.again}};
  if (!option.worth) return move;
  move["outcome"] = name_of(option.worth->outcome);
  if (option.worth->value) move["value"] = fmt::to_string(*option.worth->value);
  return move;
}

/// The first moves, and a perfect one even if it is not among them.
Json moves_json(Workbench& bench, const Turn& turn) {
  const auto [listed, has_more] =
      options_of(bench, turn.position(), kMostMovesShown, kStepsForMoves);
  Json moves = Json::array();
  for (const problems::Option& option : listed)
    moves.push_back(move_json(bench, turn, option, fmt::format("#{}", moves.size() + 1)));
  Json answer{{"has_more", has_more}};
  if (const auto perfect =
          bench.within(kStepsForPerfectMove, [&] { return turn.perfect_move(); })) {
    const auto found = std::ranges::find(listed, *perfect, &problems::Option::move);
    answer["perfect"] = found - listed.begin();
    if (found == listed.end()) {
      moves.push_back(move_json(bench, turn,
                                option_for(bench, turn.position(), *perfect, kStepsForMoves),
                                problems::move_text(bench.engine(), turn.position(), *perfect)));
    }
  }
  answer["moves"] = moves;
  return answer;
}

}  // namespace

search::Settings settings_in(const Json& asked) {
  return search::parse_settings(asked.value("settings", std::vector<std::string>()));
}

Json position_json(const problems::Problem& problem, const Json& asked,
                   const problems::SolverOptions& options) {
  Workbench bench(problem.game(), options);
  format::Case inputs;
  Turn turn(bench, start_of(problem, asked, bench, inputs));
  for (const std::string& line : asked.value("moves", std::vector<std::string>())) {
    const bool has_ended = problems::is_over(bench.engine(), turn.position());
    const auto move = has_ended ? std::nullopt : read_move(bench, turn.position(), line).move;
    if (!move) throw text::InputError(text::quote(line) + " is not a legal move");
    turn = turn.after(*move);
  }

  const search::Position& position = turn.position();
  figures::Figure why = explain_turn(bench, turn);
  Json answer = moves_json(bench, turn);
  answer["position"] = problems::mentioned(bench.engine(), position.parts);
  answer["board"] = problems::board_lines(bench.engine(), position.parts);
  answer["mover"] = name_of(position.mover);
  answer["outcome"] = name_of(turn.outcome_for(position.mover));
  if (bench.game().objective) answer["value"] = fmt::to_string(turn.final_value());
  if (bench.game().has_scores()) {
    answer["scores"] = {fmt::to_string(turn.score_of(rules::Player::first)),
                        fmt::to_string(turn.score_of(rules::Player::second))};
  }
  answer["why"] = std::exchange(why.words, {});
  if (!why.panels.empty()) answer["svg"] = to_svg(why);
  return answer;
}

}  // namespace referee::web
