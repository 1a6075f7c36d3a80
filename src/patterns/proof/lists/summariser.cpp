#include "patterns/proof/lists/summariser.hpp"

#include <algorithm>

#include "analysis/terms.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::patterns {
namespace {

using analysis::at_most;
using analysis::both;
using analysis::replaced;
using rules::Expr;
using rules::make;
using rules::number;
using rules::Op;

constexpr std::size_t kMostFolds = 8;

/// Whether it can be tidied as a sum, and lose nothing that fails.
bool is_plain(const Expr& term) {
  return !any_node(term, [](const Expr& node) {
    return !node->operands.empty() && node->op != Op::add && node->op != Op::subtract;
  });
}

}  // namespace

Expr failing_unless(const Expr& holds, const Expr& value) {
  const Expr failure = make(Op::divide, {number(1), number(0)});
  return make(Op::choose, {holds, value,
                           value->type.is_number() ? failure : analysis::equal(failure, failure)});
}

Expr without_bindings(const Expr& expression) {
  return rewritten(expression, [](const Expr& node) {
    if (node->op != Op::bind) return node;
    return replaced(node->operands[0], *node->clauses[0].slot,
                    node->clauses[0].expression->operands[0]);
  });
}

Summariser::Summariser(Summary& summary) : summary_(summary), game_(summary.game) {
  for (std::size_t index = 0; index < summary.lists.size(); ++index) {
    SummarisedList& list = summary.lists[index];
    list.item = new_number("item");
    list.place = new_number("place");
    list.first = new_number("first");
    list.last = new_number("last");
    fold_of(index, Op::add, number(1), rules::truth(true));
    fold_of(index, Op::add, list.item, rules::truth(true));
    list.uses_sum = false;
  }
}

Expr Summariser::new_number(const std::string& name) {
  game_.variables.push_back({name, rules::Role::input});
  return game_.variable_at(game_.variables.size() - 1);
}

const ListFold& Summariser::fold_of(std::size_t index, Op combines, const Expr& term,
                                    const Expr& passes) {
  SummarisedList& list = summary_.lists[index];
  std::vector<ListFold>& folds = list.folds;
  const auto known = std::ranges::find_if(folds, [&](const ListFold& each) {
    return each.combines == combines && are_same(each.passes, passes) &&
           (are_same(each.term, term) || (is_plain(each.term) && is_plain(term) &&
                                          analysis::constant_difference(each.term, term) == 0));
  });
  list.uses_sum = list.uses_sum || known - folds.begin() == kSum;
  if (known != folds.end()) return *known;
  const auto is_known = [&](std::size_t slot) {
    return slot == list.item->slot ||
           (list.keeps_places && (slot == list.place->slot || slot == list.length()->slot)) ||
           (std::ranges::count(game_.inputs, slot, &rules::Input::slot) > 0 &&
            !game_.variables[slot].type.is_list());
  };
  if (!std::ranges::all_of(term->free_slots, is_known) ||
      !std::ranges::all_of(passes->free_slots, is_known) || folds.size() == kMostFolds)
    throw Inexpressible();
  folds.push_back({combines, term, passes, new_number("fold"), new_number("is_empty"),
                   new_number("of_segment")});
  return folds.back();
}

std::optional<Summariser::View> Summariser::view_of(const Expr& list) const {
  const bool is_cut = list->op == Op::slice || list->op == Op::tail;
  for (std::size_t index = 0; index < summary_.lists.size(); ++index) {
    if (!are_same(is_cut ? list->operands[0] : list, summary_.lists[index].state)) continue;
    return View{index, is_cut ? list->operands[1] : nullptr,
                list->op == Op::slice ? list->operands[2] : nullptr};
  }
  return std::nullopt;
}

std::size_t Summariser::list_behind(const Expr& list) const {
  if (list->op == Op::with_item) return list_behind(list->operands[0]);
  const std::optional<View> view = view_of(list);
  if (!view || view->from) throw Inexpressible();
  return view->list;
}

Expr Summariser::place_in(std::size_t list, const Expr& written) {
  return written->op == Op::from_end ? analysis::plus(summary_.lists[list].length(), written->value)
                                     : said(written);
}

