#include "analysis/simplify.hpp"

#include <algorithm>

#include "analysis/context.hpp"
#include "analysis/spans.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::analysis {
namespace {

constexpr std::size_t kLargestRepeated = 9;

bool is_slice(const Expr& list) {
  return list->op == Op::slice || list->op == Op::tail;
}

bool is_one_loop(const Expr& fold) {
  return fold->clauses.size() == 1 && fold->clauses[0].slot;
}

class Simplifier {
 public:
  explicit Simplifier(Game& game) : game_(game) {}

  Expr of(const Expr& expression, const Bounds& bounds) {
    if (expression->operands.empty()) return expression;
    // What is fixed is worked out once anyway, and keeps the name of its `let`.
    if (expression->type != rules::Type::position && game_.is_fixed(expression) &&
        (expression->type.is_list() || expression->size > kLargestRepeated))
      return expression;
    if (!expression->clauses.empty()) return of_fold(expression, bounds);
    const Expr node =
        with_children(expression, bounds,
                      [&](const Expr& child, const Bounds& there) { return of(child, there); });
    if (const Expr without_list = taken_apart(node, bounds)) return of(without_list, bounds);
    const Expr plain = decided(node, bounds);
    return plain && plain->type == node->type && !loses_failure(node, plain, bounds) ? plain : node;
  }

  /// Simplifies the clauses and enters them. `users` are evaluated inside, and only renamed here.
  /// False if no way leads through.
  bool enter(std::vector<Clause>& clauses, Bounds& bounds, std::span<Expr* const> users,
             bool may_stop_early) {
    bool is_total = true;
    for (std::size_t index = 0; index < clauses.size();) {
      Clause& clause = clauses[index];
      clause.expression = of(clause.expression, bounds);
      const auto place = clauses.begin() + static_cast<std::ptrdiff_t>(index);
      const bool can_fail = may_fail(clause.expression, bounds);
      if (clause.expression->op == Op::truth) {
        if (clause.expression->value == 0 && is_total) return false;
        if (clause.expression->value != 0) {
          clauses.erase(place);
          continue;
        }
      }
      if (const auto inner = can_fail && may_stop_early ? std::nullopt : unfolded(clause, bounds)) {
        clauses.insert(clauses.erase(place), inner->begin(), inner->end());
        continue;
      }
      if (!can_fail && is_worth_writing_out(clause)) {
        const std::size_t slot = *clause.slot;
        const Expr value = with_new_loops(clause.expression->operands[0], game_);
        for (auto later = clauses.erase(place); later != clauses.end(); ++later)
          later->expression = replaced(later->expression, slot, value);
        for (Expr* user : users) *user = replaced(*user, slot, value);
        continue;
      }
      is_total = is_total && !can_fail;
      bounds.enter(clauses[index++]);
    }
    return true;
  }

 private:
  [[nodiscard]] std::optional<Span> moving_span(const Expr& list, const Bounds& bounds) const {
    if (!is_slice(list) || game_.is_fixed(list)) return std::nullopt;
    const std::optional<Span> span = span_of(list, bounds);
    return span && !may_fail(span->first, bounds) && !may_fail(span->end, bounds) ? span
                                                                                  : std::nullopt;
  }

  [[nodiscard]] bool is_made_in_play(const Expr& list) const {
    return list->op == Op::collect && !game_.is_fixed(list);
  }

  [[nodiscard]] bool is_worth_writing_out(const Clause& clause) const {
    if (!is_binding(clause)) return false;
    const Expr& value = clause.expression->operands[0];
    if (value->type != game_.variables[*clause.slot].type) return false;
    if (value->type.is_list()) return value->op != Op::other && value->op != Op::sorted;
    return value->size <= kLargestRepeated && !any_node(value, [](const Expr& node) {
             return node->form == rules::Form::fold || node->op == Op::other;
           });
  }

  /// Simpler clauses that stand for the one.
  std::optional<std::vector<Clause>> unfolded(const Clause& clause, const Bounds& bounds) {
    const Expr& list = clause.expression;
    if (!clause.slot) {
      if (list->op != Op::logical_and) return std::nullopt;
      return std::vector{condition(list->operands[0]), condition(list->operands[1])};
    }
    if (const auto span = moving_span(list, bounds)) {
      const Expr place = new_variable(game_, "i");
      return std::vector{Clause{place->slot, range(span->first, plus(span->end, -1))},
                         binding(*clause.slot, make(Op::element, {span->list, place}))};
    }
    if (!is_made_in_play(list)) return std::nullopt;
    const Expr renamed = with_new_loops(list, game_);
    std::vector<Clause> clauses = renamed->clauses;
    clauses.push_back(binding(*clause.slot, renamed->operands[0]));
    return clauses;
  }

