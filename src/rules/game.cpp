#include "rules/game.hpp"

#include <algorithm>

namespace referee::rules {

const char* name_of(Outcome outcome) {
  constexpr std::array kNames{"loss", "win", "draw"};
  return kNames[static_cast<std::size_t>(outcome)];
}

bool can_be_sum(const Expr& position) {
  return contains(position, Op::side_by_side) || contains(position, Op::comprehension);
}

bool Game::is_partizan() const {
  return std::ranges::any_of(moves, [](const MoveRule& move) { return move.only_for.has_value(); });
}

bool Game::has_splits() const {
  return std::ranges::any_of(moves, can_be_sum, &MoveRule::position);
}

bool Game::has_sums() const {
  return can_be_sum(start) || has_splits();
}

std::vector<std::size_t> Game::constants() const {
  std::vector<std::size_t> slots;
  for (const Input& input : inputs) {
    const auto uses_input = [&](const Expr& expression) { return uses(expression, input.slot); };
    const auto move_uses_input = [&](const MoveRule& move) {
      return uses_input(move.position) ||
             std::ranges::any_of(move.clauses, uses_input, &Clause::expression);
    };
    if (std::ranges::any_of(moves, move_uses_input) ||
        std::ranges::any_of(endings, uses_input, &Ending::condition)) {
      slots.push_back(input.slot);
    }
  }
  return slots;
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
