#include "judge/export/game_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>
#include "judge/export/move_text.hpp"

namespace referee::judge::exporting {
namespace {

using rules::Expr;
using rules::Op;
using rules::Type;

std::string kind_of(Type type, bool is_plural = false) {
  const auto noun = [&](std::string_view article, std::string_view name) {
    return is_plural ? fmt::format("{}s", name) : fmt::format("{} {}", article, name);
  };
  if (type == Type::text) return noun("a", "string");
  if (type.is_list()) return noun("a", "list") + " of " + kind_of(type.item(), true);
  if (type == Type::character) return noun("a", "character");
  return type == Type::condition ? noun("a", "truth value") : noun("an", "integer");
}

/// The names of the state variables that pass the test.
template <class Test>
std::vector<std::string> state_names(Formulas& formulas, const Test& test) {
  std::vector<std::string> names;
  for (const std::size_t slot : formulas.game().state) {
    if (test(formulas.game().variables[slot])) names.push_back(formulas.of_slot(slot));
  }
  return names;
}

/// What one part consists of.
std::string state_text(Formulas& formulas) {
  const rules::Game& game = formulas.game();
  std::vector<std::string> kinds;
  std::vector<Expr> variables;
  for (const std::size_t slot : game.state) {
    kinds.push_back(kind_of(game.variables[slot].type) + " " + formulas.of_slot(slot));
    variables.push_back(game.variable_at(slot));
  }
  if (kinds.size() == 1) return kinds.front();
  const std::string tuple = formulas.of_tuple(variables);
  const auto is_integer = [](const Expr& variable) { return variable->type == Type::integer; };
  return std::ranges::all_of(variables, is_integer)
             ? fmt::format("a {} of integers {}", kinds.size() == 2 ? "pair" : "tuple", tuple)
             : fmt::format("{}, written {}", listed_with_and(kinds), tuple);
}

std::string opening_text(Formulas& formulas) {
  const rules::Game& game = formulas.game();
  if (!game.start) return "The output section says from which positions the game is played.";
  if (game.has_sums() || game.start->op != Op::part)
    return fmt::format("The game starts with {}.", formulas.of(game.start));
  std::vector<std::string> given;
  std::vector<std::string> facts;
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    if (formulas.starts_as_read(index)) {
      given.push_back(formulas.of_slot(game.state[index]));
    } else {
      facts.push_back(formulas.equation(game.state[index], game.start->operands[index]));
    }
  }
  if (!given.empty()) {
    facts.insert(facts.begin(), fmt::format("{} {} as given in the input", listed_with_and(given),
                                            given.size() == 1 ? "is" : "are"));
  }
  return fmt::format("At the start, {}.", listed_with_and(facts));
}

std::string setting_text(Formulas& formulas) {
  const rules::Game& game = formulas.game();
  const bool second_may_begin = std::ranges::any_of(
      game.questions(), [](const Expr& question) { return question->value != 0; });
  const std::string board =
      formulas.has_piles() ? fmt::format("some piles. Below, {} is the size of a pile",
                                         formulas.of_slot(game.state.front()))
                           : (game.has_sums() ? "some separate parts, each of which is " : "") +
                                 state_text(formulas);
  std::string words = fmt::format(
      "Two players play a game on {}. {} The players take turns, and the first player begins{}.",
      board, opening_text(formulas),
      second_may_begin ? " unless the output section says otherwise" : "");
  const auto sorted =
      state_names(formulas, [](const rules::Variable& each) { return each.is_sorted; });
  if (!sorted.empty()) {
    const bool sorts_lists = std::ranges::any_of(game.state, [&](std::size_t slot) {
      return game.variables[slot].is_sorted && game.variables[slot].type.depth > 1;
    });
    if (sorts_lists) formulas.explain(rules::kDictionaryOrder);
    words += fmt::format(" The items of {} are always kept in ascending order.",
                         listed_with_and(sorted));
  }
  return formulas.markup().paragraph(words);
}

std::string verdict_text(const rules::Game& game, const rules::Ending& ending) {
  if (game.objective) return "play ends";
  if (ending.winner) return fmt::format("the {} player wins", name_of(*ending.winner));
  if (ending.outcome == rules::Outcome::draw) return "the game is a draw";
  return ending.outcome == rules::Outcome::win ? "the player to move wins"
                                               : "the player to move loses";
}

std::string endings_text(Formulas& formulas) {
  const rules::Game& game = formulas.game();
  if (game.endings.empty()) return "";
  std::vector<std::string> endings;
  endings.reserve(game.endings.size());
  for (const rules::Ending& ending : game.endings) {
    endings.push_back(fmt::format("If{} {}, {}.",
                                  game.has_sums() ? ", in any " + formulas.part_noun() + "," : "",
                                  formulas.of(ending.condition), verdict_text(game, ending)));
  }
  return formulas.markup().paragraph(fmt::format(
             "The game ends at once, even before the first move, {}:",
             endings.size() == 1 ? "in this case" : "by the first of these rules that applies")) +
         formulas.markup().list(endings);
}

std::string objective_text(Formulas& formulas, const rules::Objective& objective) {
  const rules::Game& game = formulas.game();
  const auto is_score = [&](std::size_t slot) {
    return game.variables[slot].role == rules::Role::score;
  };
  const bool maximizes = objective.maximizes;
  std::string words = fmt::format("The game {}ends when the player to move cannot move. ",
                                  game.endings.empty() ? "" : "also ");
  if (uses(objective.written, is_score))
    words += "A player's score is the total of what they scored in their own moves. ";
  const bool is_lead = objective.is_difference_of_scores() && objective.weights[0]->value == 1;
  words += fmt::format(
      "The value of the game is {}{}. The first player wants to {} it, and the second to {} it. ",
      is_lead ? "the first player's score minus the second player's"
              : formulas.of(objective.written),
      game.uses_position(objective.written) ? ", taken in the last position" : "",
      maximizes ? "maximize" : "minimize", maximizes ? "minimize" : "maximize");
  const bool names_winner =
      prints_words(game) || std::ranges::any_of(game.questions(), [](const Expr& question) {
        return question->op != Op::value;
      });
  if (!names_winner) return words;
  return words + fmt::format(
                     "The first player wins if it is {}, the second wins if it is {}, and the game "
                     "is a draw if it is 0. ",
                     maximizes ? "positive" : "negative", maximizes ? "negative" : "positive");
}

std::string last_move_text(const rules::Game& game, Draws draws) {
  return fmt::format("{} player who cannot move {}. {}",
                     game.endings.empty() ? "A" : "Otherwise, a", game.misere ? "wins" : "loses",
                     draws == Draws::impossible
                         ? ""
                         : "A game that never ends is a draw, and a draw is better than a loss. ");
}

}  // namespace

std::string rules_text(Formulas& formulas, Draws draws) {
  const rules::Game& game = formulas.game();
  std::string blocks = setting_text(formulas);
  blocks += moves_text(formulas);
  blocks += endings_text(formulas);
  const std::string goal =
      game.objective ? objective_text(formulas, *game.objective) : last_move_text(game, draws);
  return blocks + formulas.markup().paragraph(goal + "Both players play optimally.");
}

bool prints_words(const rules::Game& game) {
  if (game.outputs.empty()) return game.prints_only_word();
  return std::ranges::count(game.questions(), Op::answer, &rules::Expression::op) > 0;
}

}  // namespace referee::judge::exporting
