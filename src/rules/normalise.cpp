#include "rules/normalise.hpp"

#include <algorithm>
#include <map>

#include "rules/evaluator.hpp"
#include "rules/moves.hpp"
#include "rules/narrowing.hpp"

namespace referee::rules {
namespace {

bool is_truth(const Expr& expression, bool value) {
  return expression->op == Op::truth && (expression->value != 0) == value;
}

class ConstantFolder {
 public:
  explicit ConstantFolder(const Game& game) : evaluator_(game, budget_) {}

  void fold(Expr& expression) {
    if (expression)
      expression = rewritten(expression, [&](const Expr& node) { return folded(node); });
  }

 private:
  Expr folded(const Expr& node) {
    const std::vector<Expr>& operands = node->operands;
    if (node->op == Op::choose && operands[0]->op == Op::truth) {
      const Expr& taken = operands[operands[0]->value != 0 ? 1 : 2];
      if (taken->type == node->type) return taken;
    }
    if (node->op == Op::logical_and || node->op == Op::logical_or) {
      const bool neutral = node->op == Op::logical_and;
      if (is_truth(operands[0], neutral)) return operands[1];
      if (is_truth(operands[0], !neutral) || is_truth(operands[1], neutral)) return operands[0];
    }
    const auto is_literal = [](const Expr& operand) { return operand->form == Form::literal; };
    if (node->form != Form::call || node->type.is_list() || node->asks ||
        !std::ranges::all_of(operands, is_literal))
      return node;
    try {
      const Op op = node->type == Type::condition ? Op::truth : Op::number;
      return make(
          {.op = op, .type = node->type, .value = evaluator_.value(node), .where = node->where});
    } catch (const text::Error&) {
      // Play may never meet it.
      return node;
    }
  }

