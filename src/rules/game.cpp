#include "rules/game.hpp"

#include <algorithm>
#include <tuple>
#include "rules/evaluation/list.hpp"

namespace referee::rules {

const char* name_of(Outcome outcome) {
  constexpr std::array kNames{"loss", "win", "draw"};
  return kNames[static_cast<std::size_t>(outcome)];
}

bool can_be_sum(const Expr& position) {
  return contains(position, Op::side_by_side) || contains(position, Op::comprehension);
}

bool Objective::is_difference_of_scores() const {
  return is_number(at_end, 0) && weights[0]->op == Op::number && weights[1]->op == Op::number &&
         weights[0]->value != kInt128Min && -weights[0]->value == weights[1]->value;
}

Outcome Objective::outcome_of(Int128 value, Player mover) const {
  if (value == 0) return Outcome::draw;
  return ((value > 0) == maximizes) == (mover == Player::first) ? Outcome::win : Outcome::loss;
}

Expr Game::variable_at(std::size_t slot) const {
  return make({.op = Op::variable, .type = variables[slot].type, .slot = slot});
}

bool Game::is_fixed(const Expr& expression) const {
  return !expression->asks && std::ranges::all_of(expression->free_slots, [&](std::size_t slot) {
    return variables[slot].role == Role::input;
  });
}

bool Game::uses_position(const Expr& expression) const {
  return std::ranges::any_of(expression->free_slots,
                             [&](std::size_t slot) { return is_state(slot) || slot == turn_slot; });
}

bool Game::is_partizan() const {
  return turn_slot ||
         std::ranges::any_of(moves,
                             [](const MoveRule& move) { return move.only_for.has_value(); }) ||
         std::ranges::any_of(endings,
                             [](const Ending& ending) { return ending.winner.has_value(); });
}

bool Game::has_splits() const {
  return std::ranges::any_of(moves, can_be_sum, &MoveRule::position);
}

bool Game::has_sums() const {
  return (start && can_be_sum(start)) || has_splits() ||
         std::ranges::any_of(questions(), can_be_sum);
}

bool Game::reads(std::string_view name) const {
  return std::ranges::any_of(inputs, [&](const Input& each) { return name_of(each.slot) == name; });
}

Expr Game::whole_state() const {
  std::vector<Expr> values(state.size());
  std::ranges::transform(state, values.begin(),
                         [&](std::size_t slot) { return variable_at(slot); });
  return make(Op::part, std::move(values));
}

Value blank_value(Type type) {
  return type.is_list() ? empty_list(type) : Value(Int128{0});
}

Case Game::blank_case() const {
  Case blank;
  blank.values.reserve(inputs.size());
  for (const Input& input : inputs) blank.values.push_back(blank_value(variables[input.slot].type));
  return blank;
}

bool Game::has_ending(Outcome outcome) const {
  return std::ranges::count(endings, outcome, &Ending::outcome) > 0;
}

bool Game::has_list_in_state() const {
  return std::ranges::any_of(state,
                             [&](std::size_t slot) { return variables[slot].type.is_list(); });
}

bool Game::has_scores() const {
  return std::ranges::any_of(moves, [](const MoveRule& move) { return move.score != nullptr; });
}

bool Game::has_extra_turns() const {
  return std::ranges::any_of(moves, &MoveRule::again);
}

bool Game::has_plain_state() const {
  return std::ranges::all_of(state, [&](std::size_t slot) {
    return variables[slot].type == Type::integer && !variables[slot].is_signed;
  });
}

bool Game::has_plain_play() const {
  return has_plain_state() && !objective && !has_extra_turns() && !turn_slot &&
         std::ranges::none_of(endings,
                              [](const Ending& ending) { return ending.winner.has_value(); });
}

bool Game::asks_for_length() const {
  return std::ranges::count(questions(), Op::moves_left, &Expression::op) > 0;
}

bool Game::is_plain() const {
  return has_plain_play() && start && std::ranges::all_of(inputs, &Input::is_numbers);
}

std::vector<std::size_t> Game::constants() const {
  std::vector<Expr> used;
  for (const MoveRule& move : moves) {
    used.insert(used.end(), {move.position, move.score});
    for (const Clause& clause : move.clauses) used.push_back(clause.expression);
  }
  for (const Ending& ending : endings) used.push_back(ending.condition);
  if (objective) used.push_back(objective->written);
  std::vector<std::size_t> slots;
  for (const Input& input : inputs) {
    if (std::ranges::any_of(used,
                            [&](const Expr& each) { return each && depends_on(each, input.slot); }))
      slots.push_back(input.slot);
  }
  return slots;
}

std::vector<Expr> Game::questions() const {
  std::vector<Expr> found;
  const auto look_in = [&](const Expr& expression) {
    std::ignore = expression->asks && any_node(expression, [&](const Expr& node) {
                    if (is_question(node->op)) found.push_back(node);
                    return false;
                  });
  };
  for (const auto& [items, clauses] : outputs) {
    std::ranges::for_each(clauses, look_in, &Clause::expression);
    std::ranges::for_each(items, look_in);
  }
  return found;
}

bool Game::asks_about_opening() const {
  return outputs.empty() || std::ranges::any_of(questions(), [](const Expr& question) {
           return question->operands.empty();
         });
}

const std::string& Game::answer_for(Outcome outcome) const {
  return answers[outcome == Outcome::win ? 0 : outcome == Outcome::loss ? 1 : 2];
}

std::string with_case_number(std::string line, std::uint64_t case_number) {
  for (std::size_t at = 0; (at = line.find(kCaseMark, at)) != std::string::npos;) {
    line.replace(at, kCaseMark.size(), std::to_string(case_number));
  }
  return line;
}

}  // namespace referee::rules
