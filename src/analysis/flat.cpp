#include "analysis/flat.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/simplify.hpp"

namespace referee::analysis {
namespace {

using rules::Outcome;
using rules::Player;

constexpr std::size_t kMostUnrolled = 24;
constexpr Int128 kLongestUnrolledRange = 4;

void require_values(const Game& game, Valuation valuation) {
  if (valuation == Valuation::score && game.has_sums())
    throw text::LimitError("a sum with scores must be searched whole");
  if (valuation != Valuation::grundy) return;
  const char* obstacle = game.objective                   ? "with scores"
                         : game.misere                    ? "in misere play"
                         : game.is_partizan()             ? "with partizan moves"
                         : game.has_extra_turns()         ? "with extra turns"
                         : game.has_ending(Outcome::draw) ? "that can end in a draw"
                         : !game.has_sums() && game.has_ending(Outcome::win) ? "with 'win if'"
                                                                             : nullptr;
  if (obstacle != nullptr)
    throw text::LimitError(fmt::format("the parts of a game {} have no Grundy values", obstacle));
}

Expr with_value_added(const Expr& position, const Expr& value) {
  std::vector<Expr> operands = position->operands;
  if (position->op == Op::part) {
    operands.push_back(value);
  } else {
    for (const std::size_t branch : {1, 2})
      operands[branch] = with_value_added(operands[branch], value);
  }
  return make(position->op, std::move(operands));
}

/// Gives a game one more state variable, which is 0 when the opener is to move.
class TurnAdder {
 public:
  explicit TurnAdder(Flat& flat)
      : flat_(flat), game_(flat.game), turn_(new_state_variable(game_, "turn")) {}

  [[nodiscard]] Expr is_turn_of(Player player) const {
    return equal(turn_, number(player == Player::first ? 0 : 1));
  }

  void add() {
    game_.state.push_back(turn_->slot);
    if (game_.turn_slot) {
      for_each_expression(game_, [&](Expr& each) {
        each = replaced(each, *game_.turn_slot, is_turn_of(Player::first));
      });
    }
    game_.turn_slot.reset();
    for (MoveRule& move : game_.moves) {
      move.position = with_value_added(move.position, move.again ? turn_ : minus(number(1), turn_));
      if (move.only_for)
        move.clauses.insert(move.clauses.begin(), condition(is_turn_of(*move.only_for)));
      move.only_for.reset();
    }
    add_to_endings();
    for (auto& [items, clauses] : game_.outputs) {
      for (Expr& item : items) add_to_questions(item);
      for (Clause& clause : clauses) add_to_questions(clause.expression);
    }
    if (game_.start)
      game_.start = game_.asks_about_opening() ? with_value_added(game_.start, number(0)) : nullptr;
    flat_.invariants.push_back(at_most(turn_, number(1)));
    flat_.encoders.emplace_back([](Encoding& part, rules::Evaluator&) {
      part.state.push_back(part.mover == Player::first ? 0 : 1);
      return true;
    });
  }

 private:
  void add_to_endings() {
    for (const auto& [outcome, holds, winner] : std::exchange(game_.endings, {})) {
      if (winner) game_.endings.push_back({Outcome::win, both(is_turn_of(*winner), holds)});
      game_.endings.push_back({winner ? Outcome::loss : outcome, holds});
    }
  }

  void add_to_questions(Expr& expression) const {
    if (!expression->asks) return;
    expression = rewritten(expression, [&](const Expr& node) {
      if (!is_question(node->op) || (node->operands.empty() && node->value == 0)) return node;
      rules::Expression question = *node;
      question.operands = {with_value_added(game_.position_in(node), number(node->value))};
      return make(std::move(question));
    });
  }

