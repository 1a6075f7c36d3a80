#include "problems/explanations/line_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "problems/explanations/move_panels.hpp"
#include "problems/games/options.hpp"
#include "problems/games/position_text.hpp"
#include "rules/printer.hpp"
#include "search/score_values.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using End = LineOfPlay::End;
using rules::Outcome;

std::string words_of(const rules::Ending& ending, const rules::Game& game) {
  if (game.objective) return "end";
  if (ending.winner) return fmt::format("{} wins", name_of(*ending.winner));
  return ending.outcome == Outcome::loss ? "lose" : name_of(ending.outcome);
}

std::string end_text(const LineOfPlay& line, const rules::Game& game) {
  const std::string mover = name_of(line.positions.back().mover);
  const std::string when = line.moves.empty() ? "At the start" : "Where the line below ends,";
  switch (line.end) {
    case End::no_move:
      return fmt::format("{} the {} player has no move, and so {}.", when, mover,
                         game.objective ? "play ends"
                         : game.misere  ? "wins"
                                        : "loses");
    case End::ending:
      return fmt::format("{} the rule '{} if {}' ends the game, with the {} player to move.", when,
                         words_of(*line.ending, game),
                         quotation(to_text(line.ending->condition, game)), mover);
    case End::repetition:
      return when + " a position has come again, and play can go round for ever.";
    case End::too_long:
      return fmt::format("The line below is cut short after {} moves.", line.moves.size());
    case End::too_costly:
      return line.moves.empty()
                 ? "A line of play is out of reach: finding a best move takes too much search."
                 : when + " finding the next best move takes too much search.";
    case End::fault:
      return when + " the search for a move meets a fault in the rules, which the answer avoided.";
  }
  return "";
}

figures::Chain chain_of(const LineOfPlay& line, Outcome outcome, bool shows_whole,
                        search::Engine& engine) {
  figures::Chain chain{.goes_on = line.end != End::no_move && line.end != End::ending};
  std::array<Int128, 2> scores{};
  for (std::size_t played = 0; played < line.positions.size(); ++played) {
    figures::Chain::Step step{
        "start", mentioned(engine, without_empty_parts(engine, line.positions[played]).parts)};
    if (played > 0) {
      const search::Position& before = line.positions[played - 1];
      const search::Move& move = line.moves[played - 1];
      Int128& score = scores[static_cast<std::size_t>(before.mover)];
      score = search::sum_of_values(score, move.score);
      if (!move.again) outcome = reversed(outcome);
      step.how = fmt::format("{}. {}{}", played, name_of(before.mover),
                             move.score != 0 ? fmt::format(" {:+}", move.score) : "");
      if (!shows_whole)
        step.state = fmt::format("{} -> {}", shown(engine, before.parts.part(move.part)),
                                 shown(engine, move.result));
    }
    if (!engine.game().objective) {
      step.note = name_of(outcome);
      step.tone = outcome_inks()[static_cast<std::size_t>(outcome)].tone;
    } else if (engine.game().has_scores()) {
      step.note = fmt::format("{} : {}", scores[0], scores[1]);
    }
    chain.steps.push_back(std::move(step));
  }
  return chain;
}

figures::Panel line_panel(const LineOfPlay& line, Outcome outcome, search::Engine& engine) {
  const bool shows_whole = std::ranges::all_of(
      line.positions, [&](const auto& each) { return is_short(engine, each.parts); });
  const std::string beside = !engine.game().objective ? "the outcome for whoever moves next"
                             : engine.game().has_scores()
                                 ? "the first player's score and the second's"
                                 : "";
  std::string caption =
      shows_whole ? "A line of perfect play" : "Perfect play: the part that changes";
  if (!beside.empty()) caption += (shows_whole ? ", with " : ", and ") + beside;
  return {caption, chain_of(line, outcome, shows_whole, engine)};
}

/// The positions side by side, a row of the board to a line. Nothing unless they are small boards.
std::optional<figures::Panel> boards_panel(const LineOfPlay& line, search::Engine& engine) {
  constexpr std::size_t kMostRows = 24;
  constexpr std::size_t kWidest = 76;
  figures::Table table{.rows = {{}}};
  std::size_t width = 0;
  for (const search::Position& position : line.positions) {
    std::vector<std::string> column = board_lines(engine, position.parts);
    if (column.empty() || column.size() > kMostRows) break;
    const std::size_t played = table.rows.front().size();
    column.insert(column.begin(), played == 0 ? "start" : fmt::format("move {}", played));
    const std::size_t own = std::ranges::max(column, {}, &std::string::size).size();
    width += own + 2;
    if (width > kWidest) break;
    table.rows.resize(std::max(table.rows.size(), column.size()), std::vector<std::string>(played));
    column.resize(table.rows.size());
    for (std::size_t row = 0; row < column.size(); ++row)
      table.rows[row].push_back(fmt::format("{:<{}}", column[row], own));
  }
  if (table.rows.size() == 1) return std::nullopt;
  return figures::Panel{"The board", table};
}

}  // namespace

void add_line_of_play(const LineOfPlay& line, Outcome outcome, search::Engine& engine,
                      figures::Figure& figure) {
  std::string play;
  if (line.length > 0)
    play = fmt::format("With the winner hurrying and the loser delaying, play lasts {}. ",
                       text::counted(*line.length, "move"));
  figure.words.push_back(play + end_text(line, engine.game()));
  if (const auto boards = boards_panel(line, engine)) figure.panels.push_back(*boards);
  if (!line.moves.empty()) figure.panels.push_back(line_panel(line, outcome, engine));
}

}  // namespace referee::problems
