#include "patterns/proof/summary.hpp"

#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"
#include "rules/builtins/builtin.hpp"
#include "rules/moves.hpp"

namespace referee::patterns {
namespace {

using analysis::both;
using analysis::depends_on;
using analysis::replaced;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

constexpr std::size_t kMostFolds = 6;
constexpr std::size_t kMostTouches = 3;

Expr failing_unless(const Expr& holds, const Expr& value) {
  return make(Op::choose, {holds, value, make(Op::divide, {number(1), number(0)})});
}

Expr without_bindings(const Expr& expression) {
  return rewritten(expression, [](const Expr& node) {
    if (node->op != Op::bind) return node;
    return replaced(node->operands[0], *node->clauses[0].slot,
                    node->clauses[0].expression->operands[0]);
  });
}

void rename(rules::MoveRule& rule, std::size_t slot, const Expr& value) {
  analysis::for_each_expression(rule, [&](Expr& each) { each = replaced(each, slot, value); });
}

/// The list that is read, if the opening is it or the sum of its items.
Expr list_at_opening(const rules::Game& game) {
  const rules::Expression& start = *game.start;
  const bool is_sum_of_items =
      start.op == Op::comprehension && start.clauses.size() == 1 && start.clauses[0].slot &&
      are_same(start.operands[0], make(Op::part, {game.variable_at(*start.clauses[0].slot)}));
  if (!is_sum_of_items && (start.op != Op::part || game.has_splits())) return nullptr;
  const Expr& list = is_sum_of_items ? start.clauses[0].expression : start.operands[0];
  return list->op == Op::variable && list->type.depth == 1 ? list : nullptr;
}

class Summariser {
 public:
  Summariser(const rules::Game& game, const Expr& read)
      : summary_{.game = game, .read = read},
        game_(summary_.game),
        is_sum_(game.start->op != Op::part),
        list_(is_sum_ ? read : game.variable_at(game.state[0])),
        size_(make(Op::length, {list_})),
        read_size_(game.inputs[game.variables[read->slot].index].length) {
    const rules::Variable& state = game.variables[game.state[0]];
    summary_.is_signed = state.is_signed;
    summary_.keeps_places =
        !is_sum_ && !state.is_sorted && std::ranges::all_of(game.moves, [&](const auto& move) {
          return move.position->op == Op::part &&
                 analysis::writes_in(move.position->operands[0], list_);
        });
    if (read_size_->op != Op::variable || game.inputs[game.variables[read->slot].index].shortest)
      read_size_ = nullptr;
    summary_.item = new_number("item");
    summary_.place = new_number("place");
    std::ignore = fold_of(Op::add, number(1), rules::truth(true));
    std::ignore = fold_of(Op::add, summary_.item, rules::truth(true));
    summary_.uses_sum = false;
  }

  Summary summarise(Expr formula) && {
    if (is_sum_ && !game_.endings.empty()) throw Inexpressible();
    if (read_size_) formula = replaced(formula, read_size_->slot, size_);
    summary_.loses =
        scalar(without_bindings(replaced(formula, summary_.read->slot, list_)), nullptr);
    std::vector<Expr> all{summary_.loses};
    for (rules::Ending& ending : game_.endings)
      all.push_back(ending.condition = scalar(in_play(ending.condition), nullptr));
    for (const rules::MoveRule& rule : game_.moves) {
      const ListMove& move = summary_.moves.emplace_back(move_of(rule));
      all.push_back(move.exists);
      all.insert(all.end(), move.added.begin(), move.added.end());
      for (const Touch& touch : move.touches) all.insert(all.end(), {touch.place, touch.after});
    }
    for (const ListFold& fold : summary_.folds) all.insert(all.end(), {fold.term, fold.passes});
    summary_.constants = inputs_used(game_, all);
    if (has_lists(game_, summary_.constants)) throw Inexpressible();
    return std::move(summary_);
  }

 private:
  Expr new_number(const std::string& name, rules::Type type = rules::Type::integer) {
    game_.variables.push_back({name, rules::Role::input, 0, type});
    return game_.variable_at(game_.variables.size() - 1);
  }

  [[nodiscard]] Expr in_play(const Expr& written) const {
    if (depends_on(written, summary_.read->slot)) throw Inexpressible();
    return without_bindings(
        read_size_ && summary_.keeps_places ? replaced(written, read_size_->slot, size_) : written);
  }