  Budget budget_{{.seconds = 1e9, .bytes = UINT64_MAX}};
  Evaluator evaluator_;
};

/// Whether evaluating it can fail only by passing 128 bits.
bool cannot_fail(const Expr& expression) {
  return !any_node(expression, [](const Expr& node) {
    constexpr std::array kSafe{Op::number,     Op::truth,       Op::variable, Op::add,
                               Op::subtract,   Op::negate,      Op::min,      Op::max,
                               Op::range,      Op::members,     Op::member,   Op::logical_and,
                               Op::logical_or, Op::logical_not, Op::part,     Op::side_by_side};
    const bool scales = node->op == Op::multiply &&
                        std::ranges::count(node->operands, Op::number, &Expression::op) > 0;
    return std::ranges::count(kSafe, node->op) == 0 && !is_comparison(node->op) && !scales;
  });
}

/// Whether the condition holds for every move that exists, as `k <= n` does for `n - k`.
bool only_says_not_negative(const Expr& condition, const MoveRule& move, const Game& game) {
  const auto values = fixed_values_of(move.position);
  const std::vector<LinearSum> tests = as_inequalities(condition);
  if (!values || tests.empty() || !cannot_fail(condition)) return false;
  return std::ranges::all_of(tests, [&](const LinearSum& test) {
    for (std::size_t index = 0; index < values->size(); ++index) {
      const Variable& holder = game.variables[game.state[index % game.state.size()]];
      if (holder.is_signed || holder.type.is_list()) continue;
      LinearSum rest = test;
      rest.add((*values)[index], 1);
      if (rest.terms.empty() && rest.constant <= 0) return true;
    }
    return false;
  });
}

// Only the last conditions can go, since an earlier one may guard a later clause against a fault.
void drop_needless_conditions(MoveRule& move, const Game& game) {
  std::erase_if(move.clauses, [](const Clause& clause) {
    return !clause.slot && is_truth(clause.expression, true);
  });
  if (!cannot_fail(move.position)) return;
  while (!move.clauses.empty() && !move.clauses.back().slot) {
    Expr& last = move.clauses.back().expression;
    if (last->op == Op::logical_and && only_says_not_negative(last->operands[1], move, game)) {
      last = Expr(last->operands[0]);
    } else if (only_says_not_negative(last, move, game)) {
      move.clauses.pop_back();
    } else {
      return;
    }
  }
}

/// Whether no move exists where the condition holds, and looking for one cannot fail.
bool leaves_no_move(const Expr& condition, const Game& game) {
  if (condition->op == Op::logical_or)
    return leaves_no_move(condition->operands[0], game) &&
           leaves_no_move(condition->operands[1], game);
  Narrowing known(game);
  if (!known.assume(condition)) return true;
  return std::ranges::all_of(game.moves, [&](const MoveRule& move) {
    Narrowing there = known;
    return std::ranges::all_of(move.clauses, cannot_fail, &Clause::expression) &&
           cannot_fail(move.position) &&
           (!there.enter(move.clauses) || there.is_negative(move.position));
  });
}

// In a sum an ending stops every part, so there it says more than that one part has no move.
void drop_needless_endings(Game& game) {
  std::erase_if(game.endings,
                [](const Ending& ending) { return is_truth(ending.condition, false); });
  if (game.has_sums()) return;
  while (!game.endings.empty()) {
    const Ending& last = game.endings.back();
    const bool is_as_with_no_move =
        game.objective || (!last.winner && last.outcome == (game.outcome_with_no_move()));
    if (!is_as_with_no_move || !cannot_fail(last.condition) ||
        !leaves_no_move(last.condition, game))
      return;
    game.endings.pop_back();
  }
}

/// Whether the rules give the same moves, whatever their loops are called.
bool are_alike(const MoveRule& one, const MoveRule& other) {
  if (one.clauses.size() != other.clauses.size() || one.again != other.again ||
      !one.score != !other.score)
    return false;
  std::map<std::size_t, Expr> renamed;
  const auto are_equal = [&](const Expr& own, const Expr& others) {
    return are_same(own, substitute(others, [&](std::size_t slot) {
                      return renamed.contains(slot) ? renamed[slot] : nullptr;
                    }));
  };
  for (std::size_t index = 0; index < one.clauses.size(); ++index) {
    const auto& [slot, list] = one.clauses[index];
    const Clause& counterpart = other.clauses[index];
    if (!slot != !counterpart.slot || !are_equal(list, counterpart.expression)) return false;
    if (slot)
      renamed[*counterpart.slot] =
          make({.op = Op::variable, .type = list->type.item(), .slot = *slot});
  }
  return are_equal(one.position, other.position) &&
         (!one.score || are_equal(one.score, other.score));
}

void join_shared_moves(std::vector<MoveRule>& moves) {
  for (std::size_t index = 0; index < moves.size(); ++index) {
    if (!moves[index].only_for) continue;
    const auto twin = std::find_if(moves.begin() + static_cast<std::ptrdiff_t>(index), moves.end(),
                                   [&](const MoveRule& later) {
                                     return later.only_for == opponent_of(*moves[index].only_for) &&
                                            are_alike(moves[index], later);
                                   });
    if (twin == moves.end()) continue;
    moves[index].only_for.reset();
    moves.erase(twin);
  }
}

}  // namespace

Game normalised(Game game) {
  ConstantFolder folder(game);
  folder.fold(game.start);
  for (Ending& ending : game.endings) folder.fold(ending.condition);
  for (MoveRule& move : game.moves) {
    folder.fold(move.position);
    folder.fold(move.score);
    for (Clause& clause : move.clauses) folder.fold(clause.expression);
  }
  if (game.objective) {
    for (Expr* each :
         {&game.objective->at_end, &game.objective->weights[0], &game.objective->weights[1]})
      folder.fold(*each);
  }
  if (!Narrowing::is_affordable(game)) return game;
  for (MoveRule& move : game.moves) drop_needless_conditions(move, game);
  join_shared_moves(game.moves);
  drop_needless_endings(game);
  return game;
}

}  // namespace referee::rules
