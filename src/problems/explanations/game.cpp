#include "problems/explanations/game.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "problems/explanations/grundy.hpp"
#include "problems/explanations/line_panels.hpp"
#include "problems/explanations/move_panels.hpp"
#include "problems/explanations/reason.hpp"
#include "problems/games/position_text.hpp"
#include "search/report.hpp"
#include "text/display.hpp"

namespace referee::problems {

figures::Figure explain_position(Workbench& bench, const search::Position& position,
                                 const Workbench::Standing& standing, std::uint64_t steps) {
  search::Engine& engine = bench.engine();
  figures::Figure figure{.words = {reason_text(bench, position, standing)}};
  MoveChooser by_rule;
  if (standing.by_formula || engine.report().period) {
    by_rule = [&](const search::Position& reached) {
      return standing.by_formula ? bench.move_by_formula(reached, standing.by_formula->trust())
                                 : bench.move_by_period(reached);
    };
  }
  if (standing.by_formula && !standing.by_formula->is_proved) {
    const bool wants_move = standing.outcome != rules::Outcome::loss || bench.game().objective;
    if (const auto move = wants_move ? by_rule(position) : std::nullopt) {
      figure.words.push_back(fmt::format("By that formula, a best move is {} -> {}.",
                                         quotation(shown(engine, position.parts.part(move->part))),
                                         quotation(shown(engine, move->result))));
    }
    figure.words.emplace_back("No line of play is given, as none is known to be perfect.");
    return figure;
  }
  add_grundy_values(bench, position, standing, steps, figure);
  // A game that is small enough to show whole takes few steps.
  const std::uint64_t few_steps = steps / 10;
  if (auto options = options_panel(bench, position, few_steps)) figure.panels.push_back(*options);
  if (auto graph = graph_panel(bench, position, few_steps)) figure.panels.push_back(*graph);
  add_line_of_play(follow_play(position, engine, bench.budget(), steps, by_rule), standing.outcome,
                   engine, figure);
  return figure;
}

figures::Figure explain_turn(Workbench& bench, const Turn& turn) {
  constexpr std::uint64_t kSteps = 20'000'000;
  figures::Figure figure =
      explain_position(bench, turn.position(), bench.solve(turn.position()), kSteps);
  if (turn.scored_value() != 0) {
    figure.words.front() += fmt::format(
        " That leaves out what has been scored so far, which adds {}.", turn.scored_value());
  }
  return figure;
}

figures::Figure explain_by_formulas(const patterns::Findings& findings, patterns::Trust trust) {
  figures::Figure figure{
      .words = {trust == patterns::Trust::proved
                    ? "The output rests on what is proved:"
                    : "This is a guess. The output rests on what is only checked on other cases:"}};
  for (const patterns::Finding& each : findings) {
    if (each.is_usable() && (each.proof || trust == patterns::Trust::checked))
      figure.words.push_back(formula_text(each) + ".");
  }
  return figure;
}

figures::Figure explain_questions(Workbench& bench, std::uint64_t steps) {
  search::Engine& engine = bench.engine();
  rules::Budget& budget = bench.budget();
  constexpr std::size_t kMostShown = 12;
  figures::Table table{.rows = {{"position", "to move", "question", "answer"}}};
  std::optional<search::Position> first;
  std::uint64_t count = 0;
  search::Report report(engine, budget);
  report.on_question = [&](const rules::Expr& question, const search::Position& about,
                           const std::string& answer) {
    if (!first) first = about;
    if (++count <= kMostShown)
      table.rows.push_back({mentioned(engine, about.parts), name_of(about.mover),
                            std::string(question->builtin->name), answer});
  };
  budget.restart_clock();
  if (bench.formula() == nullptr) {
    std::ignore = report.lines(bench.asked());
  } else if (!bench.within(steps, [&] { return std::optional(report.lines(bench.asked())); })) {
    figures::Figure figure =
        explain_by_formulas(bench.formula()->findings(), patterns::Trust::proved);
    figure.words.emplace_back("Exact search gave the rest.");
    return figure;
  }
  if (!first) return {.words = {"For this case the output asks about no position."}};

  figures::Figure figure = explain_position(bench, *first, {engine.outcome(*first)}, steps);
  figure.words.insert(
      figure.words.begin(),
      fmt::format("The output rests on {}, each answered exactly. What follows is about the first.",
                  text::counted(count, "question")));
  figure.panels.insert(
      figure.panels.begin(),
      {count > kMostShown ? fmt::format("The first {} questions", kMostShown) : "The questions",
       table});
  return figure;
}

}  // namespace referee::problems
