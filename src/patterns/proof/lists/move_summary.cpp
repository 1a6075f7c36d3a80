#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/proof/lists/summariser.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::patterns {
namespace {

using analysis::both;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

constexpr std::size_t kMostTouches = 3;

void rename(rules::MoveRule& rule, std::size_t slot, const Expr& value) {
  analysis::for_each_expression(rule,
                                [&](Expr& each) { each = analysis::replaced(each, slot, value); });
}

bool are_equal(const Expr& one, const Expr& other) {
  return analysis::constant_difference(one, other) == 0;
}

Expr places_of(const SummarisedList& list) {
  return analysis::range(number(0), analysis::plus(list.length(), -1));
}

}  // namespace

Segment& Summariser::segment_of(const View& view) {
  const Segment own{view.list, place_in(view.list, view.from),
                    view.to ? place_in(view.list, view.to) : summary_.lists[view.list].length()};
  std::optional<Segment>& known = move_->segment;
  if (!known) known = own;
  if (known->list != own.list || !are_equal(known->from, own.from) || !are_equal(known->to, own.to))
    throw Inexpressible();
  return *known;
}

std::size_t Summariser::touch_at(std::size_t list, const Expr& written) {
  const Expr place = place_in(list, written);
  std::vector<Touch>& touches = move_->touches;
  const auto known = std::ranges::find_if(touches, [&](const Touch& each) {
    return each.list == list && are_equal(each.place, place);
  });
  if (known != touches.end()) return known - touches.begin();
  if (touches.size() == kMostTouches) throw Inexpressible();
  const Expr item = new_number("touched");
  touches.push_back({list, place, item, item});
  return touches.size() - 1;
}

/// What a list holds there that is made by writing into the state's.
Expr Summariser::item_of(const Expr& list, const Expr& place) {
  const std::size_t whole = list_behind(list);
  const std::size_t index = touch_at(whole, place);
  if (list->op == Op::with_item) {
    return touch_at(whole, list->operands[1]) == index ? said(list->operands[2])
                                                       : item_of(list->operands[0], place);
  }
  const Touch& touch = move_->touches[index];
  return failing_unless(make(Op::member, {touch.place, places_of(summary_.lists[whole])}),
                        touch.item);
}

Expr Summariser::match_of(const rules::Expression& comparison) {
  const std::string_view name = comparison.builtin != nullptr ? comparison.builtin->name : "";
  if ((name != "==" && name != "!=") || comparison.operands[1]->op != Op::members) return nullptr;
  const std::optional<View> view = view_of(comparison.operands[0]);
  const std::vector<Expr>& wanted = comparison.operands[1]->operands;
  const auto is_number = [](const Expr& each) { return each->op == Op::number; };
  if (!view || !view->to || wanted.empty() || !std::ranges::all_of(wanted, is_number) ||
      contains(comparison.operands[0], Op::from_end) ||
      analysis::constant_difference(view->to, view->from) != std::ssize(wanted))
    return nullptr;
  const SummarisedList& list = summary_.lists[view->list];
  Expr matches = analysis::at_most(said(view->to), list.length());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const Expr item = item_of(list.state, analysis::plus(view->from, index));
    matches = both(matches, make(Op::equal, {item, wanted[index]}));
  }
  return failing_unless(analysis::at_most(number(0), said(view->from)),
                        name == "==" ? matches : analysis::negation(matches));
}

/// False unless `rest` is a start of the list, an end of it, or the two joined.
bool Summariser::remove_segment(std::size_t list, const Expr& rest) {
  const bool is_join = rest->op == Op::join;
  const std::optional<View> start = view_of(is_join ? rest->operands[0] : rest);
  const std::optional<View> end = is_join ? view_of(rest->operands[1]) : start;
  const auto is_start = [&](const std::optional<View>& view) {
    return view && view->list == list && view->to && rules::is_number(view->from, 0);
  };
  const auto is_end = [&](const std::optional<View>& view) {
    return view && view->list == list && view->from && !view->to;
  };
  if (is_join ? !is_start(start) || !is_end(end) : !is_start(start) && !is_end(end)) return false;
  segment_of({list, is_start(start) ? start->to : number(0), is_end(end) ? end->from : nullptr});
  return removes_segment_ = true;
}

