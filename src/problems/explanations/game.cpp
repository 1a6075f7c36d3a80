#include "problems/explanations/game.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "figures/lettering.hpp"
#include "problems/explanations/grundy.hpp"
#include "problems/explanations/line_of_play.hpp"
#include "problems/games/position_text.hpp"
#include "rules/printer.hpp"
#include "search/report.hpp"
#include "search/score_values.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using rules::Outcome;

constexpr std::size_t kLongestPosition = 40;
constexpr double kLongestQuotation = 300;

std::string quotation(const std::string& words) {
  return figures::shortened(words, kLongestQuotation, figures::kColumns);
}

const char* verb_for(Outcome outcome) {
  return std::array{"loses", "wins", "draws"}[static_cast<std::size_t>(outcome)];
}

bool is_short(const search::Position& position, search::Engine& engine) {
  return position.parts.is_one_part() || shown(engine, position.parts).size() <= kLongestPosition;
}

std::string opening_text(const search::Position& opening, search::Engine& engine) {
  if (is_short(opening, engine)) return quotation(shown(engine, opening.parts));
  mpz_class parts = 0;
  for (const Int128 count : opening.parts.counts) parts += format::to_big(count);
  return fmt::format("a sum of {} parts", parts.get_str());
}

std::string formula_text(const patterns::Finding& finding) {
  return lead_in(finding) + " " + quotation(to_text(finding.formula, *finding.game));
}

std::string verdict_text(const SolvedGame& solved, search::Engine& engine) {
  const rules::Game& game = engine.game();
  const std::string opening = opening_text(solved.opening, engine);
  std::string verdict = solved.outcome == Outcome::draw
                            ? fmt::format("From {} neither player can force a win", opening)
                            : fmt::format("From {} the {} player {}", opening,
                                          name_of(solved.opening.mover), verb_for(solved.outcome));
  std::string aims;
  if (game.objective) {
    if (!solved.by_formula || solved.by_formula->value)
      verdict =
          fmt::format("From {} the value is {}", opening,
                      solved.by_formula ? *solved.by_formula->value : engine.value(solved.opening));
    aims = fmt::format(" The first player {} {}, and the second wants the opposite.",
                       game.objective->maximizes ? "maximizes" : "minimizes",
                       quotation(to_text(game.objective->written, game)));
  }
  if (!solved.by_formula) return verdict + ", by exact search." + aims;
  const std::string formula = formula_text(*solved.by_formula->finding);
  if (!solved.is_guess())
    return fmt::format("{}, by a proved formula: {}.{}", verdict, formula, aims);
  return fmt::format(
      "This is a guess. {}, if a formula holds that is only checked on other cases: {}.{}", verdict,
      formula, aims);
}

std::string words_of(const rules::Ending& ending, const rules::Game& game) {
  if (game.objective) return "end";
  if (ending.winner) return fmt::format("{} wins", name_of(*ending.winner));
  return ending.outcome == Outcome::loss ? "lose" : name_of(ending.outcome);
}

std::string end_text(const LineOfPlay& line, const rules::Game& game) {
  using End = LineOfPlay::End;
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

bool has_scores(const rules::Game& game) {
  return std::ranges::any_of(game.moves,
                             [](const rules::MoveRule& move) { return move.score != nullptr; });
}

figures::Chain chain_of(const LineOfPlay& line, Outcome outcome, bool shows_whole,
                        search::Engine& engine) {
  using End = LineOfPlay::End;
  using figures::Tone;
  figures::Chain chain{.goes_on = line.end != End::no_move && line.end != End::ending};
  std::array<Int128, 2> scores{};
  for (std::size_t played = 0; played < line.positions.size(); ++played) {
    figures::Chain::Step step{"start", opening_text(line.positions[played], engine)};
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
      step.tone = outcome == Outcome::win    ? Tone::pale
                  : outcome == Outcome::loss ? Tone::blue
                                             : Tone::orange;
    } else if (has_scores(engine.game())) {
      step.note = fmt::format("{} : {}", scores[0], scores[1]);
    }
    chain.steps.push_back(std::move(step));
  }
  return chain;
}

figures::Panel line_panel(const LineOfPlay& line, Outcome outcome, search::Engine& engine) {
  const bool shows_whole =
      std::ranges::all_of(line.positions, [&](const auto& each) { return is_short(each, engine); });
  const std::string beside = !engine.game().objective ? "the outcome for whoever moves next"
                             : has_scores(engine.game())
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

figures::Figure explain_game(const SolvedGame& solved, search::Engine& engine,
                             rules::Budget& budget, std::uint64_t steps) {
  figures::Figure figure{.words = {verdict_text(solved, engine)}};
  if (solved.is_guess()) {
    const bool wants_move = solved.outcome != Outcome::loss || engine.game().objective;
    if (const auto move = wants_move ? solved.move_by_formula(solved.opening) : std::nullopt) {
      figure.words.push_back(
          fmt::format("By that formula, a best move is {} -> {}.",
                      quotation(shown(engine, solved.opening.parts.part(move->part))),
                      quotation(shown(engine, move->result))));
    }
    figure.words.emplace_back("No line of play is given, as none is known to be perfect.");
    return figure;
  }
  add_grundy_values(solved, engine, budget, steps, figure);
  const LineOfPlay line =
      follow_play(solved.opening, engine, budget, steps, solved.move_by_formula);
  std::string play;
  if (line.length > 0)
    play = fmt::format("With the winner hurrying and the loser delaying, play lasts {}. ",
                       text::counted(*line.length, "move"));
  figure.words.push_back(play + end_text(line, engine.game()));
  if (const auto boards = boards_panel(line, engine)) figure.panels.push_back(*boards);
  if (!line.moves.empty()) figure.panels.push_back(line_panel(line, solved.outcome, engine));
  return figure;
}

figures::Figure explain_by_formulas(const patterns::Findings& findings, patterns::Trust trust) {
  figures::Figure figure{
      .words = {trust == patterns::Trust::proved
                    ? "The output rests on what is proved:"
                    : "This is a guess. The output rests on what is only checked on other cases:"}};
  for (const patterns::Finding& each : findings) {
    if (each.is_usable()) figure.words.push_back(formula_text(each) + ".");
  }
  return figure;
}

figures::Figure explain_questions(const format::Case& asked, search::Engine& engine,
                                  rules::Budget& budget, std::uint64_t steps) {
  constexpr std::size_t kMostShown = 12;
  figures::Table table{.rows = {{"position", "to move", "question", "answer"}}};
  std::optional<search::Position> first;
  std::uint64_t count = 0;
  search::Report report(engine, budget);
  report.on_question = [&](const rules::Expr& question, const search::Position& about,
                           const std::string& answer) {
    if (!first) first = about;
    if (++count <= kMostShown)
      table.rows.push_back({opening_text(about, engine), name_of(about.mover),
                            std::string(question->builtin->name), answer});
  };
  budget.restart_clock();
  std::ignore = report.lines(asked);
  if (!first) return {.words = {"For this case the output asks about no position."}};

  figures::Figure figure =
      explain_game({asked, *first, engine.outcome(*first)}, engine, budget, steps);
  figure.words.insert(
      figure.words.begin(),
      fmt::format(
          "The output rests on {}, each answered by exact search. What follows is about the first.",
          text::counted(count, "question")));
  figure.panels.insert(
      figure.panels.begin(),
      {count > kMostShown ? fmt::format("The first {} questions", kMostShown) : "The questions",
       table});
  return figure;
}

}  // namespace referee::problems