  Expr of_fold(const Expr& fold, const Bounds& bounds) {
    if (fold->op == Op::scan || fold->op == Op::climb) return fold;
    if (const Expr looked_up = by_prefix_sums(fold, bounds)) return of(looked_up, bounds);
    rules::Expression copy = *fold;
    Bounds inside = bounds;
    const bool may_stop_early = fold->op == Op::any || fold->op == Op::all;
    if (!enter(copy.clauses, inside, std::array{&copy.operands[0]}, may_stop_early)) return fold;
    Expr item = copy.operands[0] = of(copy.operands[0], inside);
    if (copy.op == Op::bind && copy.clauses.empty()) return item;
    if (std::ranges::none_of(copy.clauses,
                             [](const Clause& each) { return each.slot.has_value(); }))
      copy.clauses.insert(copy.clauses.begin(),
                          binding(new_variable(game_, "once")->slot, number(0)));
    copy.written_as = nullptr;
    const Expr plain = make(std::move(copy));
    const Expr looked_up = by_subset_sums(plain, bounds);
    return looked_up ? looked_up : plain;
  }

  /// A sum over the bits of a mask, from a table for each half of them.
  Expr by_subset_sums(const Expr& total, const Bounds& bounds) {
    constexpr Int128 kFewBits = 8;
    const Expr& places = total->clauses[0].expression;
    if ((total->op != Op::sum && total->op != Op::count) || !is_one_loop(total) ||
        places->op != Op::set_bits || bounds.most_members(places) <= kFewBits)
      return nullptr;
    const std::size_t slot = *total->clauses[0].slot;
    const Expr& bits = places->operands[1];
    const Expr half = make(Op::divide, {plus(bits, 1), number(2)});
    const Expr last_subset = plus(bit(half), -1);
    Expr sum = number(0);
    for (const Expr& first : {number(0), half}) {
      const Expr subset = new_variable(game_, "subset");
      const Expr place = rules::variable(slot);
      const Expr sums = fold(Op::collect,
                             fold(total->op, total->operands[0],
                                  {{slot, range(first, plus(bits, -1))},
                                   condition(has_bit(subset, minus(place, first)))}),
                             {{subset->slot, range(number(0), last_subset)}});
      if (!game_.is_fixed(sums) || may_fail(sums, bounds)) return nullptr;
      const Expr shifted = is_number(first, 0)
                               ? places->operands[0]
                               : make(Op::shift_right, {places->operands[0], first});
      sum = plus(sum, make(Op::element, {sums, make(Op::bit_and, {shifted, last_subset})}));
    }
    return sum;
  }

  /// A sum or a count over a span, or over a range of places in one list.
  Expr by_prefix_sums(const Expr& total, const Bounds& bounds) {
    if ((total->op != Op::sum && total->op != Op::count) || !is_one_loop(total) ||
        game_.is_fixed(total))
      return nullptr;
    std::size_t slot = *total->clauses[0].slot;
    const Expr list = of(total->clauses[0].expression, bounds);
    Expr item = total->operands[0];
    std::optional<Span> span = moving_span(list, bounds);
    if (list->op == Op::range && !may_fail(list, bounds)) {
      Expr indexed;
      std::ignore = any_node(item, [&](const Expr& node) {
        if (node->op == Op::element && are_same(node->operands[1], rules::variable(slot)))
          indexed = node;
        return indexed != nullptr;
      });
      const Expr end = extreme_of(Op::max, plus(list->operands[1], 1), list->operands[0], bounds);
      if (!indexed || !game_.is_fixed(indexed->operands[0]) ||
          bounds.may_be_negative(list->operands[0]) ||
          !bounds.is_at_most(end, bounds.length_of(indexed->operands[0])))
        return nullptr;
      span = Span{indexed->operands[0], list->operands[0], end};
      const Expr each = new_variable(game_, "item", indexed->type);
      item =
          rewritten(item, [&](const Expr& node) { return are_same(node, indexed) ? each : node; });
      slot = each->slot;
    }
    if (!span) return nullptr;
    if (total->op == Op::count) item = make(Op::choose, {item, number(1), number(0)});
    const Expr items = is_variable(item, slot)
                           ? span->list
                           : fold(Op::collect, plus(item, 0), {{slot, span->list}});
    if (!game_.is_fixed(items) || items->type != rules::Type::integers ||
        (items != span->list && may_fail(items, bounds)))
      return nullptr;
    const Expr sums = make(Op::prefix_sums, {items});
    return minus(make(Op::element, {sums, span->end}), make(Op::element, {sums, span->first}));
  }

