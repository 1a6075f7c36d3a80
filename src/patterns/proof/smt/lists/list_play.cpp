#include "patterns/proof/smt/lists/list_play.hpp"

namespace referee::patterns::smt {

using rules::Expr;

std::array<Cell, 2> ListState::ends() const {
  const z3::expr& length = totals[kLength];
  return {{{first, length.ctx().num_val(0, length.get_sort())}, {last, length - 1}}};
}

std::vector<rules::Interval> ListDomain::box_for(const Summary& summary) const {
  std::vector<rules::Interval> box = constants.box;
  for (std::size_t index = 0; index < lists.size(); ++index) {
    const SummarisedList& list = summary.lists[index];
    for (const Expr& item : {list.item, list.first, list.last})
      box[item->slot] = lists[index].items;
    box[list.place->slot] = box[list.length()->slot] = {0, lists[index].most_items};
  }
  for (const ListMove& move : summary.moves) {
    for (const Touch& touch : move.touches) box[touch.item->slot] = lists[touch.list].items;
  }
  return box;
}

ListPlay::ListPlay(const Numbers& numbers, const Summary& summary, const ListDomain& domain)
    : numbers_(numbers),
      summary_(summary),
      encoder_(numbers, summary.game, domain.box_for(summary)),
      facts_(summary.lists.size()),
      has_constants_(numbers.truth(true)) {
  const Term constants = encoder_.encode(domain.constants.condition());
  has_constants_ = either(constants.value, constants.fails);
  for (const SummarisedList& list : summary.lists) {
    const FoldTerms& terms =
        terms_.emplace_back(numbers, encoder_, list, domain.lists[terms_.size()]);
    Totals totals = terms.of_any("whole");
    // A fold that speaks of the length has this variable for it, which play then never changes.
    totals[kLength] = encoder_.variable(list.length()->slot);
    has_constants_ = both(has_constants_, terms.is_in_range(kLength, totals[kLength]));
    root_.lists.push_back(
        {totals, encoder_.variable(list.first->slot), encoder_.variable(list.last->slot)});
  }
  for (const SummarisedNumber& each : summary.numbers)
    root_.numbers.push_back(encoder_.variable(each.state->slot));
  if (summary.has_turn) root_.numbers.back() = numbers.number(summary.numbers.back().named->value);
}

z3::expr ListPlay::is_root() const {
  z3::expr all = both(has_constants_, has_ends(root_));
  for (std::size_t list = 0; list < terms_.size(); ++list)
    all = both(all, is_list(list, root_.lists[list].totals));
  for (std::size_t index = 0; index < root_.numbers.size(); ++index) {
    if (!summary_.numbers[index].is_signed) all = all && root_.numbers[index] >= 0;
  }
  return all;
}

z3::expr ListPlay::is_list(std::size_t list, const Totals& totals) const {
  const FoldTerms& terms = terms_[list];
  return both(terms.are_in_range(totals), facts_[list] != nullptr
                                              ? facts_[list]->hold_of(terms.atoms_of(totals))
                                              : numbers_.truth(true));
}

Rest ListPlay::without(std::size_t list, const Totals& whole, const Totals& taken) const {
  Rest rest = terms_[list].without(whole, taken);
  rest.fits = both(rest.fits, is_list(list, rest.totals));
  return rest;
}

z3::expr ListPlay::has_ends(const Situation& situation) const {
  z3::expr all = numbers_.truth(true);
  for (std::size_t list = 0; list < terms_.size(); ++list) {
    if (!summary_.lists[list].uses_ends) continue;
    const FoldTerms& terms = terms_[list];
    const Totals& totals = situation.lists[list].totals;
    const auto [first, last] = situation.lists[list].ends();
    const Rest between = without(list, totals, terms.joined(terms.of(first), terms.of(last)));
    all = all && terms.is_item(first.item) && terms.is_item(last.item) &&
          z3::implies(totals[kLength] == 1,
                      first.item == last.item && terms.are_equal(totals, terms.of(first))) &&
          z3::implies(totals[kLength] > 1, between.fits);
  }
  return all;
}

void ListPlay::bind(const Expr& variable, const z3::expr& value, Binding& binding) const {
  binding.names.push_back(encoder_.variable(variable->slot));
  binding.values.push_back(value);
}

Binding ListPlay::binding_of(const Situation& situation) const {
  Binding binding;
  for (std::size_t index = 0; index < terms_.size(); ++index) {
    const SummarisedList& list = summary_.lists[index];
    const auto& [totals, first, last] = situation.lists[index];
    const Totals none = terms_[index].of_nothing();
    for (std::size_t fold = 0; fold < totals.size(); ++fold) {
      bind(list.folds[fold].variable, totals[fold], binding);
      bind(list.folds[fold].is_empty,
           z3::ite(totals[fold] == none[fold], numbers_.number(1), numbers_.number(0)), binding);
    }
    bind(list.first, first, binding);
    bind(list.last, last, binding);
  }
  for (std::size_t index = 0; index < situation.numbers.size(); ++index)
    bind(summary_.numbers[index].state, situation.numbers[index], binding);
  return binding;
}

Term ListPlay::term_in(const Binding& binding, const Expr& expression) {
  const z3::expr value = value_in(binding, expression);
  return {value, substituted(encoded_.at(expression).fails, binding.names, binding.values)};
}

z3::expr ListPlay::value_in(const Binding& binding, const Expr& expression) {
  auto known = encoded_.find(expression);
  if (known == encoded_.end())
    known = encoded_.emplace(expression, encoder_.encode(expression)).first;
  return substituted(known->second.value, binding.names, binding.values);
}

std::vector<const ListMove*> ListPlay::moves_at(const Situation& situation) {
  Binding turn;
  if (summary_.has_turn) bind(summary_.numbers.back().state, situation.numbers.back(), turn);
  std::vector<const ListMove*> moves;
  for (const ListMove& move : summary_.moves) {
    const Term allowed = term_in(turn, move.exists);
    if (!either(allowed.value, allowed.fails).simplify().is_false()) moves.push_back(&move);
  }
  return moves;
}

void ListPlay::bind_what_is_taken(const ListMove& move, Binding& binding) const {
  for (const Touch& touch : move.touches)
    bind(touch.item, numbers_.new_variable("touched"), binding);
  if (!move.segment) return;
  const Totals totals = terms_[move.segment->list].of_any("segment");
  for (std::size_t fold = 0; fold < totals.size(); ++fold)
    bind(summary_.lists[move.segment->list].folds[fold].of_segment, totals[fold], binding);
}

void ListPlay::cut(const Segment& segment, const Binding& binding, std::span<const KnownCell> known,
                   Totals& taken, Taking& taking) {
  const SummarisedList& list = summary_.lists[segment.list];
  const FoldTerms& terms = terms_[segment.list];
  const z3::expr from = value_in(binding, segment.from);
  const z3::expr to = value_in(binding, segment.to);
  for (std::size_t fold = 0; fold < taken.size(); ++fold)
    taken[fold] = value_in(binding, list.folds[fold].of_segment);
  taking.is_placed =
      taking.is_placed && 0 <= from && from <= to && to <= value_in(binding, list.length());
  taking.facts = taking.facts && is_list(segment.list, taken) && taken[kLength] == to - from;
  for (const auto& [owner, cell] : known) {
    if (owner != segment.list) continue;
    taking.facts = taking.facts && z3::implies(from == cell.place && taken[kLength] == 1,
                                               terms.are_equal(taken, terms.of(cell)));
  }
}

Taking ListPlay::take(const ListMove& move, const Situation& situation, Binding& binding,
                      std::vector<KnownCell> known) {
  bind_what_is_taken(move, binding);
  Taking taking{numbers_.truth(true), numbers_.truth(true)};
  for (const Touch& touch : move.touches)
    taking.cells.push_back({value_in(binding, touch.item), value_in(binding, touch.place)});
  for (std::size_t list = 0; list < terms_.size(); ++list) {
    const FoldTerms& terms = terms_[list];
    const Totals& whole = situation.lists[list].totals;
    for (const Cell& end : situation.lists[list].ends()) {
      if (summary_.lists[list].uses_ends) known.push_back({list, end});
    }
    std::optional<Totals> taken;
    if (move.segment && move.segment->list == list)
      cut(*move.segment, binding, known, taken.emplace(terms.of_nothing()), taking);
    for (std::size_t index = 0; index < move.touches.size(); ++index) {
      if (move.touches[index].list != list) continue;
      // It might be in the segment or outside it.
      if (move.segment && move.segment->list == list) throw Inexpressible();
      const Cell& cell = taking.cells[index];
      taking.is_placed = taking.is_placed && 0 <= cell.place && cell.place < whole[kLength];
      for (std::size_t other = 0; other < index; ++other) {
        if (move.touches[other].list == list)
          taking.is_placed = taking.is_placed && taking.cells[other].place != cell.place;
      }
      taking.facts = both(taking.facts, terms.is_item(cell.item));
      for (const auto& [owner, there] : known) {
        if (owner == list)
          taking.facts = taking.facts && (there.place != cell.place || there.item == cell.item);
      }
      taken = taken ? terms.joined(*taken, terms.of(cell)) : terms.of(cell);
    }
    taking.rests.push_back(whole);
    if (!taken) continue;
    const Rest rest = without(list, whole, *taken);
    taking.rests.back() = rest.totals;
    taking.facts = taking.facts && rest.fits;
  }
  return taking;
}

/// An item that nothing is known of, unless the end stays where it is.
z3::expr ListPlay::end_after(const Step& step, const Binding& binding, std::size_t list,
                             const Cell& end) {
  const ListMove& move = *step.move;
  if (!summary_.lists[list].uses_ends) return end.item;
  z3::expr unknown = numbers_.new_variable("end");
  if (!summary_.lists[list].keeps_order) return unknown;
  z3::expr item = end.item;
  for (std::size_t index = 0; index < move.touches.size(); ++index) {
    const Touch& touch = move.touches[index];
    if (touch.list != list) continue;
    item = z3::ite(step.before[index].place == end.place,
                   touch.after ? value_in(binding, touch.after) : unknown, item);
  }
  if (!move.segment || move.segment->list != list) return item;
  return z3::ite(value_in(binding, move.segment->from) <= end.place &&
                     end.place < value_in(binding, move.segment->to),
                 unknown, item);
}

Step ListPlay::step_of(const ListMove& move, const Situation& situation, const Binding& binding,
                       const Taking& taking) {
  const Term allowed = term_in(binding, move.exists);
  Step step{&move, taking.cells, {}, allowed.value, numbers_.truth(false), numbers_.number(0)};
  const auto value_of = [&](const Expr& expression, bool is_signed = true) {
    const Term term = term_in(binding, expression);
    step.fails = either(step.fails, term.fails);
    if (!is_signed) step.exists = step.exists && term.value >= 0;
    return term.value;
  };
  const auto add = [&](std::size_t list, const Expr& item, const z3::expr& place) {
    step.after.push_back({list, {value_of(item, summary_.lists[list].is_signed), place}});
  };
  for (const Touch& touch : move.touches) {
    const z3::expr place = value_of(touch.place);
    if (touch.after) add(touch.list, touch.after, place);
  }
  for (const Addition& each : move.added) add(each.list, each.item, numbers_.number(0));
  if (move.segment)
    std::ignore = std::pair(value_of(move.segment->from), value_of(move.segment->to));
  for (std::size_t index = 0; index < move.numbers.size(); ++index) {
    step.next.numbers.push_back(
        value_of(move.numbers[index], summary_.numbers[index].is_signed).simplify());
  }
  step.score = value_of(move.score);
  step.fails = either(allowed.fails, both(allowed.value, either(!taking.is_placed, step.fails)));
  for (std::size_t list = 0; list < terms_.size(); ++list) {
    Totals totals = taking.rests[list];
    for (const auto& [owner, cell] : step.after) {
      if (owner == list) totals = terms_[list].joined(totals, terms_[list].of(cell));
    }
    const auto [first, last] = situation.lists[list].ends();
    step.next.lists.push_back({std::move(totals), end_after(step, binding, list, first),
                               end_after(step, binding, list, last)});
  }
  return step;
}

std::vector<OpenStep> ListPlay::open_steps(const Situation& situation) {
  std::vector<OpenStep> steps;
  for (const ListMove* move : moves_at(situation)) {
    Binding binding = binding_of(situation);
    for (const Selection& choice : move->choices) {
      const std::string& name = summary_.game.name_of(choice.variable->slot);
      bind(choice.variable, numbers_.new_variable(name.c_str()), binding);
    }
    const Taking taking = take(*move, situation, binding, {});
    const Step step = step_of(*move, situation, binding, taking);
    z3::expr are_items = numbers_.truth(true);
    for (std::size_t index = 0; index < move->touches.size(); ++index)
      are_items =
          both(are_items, terms_[move->touches[index].list].is_item(step.before[index].item));
    steps.push_back({step, taking.is_placed && taking.facts && step.exists,
                     are_items && z3::implies(taking.is_placed, taking.facts) && step.fails});
  }
  return steps;
}

}  // namespace referee::patterns::smt