  const ListFold& fold_of(Op combines, const Expr& term, const Expr& passes) {
    std::vector<ListFold>& folds = summary_.folds;
    const auto known = std::ranges::find_if(folds, [&](const ListFold& each) {
      return each.combines == combines && are_same(each.term, term) &&
             are_same(each.passes, passes);
    });
    summary_.uses_sum = summary_.uses_sum || known - folds.begin() == 1;
    if (known != folds.end()) return *known;
    for (const Expr& each : {term, passes}) {
      const auto is_known = [&](std::size_t slot) {
        const auto is_read = [&](const rules::Input& input) { return input.slot == slot; };
        return slot == summary_.item->slot ||
               (slot == summary_.place->slot && summary_.keeps_places) ||
               std::ranges::any_of(game_.inputs, is_read);
      };
      if (!std::ranges::all_of(each->free_slots, is_known) || folds.size() == kMostFolds)
        throw Inexpressible();
    }
    folds.push_back({combines, term, passes, new_number("fold"), new_number("is_empty")});
    return folds.back();
  }

  /// Null unless its loop is over the items or their places.
  Expr summarised(const rules::Expression& fold) {
    const auto& [slot, set] = fold.clauses[0];
    const bool is_over_items =
        are_same(set, list_) || (set->op == Op::sorted && are_same(set->operands[0], list_));
    if (!slot ||
        (!is_over_items && !are_same(set, analysis::range(number(0), analysis::plus(size_, -1))) &&
         !(list_indexed_by(*set) && are_same(list_indexed_by(*set), list_))))
      return nullptr;
    const Expr at_place = make(Op::element, {list_, summary_.place});
    const auto of_item = [&](const Expr& written) {
      return rewritten(
          replaced(written, *slot, is_over_items ? summary_.item : summary_.place),
          [&](const Expr& node) { return are_same(node, at_place) ? summary_.item : node; });
    };
    Expr passes = rules::truth(true);
    for (const rules::Clause& clause : std::span(fold.clauses).subspan(1)) {
      if (clause.slot) throw Inexpressible();
      passes = both(passes, of_item(clause.expression));
    }
    const Expr term = of_item(fold.operands[0]);
    if (fold.op == Op::sum || fold.op == Op::xor_all)
      return fold_of(fold.op == Op::sum ? Op::add : Op::bit_xor, term, passes).variable;
    if (fold.op == Op::count || fold.op == Op::any || fold.op == Op::all) {
      const Expr count = fold_of(Op::add, number(1),
                                 both(passes, fold.op == Op::all ? analysis::negation(term) : term))
                             .variable;
      return fold.op == Op::count
                 ? count
                 : make(fold.op == Op::any ? Op::greater : Op::equal, {count, number(0)});
    }
    const std::string_view name = fold.builtin != nullptr ? fold.builtin->name : "";
    if (name != "min" && name != "max") throw Inexpressible();
    const ListFold& extreme = fold_of(name == "min" ? Op::min : Op::max, term, passes);
    return failing_unless(analysis::equal(extreme.is_empty, number(0)), extreme.variable);
  }

  /// The index of the touch at that place.
  std::size_t touch_at(const Expr& written, ListMove& move) {
    const Expr place = written->op == Op::from_end
                           ? analysis::plus(summary_.folds[0].variable, written->value)
                           : scalar(written, &move);
    const auto known = std::ranges::find_if(move.touches, [&](const Touch& each) {
      return analysis::constant_difference(each.place, place) == 0;
    });
    if (known != move.touches.end()) return known - move.touches.begin();
    if (move.touches.size() == kMostTouches) throw Inexpressible();
    const Expr item = new_number("touched");
    move.touches.push_back({place, item, item});
    return move.touches.size() - 1;
  }

  /// What a list holds there that is made by writing into the state's.
  Expr item_of(const Expr& list, const Expr& place, ListMove& move) {
    const std::size_t index = touch_at(place, move);
    if (list->op == Op::with_item)
      return touch_at(list->operands[1], move) == index ? scalar(list->operands[2], &move)
                                                        : item_of(list->operands[0], place, move);
    if (!are_same(list, list_)) throw Inexpressible();
    const Touch& touch = move.touches[index];
    return failing_unless(
        make(Op::member,
             {touch.place,
              analysis::range(number(0), analysis::plus(summary_.folds[0].variable, -1))}),
        touch.item);
  }

  Expr scalar(const Expr& node, ListMove* move) {
    if (!depends_on(node, list_->slot)) return node;
    if (are_same(node, size_)) return summary_.folds[0].variable;
    if (node->op == Op::element && move != nullptr)
      return item_of(node->operands[0], node->operands[1], *move);
    if (node->op == Op::member && are_same(node->operands[1], list_))
      return make(
          Op::greater,
          {fold_of(Op::add, number(1), analysis::equal(summary_.item, node->operands[0])).variable,
           number(0)});
    Expr fold = node->form == rules::Form::fold ? summarised(*node) : nullptr;
    if (fold) return fold;
    if (!node->clauses.empty() || node->operands.empty()) throw Inexpressible();
    rules::Expression copy = *node;
    copy.written_as = nullptr;
    for (Expr& operand : copy.operands) operand = scalar(operand, move);
    return make(std::move(copy));
  }