  /// The same without making a list, or null.
  Expr taken_apart(const Expr& node, const Bounds& bounds) {
    const auto& operands = node->operands;
    if (node->op == Op::length) {
      if (const auto span = moving_span(operands[0], bounds)) return span->length();
      const Expr length = bounds.length_of(operands[0]);
      return are_same(length, node) || may_fail(operands[0], bounds) ? nullptr : length;
    }
    if (node->op == Op::element) return item_of(operands[0], operands[1], bounds);
    if (node->op == Op::member && !may_fail(node, bounds) &&
        (is_made_in_play(operands[1]) || moving_span(operands[1], bounds))) {
      const Expr item = new_variable(game_, "item", operands[1]->type.item());
      return fold(Op::any, equal(item, operands[0]), {{item->slot, operands[1]}});
    }
    const std::string_view name = node->builtin != nullptr ? node->builtin->name : "";
    if (node->op != Op::other || (name != "==" && name != "!=") || game_.is_fixed(node))
      return nullptr;
    const bool is_written_first = operands[0]->op == Op::members;
    const Expr same = equal_to_written(operands[is_written_first ? 1 : 0],
                                       operands[is_written_first ? 0 : 1], bounds);
    return !same || name == "==" ? same : negation(same);
  }

  Expr item_of(const Expr& list, const Expr& index, const Bounds& bounds) {
    if (const auto span = moving_span(list, bounds))
      return make(Op::element,
                  {span->list, plus(span->first, checked_index(index, span->length(), bounds))});
    const bool is_written = list->op == Op::members && index->op == Op::number;
    if ((!is_written && !is_made_in_play(list)) || may_fail(list, bounds)) return nullptr;
    if (is_written) {
      const Expr* item = bounds.is_index(list, index)
                             ? &list->operands[static_cast<std::size_t>(index->value)]
                             : nullptr;
      return item != nullptr && (*item)->type == list->type.item() ? *item : nullptr;
    }
    const Expr& places = list->clauses[0].expression;
    if (!is_one_loop(list) || places->op != Op::range || !is_number(places->operands[0], 0))
      return nullptr;
    const Expr renamed = with_new_loops(list, game_);
    const Expr place = checked_index(index, plus(places->operands[1], 1), bounds);
    return fold(Op::bind, renamed->operands[0], {binding(*renamed->clauses[0].slot, place)});
  }

  Expr equal_to_written(const Expr& list, const Expr& written, const Bounds& bounds) {
    if (written->op != Op::members || may_fail(written, bounds)) return nullptr;
    if (!written->operands.empty() && (list->type.depth != 1 || !moving_span(list, bounds)))
      return nullptr;
    Expr same = equal(make(Op::length, {list}), number(written->operands.size()));
    for (std::size_t index = 0; index < written->operands.size(); ++index)
      same = both(same, equal(make(Op::element, {list, number(index)}), written->operands[index]));
    return same;
  }

  /// What the bounds or arithmetic make of the node, or null.
  static Expr decided(const Expr& node, const Bounds& bounds) {
    const auto& operands = node->operands;
    const Op op = node->op;
    if (op == Op::choose || op == Op::provided) {
      if (operands[0]->op != Op::truth) return nullptr;
      return operands[0]->value != 0 ? operands[1] : op == Op::choose ? operands[2] : nullptr;
    }
    if (op == Op::logical_and || op == Op::logical_or) {
      for (const std::size_t side : {0, 1}) {
        if (operands[side]->op != Op::truth) continue;
        return operands[(operands[side]->value != 0) == (op == Op::logical_and) ? 1 - side : side];
      }
      return nullptr;
    }
    if (op == Op::logical_not) return negation(operands[0]);
    if (node->type == rules::Type::condition) return decided_condition(node, bounds);
    if (op == Op::min || op == Op::max) return extreme_of(op, operands[0], operands[1], bounds);
    if (op == Op::element && operands[0]->op == Op::prefix_sums && is_number(operands[1], 0))
      return number(0);
    if (op != Op::add && op != Op::subtract && op != Op::negate && op != Op::multiply)
      return nullptr;
    const Expr tidy = to_expression(linear(node));
    return tidy->size < node->size ? tidy : nullptr;
  }