/// False once the items may have moved.
bool Summariser::apply_edits(std::size_t list, const Expr& edited) {
  const std::vector<Expr>& operands = edited->operands;
  if (are_same(edited, summary_.lists[list].state)) return true;
  if (remove_segment(list, edited)) return false;
  if (edited->op == Op::join &&
      (operands[0]->op == Op::members || operands[1]->op == Op::members)) {
    const std::size_t written = operands[1]->op == Op::members ? 1 : 0;
    apply_edits(list, operands[1 - written]);
    for (const Expr& item : operands[written]->operands) {
      const Expr added = said(item);
      move_->added.push_back({list, added});
    }
    summary_.lists[list].keeps_order = false;
    return false;
  }
  if ((edited->op != Op::with_item && edited->op != Op::without) || !apply_edits(list, operands[0]))
    throw Inexpressible();
  const Expr after = edited->op == Op::with_item ? said(operands[2]) : nullptr;
  for (const Expr& place : std::span(operands).subspan(1, after ? 1 : operands.size() - 1)) {
    const std::size_t index = touch_at(list, place);
    if (!std::exchange(move_->touches[index].after, after)) throw Inexpressible();
  }
  return after != nullptr;
}

/// Bit vectors are slow to reason through a subtraction, so where the loop's variable is taken from
/// an item, what is left is chosen instead. False if it is not.
bool Summariser::choose_what_is_left(rules::MoveRule& rule, std::size_t slot, const Expr& set) {
  Expr taking;
  std::ignore = any_node(rule.position, [&](const Expr& node) {
    const auto is_chosen_later = [&](std::size_t each) {
      return game_.variables[each].role == rules::Role::loop;
    };
    if (node->op == Op::subtract && are_same(node->operands[1], rules::variable(slot)) &&
        node->operands[0]->op == Op::element &&
        std::ranges::none_of(node->operands[0]->free_slots, is_chosen_later))
      taking = node;
    return taking != nullptr;
  });
  if (!taking || set->op != Op::range) return false;
  const Expr heap = said(taking->operands[0]);
  const Expr first = said(set->operands[0]);
  const Expr last = said(set->operands[1]);
  const Expr left = new_number("left");
  const Expr fewest = analysis::minus(heap, last);
  const Expr most = analysis::minus(heap, first);
  Expr& exists = move_->exists;
  // The differences may leave out what fails.
  for (const Expr& each : {first, last, heap}) exists = both(exists, make(Op::equal, {each, each}));
  exists = both(exists, both(analysis::at_most(fewest, left),
                             make(Op::less, {left, analysis::plus(most, 1)})));
  move_->choices.push_back({left, analysis::range(fewest, most)});
  rule.position = rewritten(rule.position,
                            [&](const Expr& node) { return are_same(node, taking) ? left : node; });
  rename(rule, slot, make(Op::subtract, {taking->operands[0], left}));
  return true;
}

void Summariser::enter(rules::MoveRule& rule, const rules::Clause& clause) {
  const auto require = [&](const Expr& holds) { move_->exists = both(move_->exists, holds); };
  const Expr set = clause.expression;
  if (!clause.slot) return require(said(set));
  if (choose_what_is_left(rule, *clause.slot, set)) return;
  const Expr chosen = new_number(std::string(game_.name_of(*clause.slot)));
  const bool is_search = set->op == Op::where;
  const Expr values =
      is_search ? places_of(summary_.lists[list_behind(set->operands[0])]) : said(set);
  move_->choices.push_back({chosen, values});
  if (is_search) {
    // It is evaluated even for an empty list.
    const Expr wanted = said(set->operands[1]);
    require(make(Op::equal, {wanted, wanted}));
  }
  require(make(Op::member, {chosen, values}));
  if (is_search)
    require(make(Op::equal, {item_of(set->operands[0], chosen), said(set->operands[1])}));
  rename(rule, *clause.slot, chosen);
}

ListMove Summariser::move_of(rules::MoveRule rule) {
  move_ = ListMove{.exists = rules::truth(true)};
  removes_segment_ = false;
  analysis::for_each_expression(rule, [](Expr& each) { each = without_bindings(each); });
  for (const rules::Clause& clause : rule.clauses) enter(rule, clause);
  if (rule.position->op != Op::part) throw Inexpressible();
  std::size_t list = 0;
  for (const Expr& value : rule.position->operands) {
    if (value->type.is_list()) {
      apply_edits(list++, value);
    } else {
      const Expr next = said(value);
      move_->numbers.push_back(next);
    }
  }
  const Expr score = rule.score ? said(rule.score) : number(0);
  move_->score = score;
  const auto is_edit_beside_segment = [&](const Touch& touch) {
    return touch.list == move_->segment->list && touch.after != touch.item;
  };
  if (move_->segment &&
      (!removes_segment_ || std::ranges::any_of(move_->touches, is_edit_beside_segment)))
    throw Inexpressible();
  return *std::exchange(move_, std::nullopt);
}

}  // namespace referee::patterns