  /// False once the items may have moved.
  bool apply_edits(const Expr& list, ListMove& move) {
    const std::vector<Expr>& operands = list->operands;
    if (are_same(list, list_)) return true;
    if (list->op == Op::join &&
        (operands[0]->op == Op::members || operands[1]->op == Op::members)) {
      const std::size_t written = operands[1]->op == Op::members ? 1 : 0;
      apply_edits(operands[1 - written], move);
      for (const Expr& item : operands[written]->operands)
        move.added.push_back(scalar(item, &move));
      return false;
    }
    if ((list->op != Op::with_item && list->op != Op::without) || !apply_edits(operands[0], move))
      throw Inexpressible();
    const Expr after = list->op == Op::with_item ? scalar(operands[2], &move) : nullptr;
    for (const Expr& place : std::span(operands).subspan(1, after ? 1 : operands.size() - 1)) {
      Touch& touch = move.touches[touch_at(place, move)];
      if (!std::exchange(touch.after, after)) throw Inexpressible();
    }
    return after != nullptr;
  }

  /// Bit vectors are slow to reason through a subtraction, so where the loop's variable is taken
  /// from an item, what is left is chosen instead. False if it is not.
  bool choose_what_is_left(rules::MoveRule& rule, std::size_t slot, const Expr& set,
                           ListMove& move) {
    Expr taking;
    std::ignore = any_node(rule.position, [&](const Expr& node) {
      const auto is_chosen_later = [&](std::size_t each) {
        return game_.variables[each].role == rules::Role::loop;
      };
      if (node->op == Op::subtract && are_same(node->operands[1], rules::variable(slot)) &&
          node->operands[0]->op != Op::subtract &&
          std::ranges::none_of(node->operands[0]->free_slots, is_chosen_later))
        taking = node;
      return taking != nullptr;
    });
    if (!taking || set->op != Op::range) return false;
    const Expr heap = scalar(taking->operands[0], &move);
    const Expr first = scalar(set->operands[0], &move);
    const Expr last = scalar(set->operands[1], &move);
    const Expr left = new_number("left");
    const Expr fewest = analysis::minus(heap, last);
    const Expr most = analysis::minus(heap, first);
    // The differences may leave out what fails.
    for (const Expr& each : {first, last, heap})
      move.exists = both(move.exists, make(Op::equal, {each, each}));
    move.exists = both(move.exists, both(analysis::at_most(fewest, left),
                                         make(Op::less, {left, analysis::plus(most, 1)})));
    move.choices.push_back({left, analysis::range(fewest, most)});
    rule.position = rewritten(
        rule.position, [&](const Expr& node) { return are_same(node, taking) ? left : node; });
    rename(rule, slot, make(Op::subtract, {taking->operands[0], left}));
    return true;
  }

  ListMove move_of(rules::MoveRule rule) {
    ListMove move{.exists = rules::truth(true)};
    analysis::for_each_expression(rule, [&](Expr& each) { each = in_play(each); });
    if (is_sum_)
      rename(rule, game_.state[0],
             move.touches.emplace_back(Touch{.item = new_number("touched")}).item);
    for (const auto& [slot, expression] : rule.clauses) {
      if (slot && choose_what_is_left(rule, *slot, expression, move)) continue;
      const Expr said = scalar(expression, &move);
      const Expr chosen = slot ? new_number(std::string(game_.name_of(*slot))) : nullptr;
      move.exists = both(move.exists, slot ? make(Op::member, {chosen, said}) : said);
      if (!slot) continue;
      move.choices.push_back({chosen, said});
      rename(rule, *slot, chosen);
    }
    const std::optional<std::vector<Expr>> values = rules::fixed_values_of(rule.position);
    if (!values) throw Inexpressible();
    if (!is_sum_) apply_edits(values->front(), move);
    if (is_sum_ && !values->empty()) {
      move.touches[0].after = values->front();
      move.added.assign(values->begin() + 1, values->end());
    }
    if (move.touches.empty()) throw Inexpressible();
    return move;
  }

  Summary summary_;
  rules::Game& game_;
  bool is_sum_;
  Expr list_;
  Expr size_;
  Expr read_size_;  // null unless it is a variable
};

}  // namespace

std::optional<Summary> summary_of(const rules::Game& game, const Expr& formula) {
  const auto has_limits = [](const rules::Input& input) { return input.low && !input.width; };
  const auto has_no_draw = [](const rules::Ending& ending) {
    return ending.outcome != rules::Outcome::draw;
  };
  if (!game.start || game.state.size() != 1 || game.objective || game.is_partizan() ||
      game.has_extra_turns() || !std::ranges::all_of(game.inputs, has_limits) ||
      !std::ranges::all_of(game.endings, has_no_draw))
    return std::nullopt;
  const Expr read = list_at_opening(game);
  try {
    return read ? std::optional(Summariser(game, read).summarise(formula)) : std::nullopt;
  } catch (const Inexpressible&) {
    return std::nullopt;
  }
}

}  // namespace referee::patterns