  static Expr decided_condition(const Expr& node, const Bounds& bounds) {
    for (const bool holds : {true, false}) {
      if (bounds.proves(node, holds)) return rules::truth(holds);
    }
    const auto& sides = node->operands;
    if (node->op == Op::less_equal && sides[1]->op == Op::isqrt &&
        !bounds.may_be_negative(sides[0]))
      return at_most(make(Op::multiply, {sides[0], sides[0]}), sides[1]->operands[0]);
    if (!is_comparison(node->op) || sides[0]->op != Op::choose || sides[1]->op != Op::number)
      return nullptr;
    // A comparison goes into a choice among literals, and leaves its conditions.
    const auto& branches = sides[0]->operands;
    if (branches[1]->op != Op::number) return nullptr;
    const bool first_holds = bounds.proves(make(node->op, {branches[1], sides[1]}));
    Expr rest = make(node->op, {branches[2], sides[1]});
    if (const Expr plainer = decided_condition(rest, bounds.given(branches[0], false)))
      rest = plainer;
    const Expr whole = first_holds ? make(Op::logical_or, {branches[0], rest})
                                   : make(Op::logical_and, {negation(branches[0]), rest});
    const Expr plainer = decided(whole, bounds);
    return plainer ? plainer : whole;
  }

  /// Whether an operand that may fail is no part of the replacement.
  static bool loses_failure(const Expr& node, const Expr& replacement, const Bounds& bounds) {
    // An operand that is never evaluated cannot fail.
    if (node->operands[0]->op == Op::truth || node->op == Op::logical_not) return false;
    return std::ranges::any_of(node->operands, [&](const Expr& operand) {
      return operand != replacement && may_fail(operand, bounds);
    });
  }

  Game& game_;
};

}  // namespace

Expr simplified(const Expr& expression, Game& game, const Bounds& bounds) {
  return Simplifier(game).of(expression, bounds);
}

std::vector<MoveRule> for_each_of(const MoveRule& move, std::size_t clause,
                                  std::span<const Expr> members) {
  std::vector<MoveRule> moves(members.size(), move);
  for (std::size_t index = 0; index < members.size(); ++index)
    moves[index].clauses[clause] = binding(*move.clauses[clause].slot, members[index]);
  return moves;
}

std::vector<MoveRule> simplified(MoveRule move, Game& game, const Bounds& bounds) {
  Simplifier simplifier(game);
  Bounds inside = bounds;
  std::vector<Expr*> users{&move.position};
  if (move.score) users.push_back(&move.score);
  move.changes.clear();
  if (!simplifier.enter(move.clauses, inside, users, /*may_stop_early=*/false)) return {};
  for (Expr* user : users) *user = simplifier.of(*user, inside);

  std::vector<MoveRule> pieces;
  for (std::size_t index = 0; index < move.clauses.size() && pieces.empty(); ++index) {
    const Expr& list = move.clauses[index].expression;
    if (list->op == Op::members && list->type.depth > 1 && list->operands.size() > 1 &&
        !game.is_fixed(list))
      pieces = for_each_of(move, index, list->operands);
  }
  const bool is_choice_of_lists = move.position->op == Op::part &&
                                  move.position->operands[0]->op == Op::choose &&
                                  move.position->operands[0]->type.is_list();
  if (pieces.empty() && (move.position->op == Op::choose || is_choice_of_lists)) {
    const auto& branches =
        (is_choice_of_lists ? move.position->operands[0] : move.position)->operands;
    for (const std::size_t branch : {1, 2}) {
      MoveRule& piece = pieces.emplace_back(move);
      piece.clauses.push_back(condition(branch == 1 ? branches[0] : negation(branches[0])));
      std::vector<Expr> values = move.position->operands;
      values[0] = branches[branch];
      piece.position = is_choice_of_lists ? make(Op::part, std::move(values)) : branches[branch];
    }
  }
  if (pieces.empty()) return {std::move(move)};
  std::vector<MoveRule> all;
  for (MoveRule& piece : pieces)
    std::ranges::move(simplified(std::move(piece), game, bounds), std::back_inserter(all));
  return all;
}

void simplify_play(Game& game, const Bounds& bounds) {
  Bounds there = bounds;
  for (rules::Ending& ending : game.endings) {
    ending.condition = simplified(ending.condition, game, there);
    there.assume(ending.condition, false);
  }
  if (game.objective) game.objective->at_end = simplified(game.objective->at_end, game, bounds);
  for (MoveRule& move : std::exchange(game.moves, {}))
    std::ranges::move(simplified(std::move(move), game, there), std::back_inserter(game.moves));
}

}  // namespace referee::analysis