  Flat& flat_;
  Game& game_;
  Expr turn_;
};

Expr scaled(const Expr& factor, const Expr& value) {
  if (is_number(factor, -1)) return make(Op::negate, {value});
  return is_number(factor, 1) ? value : make(Op::multiply, {factor, value});
}

/// Adds the turn if it matters, and makes all scores those of the player to move.
void make_impartial(Flat& flat) {
  Game& game = flat.game;
  if (!game.objective) {
    if (game.is_partizan()) TurnAdder(flat).add();
    return;
  }
  if (game.outputs.empty() && !game.has_print) game.outputs.push_back({{make(Op::value, {})}});
  rules::Objective& objective = *game.objective;
  const Int128 sign = objective.maximizes ? 1 : -1;
  const std::array gains{times(objective.weights[0], sign), times(objective.weights[1], -sign)};
  const bool gain_alike = constant_difference(gains[0], gains[1]) == 0;
  if (gain_alike) {
    for (MoveRule& move : game.moves)
      move.score = move.score ? scaled(gains[0], move.score) : nullptr;
    if (is_number(objective.at_end, 0) && !game.is_partizan()) return;
  } else {
    for (const MoveRule& move : std::exchange(game.moves, {})) {
      for (const Player player : {Player::first, Player::second}) {
        if (move.only_for.value_or(player) != player) continue;
        MoveRule& own = game.moves.emplace_back(move);
        own.only_for = player;
        if (own.score) own.score = scaled(gains[static_cast<std::size_t>(player)], own.score);
      }
    }
  }
  TurnAdder adder(flat);
  adder.add();
  if (is_number(objective.at_end, 0)) return;
  objective.at_end = make(Op::choose, {adder.is_turn_of(objective.maximizer()), objective.at_end,
                                       make(Op::negate, {objective.at_end})});
}

/// Puts the conditions under which a move's parts exist among its clauses.
class Existence {
 public:
  explicit Existence(Flat& flat) : flat_(flat), game_(flat.game) {}

  void state(MoveRule& move, Bounds bounds) {
    bounds.enter(move.clauses);
    const Expr exists = condition_for(move.position, bounds);
    if (!exists) return;
    if (move.position->op != Op::part && may_fail(move.position, bounds, Failures::in_play)) {
      // A search evaluates all the parts, even after one that does not exist.
      const Expr all_values = sum_of_values(move.position);
      move.clauses.push_back(binding(new_variable(game_, "evaluated")->slot, all_values));
    }
    if (move.position->op == Op::part) {
      std::vector<Expr> values = move.position->operands;
      for (std::size_t index = 0; index < values.size(); ++index) {
        const Expr named =
            new_variable(game_, "next_" + game_.name_of(game_.state[index]), values[index]->type);
        move.clauses.push_back(binding(named->slot, std::exchange(values[index], named)));
        bounds.enter(move.clauses.back());
      }
      move.position = make(Op::part, std::move(values));
    }
    if (const Expr needed = condition_for(move.position, bounds))
      move.clauses.push_back(condition(needed));
  }

 private:
  Expr none_negative(const Expr& value) {
    if (!value->type.is_list()) return at_most(number(0), value);
    const Expr item = new_variable(game_, "item", value->type.item());
    return fold(Op::all, none_negative(item), {{item->slot, value}});
  }

  Expr sum_of_values(const Expr& position) {
    const auto& operands = position->operands;
    if (position->op == Op::comprehension)
      return fold(Op::xor_all, sum_of_values(operands[0]), clauses_that_differ(position));
    if (position->op == Op::choose)
      return make(Op::choose,
                  {operands[0], sum_of_values(operands[1]), sum_of_values(operands[2])});
    Expr all = number(0);
    for (const Expr& each : operands) {
      all = make(Op::bit_xor, {all, position->op != Op::part ? sum_of_values(each)
                                    : each->type.is_list()   ? make(Op::length, {each})
                                                             : each});
    }
    return all;
  }

  std::vector<Clause> clauses_that_differ(const Expr& comprehension) {
    std::vector<Clause> clauses = comprehension->clauses;
    if (const Expr copies = repeating_range(comprehension)) {
      clauses.back() = binding(*clauses.back().slot, number(0));
      clauses.push_back(condition(at_most(copies->operands[0], copies->operands[1])));
    }
    return clauses;
  }

  /// Null if the parts always exist.
  Expr condition_for(const Expr& position, const Bounds& bounds) {
    const auto& operands = position->operands;
    if (position->op == Op::comprehension) {
      Bounds inside = bounds;
      inside.enter(position->clauses);
      const Expr each = condition_for(operands[0], inside);
      return each ? fold(Op::all, each, clauses_that_differ(position)) : nullptr;
    }
    if (position->op == Op::choose) {
      const Expr yes = condition_for(operands[1], bounds.given(operands[0]));
      const Expr no = condition_for(operands[2], bounds.given(operands[0], false));
      const Expr always = rules::truth(true);
      return yes || no ? make(Op::choose, {operands[0], yes ? yes : always, no ? no : always})
                       : nullptr;
    }
    Expr all;
    for (std::size_t index = 0; index < operands.size(); ++index) {
      const Expr& value = operands[index];
      if (position->op != Op::part) {
        all = both(all, condition_for(value, bounds));
        continue;
      }
      const std::size_t slot = game_.state[index];
      const bool may_be_negative =
          value->type.is_list() ? bounds.of(value).low < 0 : bounds.may_be_negative(value);
      if (may_be_negative && value->type.base == rules::Type::Base::integer &&
          !game_.variables[slot].is_signed && std::ranges::count(flat_.masks, slot) == 0)
        all = both(all, none_negative(value));
    }
    return all;
  }