Expr Summariser::total_of(const View& view, Op combines, const Expr& term, Expr passes) {
  const SummarisedList& list = summary_.lists[view.list];
  const bool is_extreme = combines == Op::min || combines == Op::max;
  if (view.from && move_ && !list.keeps_places && !is_extreme) {
    const auto [index, from, to] = segment_of(view);
    return failing_unless(
        both(at_most(number(0), from), both(at_most(from, to), at_most(to, list.length()))),
        fold_of(view.list, combines, term, passes).of_segment);
  }
  Expr can_be_had;
  for (const Expr* end : {&view.from, &view.to}) {
    if (!*end || (end == &view.from && rules::is_number(*end, 0))) continue;
    const Expr place = place_in(view.list, *end);
    if ((*end)->op != Op::from_end) can_be_had = both(can_be_had, at_most(number(0), place));
    passes =
        both(make(end == &view.from ? Op::greater_equal : Op::less, {list.place, place}), passes);
  }
  const ListFold& fold = fold_of(view.list, combines, term, passes);
  if (is_extreme) can_be_had = both(can_be_had, analysis::equal(fold.is_empty, number(0)));
  return can_be_had ? failing_unless(can_be_had, fold.variable) : fold.variable;
}

/// Of the items that equal `wanted`, or of all if that is null.
Expr Summariser::count_of(const Expr& list, const Expr& wanted) {
  const std::optional<View> view = view_of(list);
  if (!view) throw Inexpressible();
  return total_of(
      *view, Op::add, number(1),
      wanted ? make(Op::equal, {summary_.lists[view->list].item, wanted}) : rules::truth(true));
}

Expr Summariser::summarised(const rules::Expression& fold) {
  const auto& [slot, set] = fold.clauses[0];
  const Expr indexed = list_indexed_by(*set);
  const std::optional<View> view = view_of(indexed                 ? indexed
                                           : set->op == Op::sorted ? set->operands[0]
                                                                   : set);
  if (!slot || !view || (indexed && view->from)) throw Inexpressible();
  const SummarisedList& list = summary_.lists[view->list];
  const Expr at_place = make(Op::element, {list.state, list.place});
  const Expr length = make(Op::length, {list.state});
  const auto of_item = [&](const Expr& written) {
    return rewritten(replaced(written, *slot, indexed ? list.place : list.item),
                     [&](const Expr& node) {
                       return are_same(node, at_place) ? list.item
                              : are_same(node, length) ? list.length()
                                                       : node;
                     });
  };
  Expr passes;
  for (const rules::Clause& clause : std::span(fold.clauses).subspan(1)) {
    if (clause.slot) throw Inexpressible();
    passes = both(passes, of_item(clause.expression));
  }
  const Expr term = of_item(fold.operands[0]);
  if (fold.op == Op::count || fold.op == Op::any || fold.op == Op::all) {
    const Expr counted = fold.op == Op::all ? analysis::negation(term) : term;
    const Expr count = total_of(*view, Op::add, number(1), both(passes, counted));
    return fold.op == Op::count
               ? count
               : make(fold.op == Op::any ? Op::greater : Op::equal, {count, number(0)});
  }
  const std::string_view name = fold.builtin != nullptr ? fold.builtin->name : "";
  const Op combines = fold.op == Op::sum       ? Op::add
                      : fold.op == Op::xor_all ? Op::bit_xor
                      : name == "min"          ? Op::min
                      : name == "max"          ? Op::max
                                               : throw Inexpressible();
  return total_of(*view, combines, term, passes ? passes : rules::truth(true));
}

Expr Summariser::end_of(const Expr& list, const Expr& place) {
  const std::optional<View> view = view_of(list);
  const bool is_first = rules::is_number(place, 0);
  if (!view || view->from || (!is_first && (place->op != Op::from_end || place->value != -1)))
    throw Inexpressible();
  SummarisedList& whole = summary_.lists[view->list];
  whole.uses_ends = true;
  return failing_unless(at_most(number(1), whole.length()), is_first ? whole.first : whole.last);
}

Expr Summariser::said(const Expr& node) {
  const auto is_used = [&](const SummarisedList& list) {
    return rules::depends_on(node, list.state->slot);
  };
  if (std::ranges::none_of(summary_.lists, is_used)) return node;
  const std::vector<Expr>& operands = node->operands;
  if (node->op == Op::length) {
    return operands[0]->op == Op::where
               ? count_of(operands[0]->operands[0], operands[0]->operands[1])
               : count_of(operands[0], nullptr);
  }
  if (node->op == Op::element)
    return move_ ? item_of(operands[0], operands[1]) : end_of(operands[0], operands[1]);
  if (node->op == Op::member && view_of(operands[1]))
    return make(Op::greater, {count_of(operands[1], operands[0]), number(0)});
  if (Expr match = move_ ? match_of(*node) : nullptr) return match;
  if (node->form == rules::Form::fold) return summarised(*node);
  if (!node->clauses.empty() || operands.empty()) throw Inexpressible();
  rules::Expression copy = *node;
  copy.written_as = nullptr;
  for (Expr& operand : copy.operands) operand = said(operand);
  return make(std::move(copy));
}

Expr Summariser::scalar(const Expr& expression) {
  move_.reset();
  return said(without_bindings(expression));
}

}  // namespace referee::patterns
