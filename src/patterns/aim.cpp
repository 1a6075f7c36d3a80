#include "patterns/aim.hpp"

#include <algorithm>

#include "analysis/work.hpp"
#include "search/tables.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

// No formula for one position answers more questions than this in time.
constexpr double kMostQuestions = 1e8;

bool uses_only_inputs(const Expr& expression, const rules::Game& game) {
  return std::ranges::all_of(expression->free_slots, [&](std::size_t slot) {
    return game.variables[slot].role == rules::Role::input;
  });
}

void gather_askings(const Expr& node, Asking way, const rules::Game& game,
                    std::vector<Asking>& found);

void enter_clauses(std::span<const rules::Clause> clauses, Asking& way, const rules::Game& game,
                   std::vector<Asking>& found) {
  for (const rules::Clause& clause : clauses) {
    gather_askings(clause.expression, way, game, found);
    if (clause.slot || !clause.expression->asks) way.clauses.push_back(clause);
  }
}

void gather_askings(const Expr& node, Asking way, const rules::Game& game,
                    std::vector<Asking>& found) {
  if (!node->asks) return;
  const bool is_scalar = node->type == rules::Type::integer || node->type == rules::Type::condition;
  if (is_scalar && !is_question(node->op) && uses_only_inputs(node, game)) way.item = node;
  if (is_question(node->op)) found.push_back({node, game.position_in(node), way.clauses, way.item});
  enter_clauses(node->clauses, way, game, found);
  for (std::size_t index = 0; index < node->operands.size(); ++index) {
    Asking inner = way;
    const Expr& guard = node->operands[0];
    const bool is_guarded =
        node->op == Op::choose || node->op == Op::logical_and || node->op == Op::logical_or;
    if (index > 0 && is_guarded && !guard->asks)
      inner.clauses.push_back(analysis::condition(
          index == 2 || node->op == Op::logical_or ? analysis::negation(guard) : guard));
    gather_askings(node->operands[index], inner, game, found);
  }
}

rules::Player mover_of(const Asking& asking, const rules::Game& game) {
  const bool matters = game.is_partizan() || game.objective;
  return matters && asking.question->value != 0 ? rules::Player::second : rules::Player::first;
}

bool is_fixed(const Asking& asking, const rules::Game& game) {
  return game.is_fixed(asking.position);
}

Aim aim_at(const Asking& asking, Subject subject, const rules::Game& game) {
  const bool is_opening = asking.question->operands.empty();
  return {subject, !is_fixed(asking, game), mover_of(asking, game),
          is_opening || !is_fixed(asking, game) ? nullptr : asking.position};
}

double most_questions(const Asking& asking, const rules::Game& game, rules::Budget& budget) {
  analysis::Bounds bounds(game, budget);
  double count = 1;
  for (const rules::Clause& clause : asking.clauses) {
    const Int128 members = clause.slot ? bounds.most_members(clause.expression) : 1;
    if (clause.expression->op == Op::range) count *= static_cast<double>(members);
    bounds.enter(clause);
  }
  return count;
}

}  // namespace

const char* name_of(Subject subject) {
  constexpr std::array kNames{"losing", "outcome", "value", "grundy", "length", "output"};
  return kNames[static_cast<std::size_t>(subject)];
}

bool Aim::is_like(const Aim& other) const {
  const auto kind = [](const Aim& aim) {
    return aim.subject == Subject::outcome ? Subject::losing : aim.subject;
  };
  return kind(*this) == kind(other) && is_of_any_part == other.is_of_any_part &&
         mover == other.mover &&
         (about && other.about ? are_same(about, other.about) : !about && !other.about);
}

std::vector<Asking> askings_of(const rules::Game& game) {
  if (game.outputs.empty())
    return {{rules::make({.op = game.objective && !game.has_print ? Op::value : Op::answer}),
             game.start}};
  std::vector<Asking> found;
  for (const auto& [items, clauses] : game.outputs) {
    Asking way;
    enter_clauses(clauses, way, game, found);
    for (const Expr& item : items) gather_askings(item, way, game, found);
  }
  return found;
}

bool would_answer(const Aim& aim, const Asking& asking, const rules::Game& game) {
  const Op op = asking.question->op;
  const bool asks_outcome = op != Op::value && op != Op::grundy && op != Op::moves_left;
  switch (aim.subject) {
    case Subject::item:
      return asking.item && are_same(asking.item, aim.about);
    case Subject::grundy:
      return (asks_outcome || op == Op::grundy) && (game.endings.empty() || !game.has_sums());
    case Subject::losing:
    case Subject::outcome:
      if (!asks_outcome) return false;
      break;
    case Subject::value:
      if (!asks_outcome && op != Op::value) return false;
      break;
    case Subject::length:
      if (op != Op::moves_left) return false;
      break;
  }
  return aim.is_like(aim_at(asking, aim.subject, game)) &&
         !(aim.is_of_any_part && rules::can_be_sum(asking.position));
}

std::vector<Aim> aims_for(const Asking& asking, const rules::Game& game, rules::Budget& budget) {
  std::vector<Aim> aims;
  const bool has_grundy_values = search::Traits(game).has_grundy_values;
  if (has_grundy_values &&
      (rules::can_be_sum(asking.position) || asking.question->op == Op::grundy))
    aims.push_back({Subject::grundy});
  if (game.objective) aims.push_back(aim_at(asking, Subject::value, game));
  aims.push_back(aim_at(asking, game.objective ? Subject::outcome : Subject::losing, game));
  aims.push_back(aim_at(asking, Subject::length, game));
  if (asking.item && !is_fixed(asking, game)) {
    if (most_questions(asking, game, budget) > kMostQuestions) aims.clear();
    aims.push_back({.subject = Subject::item, .about = asking.item});
  }
  std::erase_if(aims, [&](const Aim& aim) { return !would_answer(aim, asking, game); });
  return aims;
}

Aim aim_of_claim(Subject subject, const rules::Game& game) {
  if (subject == Subject::grundy && !search::Traits(game).has_grundy_values)
    throw text::InputError(
        "this game has no Grundy values: they need impartial, normal play that ends");
  if (subject == Subject::value && !game.objective)
    throw text::InputError(
        "this game has no value to claim, since nothing is scored; --claim says who loses");
  const std::vector<Asking> askings = askings_of(game);
  if (subject == Subject::grundy || game.asks_about_opening() || (askings.empty() && game.start))
    return {subject};
  if (askings.empty() ||
      (!is_fixed(askings.front(), game) && rules::can_be_sum(askings.front().position)))
    throw text::InputError(
        "the output asks about no single position that such a claim could be about");
  return aim_at(askings.front(), subject, game);
}

}  // namespace referee::patterns