  Flat& flat_;
  Game& game_;
};

void sort_lists(Game& game, const Bounds& bounds) {
  const Rewrite in_order = [&](const Expr& part, const Bounds&) {
    return with_lists_sorted(part, game);
  };
  rewrite_asked_parts(game, bounds, in_order);
  for (MoveRule& move : game.moves) move.position = with_parts(move.position, bounds, in_order);
}

/// The few values of a loop, each with the condition under which the loop takes it.
std::vector<Expr> few_members(const Expr& set, const Bounds& bounds) {
  if (set->op == Op::members) return set->operands;
  std::vector<Expr> members;
  if (set->op != Op::range || set->operands[0]->op != Op::number ||
      set->type != rules::Type::integers || bounds.most_members(set) > kLongestUnrolledRange ||
      !any_node(set->operands[1], [](const Expr& node) { return node->op == Op::number; }))
    return members;
  for (Int128 step = 0; step < bounds.most_members(set); ++step)
    members.push_back(number(set->operands[0]->value + step));
  return members;
}

/// Nothing if that would give more than `most` rules.
std::optional<std::vector<MoveRule>> unrolled(const MoveRule& move, Game& game, const Bounds& outer,
                                              std::size_t most) {
  Bounds bounds = outer;
  for (std::size_t index = 0; index < move.clauses.size(); bounds.enter(move.clauses[index++])) {
    const auto& [slot, set] = move.clauses[index];
    const std::vector<Expr> members =
        slot && !may_fail(set, bounds) ? few_members(set, bounds) : std::vector<Expr>();
    if (members.size() < 2) continue;
    if (members.size() > most) return std::nullopt;
    std::vector<MoveRule> all;
    for (MoveRule& piece : for_each_of(move, index, members)) {
      if (set->op == Op::range) {
        piece.clauses.insert(piece.clauses.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                             condition(at_most(rules::variable(*slot), set->operands[1])));
      }
      for (const MoveRule& plain : simplified(std::move(piece), game, outer)) {
        auto inner = unrolled(plain, game, outer, most / members.size());
        if (!inner) return std::nullopt;
        std::ranges::move(*inner, std::back_inserter(all));
      }
    }
    return all;
  }
  return std::vector{move};
}

}  // namespace

Valuation valuation_for(const Game& game) {
  if (game.objective) return Valuation::score;
  const bool asks_grundy =
      std::ranges::count(game.questions(), Op::grundy, &rules::Expression::op) > 0;
  return game.has_sums() || asks_grundy ? Valuation::grundy : Valuation::outcome;
}

Flat flattened(const Representation& from, Valuation valuation, rules::Budget& budget) {
  require_values(from.game, valuation);
  Flat flat{from, valuation, from.game.has_sums() && !from.game.endings.empty()};
  flat.splitters.clear();
  flat.encoders.clear();
  Game& game = flat.game;
  if (flat.game.has_list_in_state()) sort_lists(game, flat.bounds(budget));
  make_impartial(flat);
  if (game.state.size() > from.game.state.size()) {
    const std::size_t turn = game.state.back();
    if (Rewritten shorter = without_determined_variable(flat, budget))
      static_cast<Representation&>(flat) = std::move(*shorter);
    if (game.state.back() == turn) flat.turn = turn;
  }
  for (MoveRule& move : game.moves)
    Existence(flat).state(move, past_endings(game, flat.bounds(budget)));
  simplify_play(game, flat.bounds(budget));
  return flat;
}

Game as_impartial(const Game& game) {
  Flat flat{{.game = game}};
  make_impartial(flat);
  return std::move(flat.game);
}

void unroll_short_loops(Flat& flat, rules::Budget& budget) {
  Game& game = flat.game;
  const Bounds bounds = past_endings(game, flat.bounds(budget));
  for (const MoveRule& move : std::exchange(game.moves, {})) {
    std::ranges::move(unrolled(move, game, bounds, kMostUnrolled).value_or(std::vector{move}),
                      std::back_inserter(game.moves));
  }
}

}  // namespace referee::analysis
