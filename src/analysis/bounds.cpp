#include "analysis/bounds.hpp"

#include <algorithm>
#include <array>

#include "rules/builtins/builtin.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::analysis {
namespace {

constexpr Interval kAnyCharacter{0, 127};

Interval apply(Op op, Interval left, Interval right) {
  return rules::builtin_for(op).range.value(std::array{left, right});
}

Interval characters_of_answers(const rules::Game& game) {
  Interval all = kAnyCharacter;
  for (const std::string& word : game.answers) {
    for (const unsigned char each : word) all.high = std::max<Int128>(all.high, each);
  }
  return all;
}

Interval only(Int128 value) {
  return {value, value};
}

/// The n of an exponent `ilog(base, n)`, or null.
Expr argument_of_log(const Expr& exponent, const Expr& base) {
  const bool is_log = exponent->op == Op::ilog && rules::are_same(exponent->operands[0], base);
  return is_log ? exponent->operands[1] : nullptr;
}

}  // namespace

Bounds::Bounds(const rules::Game& game, rules::Budget& budget)
    : game_(&game), budget_(&budget), slots_(game.variables.size()) {
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    if (game.is_state(slot) && !game.variables[slot].is_signed) slots_[slot].low = 0;
  }
  if (game.case_slot) {
    const bool is_counted = game.framing == rules::Framing::counted;
    slots_[*game.case_slot] = {1, is_counted ? of(game.most_cases).high : rules::kMostItemsMade};
  }
  for (const rules::Input& input : game.inputs) {
    if (!input.low) {
      slots_[input.slot] = kAnyCharacter;
      continue;
    }
    slots_[input.slot] = {of(input.low).low, of(input.high).high};
    if (input.length) continue;
    if (input.low->op != Op::number)
      facts_.push_back(below(input.low, rules::variable(input.slot)));
    if (input.high->op != Op::number)
      facts_.push_back(below(rules::variable(input.slot), input.high));
  }
}

// Rewrites add variables.
Interval& Bounds::slot(std::size_t index) {
  if (index >= slots_.size()) slots_.resize(index + 1);
  return slots_[index];
}

Interval Bounds::of(const Expr& expression) const {
  budget_->spend(20);
  if (expression->type == rules::Type::condition && expression->op != Op::truth) return {0, 1};
  const auto& operands = expression->operands;
  switch (expression->form) {
    case rules::Form::literal:
      return only(expression->value);
    case rules::Form::variable:
      return expression->slot < slots_.size() ? slots_[expression->slot] : Interval{};
    case rules::Form::choice:
      return hull(given(operands[0], true).of(operands[1]),
                  given(operands[0], false).of(operands[2]));
    case rules::Form::fold:
      return of_fold(expression);
    case rules::Form::call:
      return of_operator(expression);
    case rules::Form::constructor:
      break;
  }
  Interval all{1, 0};
  for (const Expr& member : operands) all = hull(all, of(member));
  return all;
}

Interval Bounds::of_operator(const Expr& expression) const {
  const Op op = expression->op;
  const auto& operands = expression->operands;
  if (op == Op::length) return {0, most_members(operands[0])};
  if (const auto known = answers_.find(op); known != answers_.end()) return known->second;
  if (op == Op::provided) {
    const Bounds there = given(operands[0]);
    return {std::max(there.of(operands[1]).low,
                     rules::negated(only(there.largest_gap(number(0), operands[1]))).low),
            there.largest_gap(operands[1], number(0))};
  }
  if (op == Op::prefix_sums)
    return rules::times(hull(of(operands[0]), {0, 0}), {0, most_members(operands[0])});
  if (op == Op::answer) return characters_of_answers(*game_);
  std::vector<Interval> bounds(operands.size());
  std::ranges::transform(operands, bounds.begin(),
                         [&](const Expr& operand) { return of(operand); });
  Interval values = expression->builtin->range.value(bounds);
  if (operands.size() != 2) return values;
  const Interval x = bounds[0];
  const Interval y = bounds[1];
  if (x.low == x.high && y.low == y.high && x.is_bounded() && y.is_bounded()) {
    if (op == Op::bit_and) return only(x.low & y.low);
    if (op == Op::bit_or) return only(x.low | y.low);
    if (op == Op::bit_xor) return only(x.low ^ y.low);
  }
  if (op == Op::bit_and && (x.low >= 0 || y.low >= 0))
    return {0, std::min(x.low >= 0 ? x.high : kInt128Max, y.low >= 0 ? y.high : kInt128Max)};
  if (op == Op::ilog && y.high < kInt128Max)
    return {0, rules::ilog(std::max<Int128>(x.low, 2), y.high)};
  if (op == Op::power && x.low >= 0) {
    // b ** ilog(b, n) is at most n, however far apart the limits of b lie.
    if (const Expr bound = argument_of_log(operands[1], operands[0]))
      values.high = std::min(values.high, std::max<Int128>(of(bound).high, 1));
  }
  return values;
}

Int128 Bounds::enter_and_count(std::span<const rules::Clause> clauses) {
  Interval times{0, 1};
  for (const rules::Clause& clause : clauses) {
    if (clause.slot) times = apply(Op::multiply, times, {0, most_members(clause.expression)});
    enter(clause);
  }
  return times.high;
}

Interval Bounds::of_fold(const Expr& fold) const {
  if (fold->op == Op::scan || fold->op == Op::climb) return of_carried(fold);
  Bounds inside = *this;
  const Interval times{0, inside.enter_and_count(fold->clauses)};
  return fold->builtin->range.value(std::array{inside.of(fold->operands[0]), times});
}

const rules::Input* Bounds::input_behind(const Expr& list) const {
  const Expr& whole = list->op == Op::element || list->op == Op::current ? list->operands[0] : list;
  if (whole->op != Op::variable || !game_->variables[whole->slot].is_input_list()) return nullptr;
  const std::size_t field = game_->variables[whole->slot].index;
  return field < game_->inputs.size() ? &game_->inputs[field] : nullptr;
}

std::vector<LinearSum> Bounds::facts_about_item(const Expr& item, const Expr& list) const {
  const rules::Input* input = input_behind(list);
  std::vector<LinearSum> facts;
  if (input == nullptr || !input->low || item->type.is_list()) return facts;
  const bool is_on_known_line = item->op == Op::element && list->op == Op::variable;
  const auto on_its_line = [&](const Expr& limit) {
    return rewritten(limit, [&](const Expr& node) {
      return node->op == Op::current ? make(Op::element, {node->operands[0], item->operands[1]})
                                     : node;
    });
  };
  const auto says_more = [&](const Expr& limit) {
    return limit->op != Op::number && (is_on_known_line || !contains(limit, Op::current));
  };
  if (says_more(input->low)) facts.push_back(below(on_its_line(input->low), item));
  if (says_more(input->high)) facts.push_back(below(item, on_its_line(input->high)));
  return facts;
}

Expr Bounds::length_of_items(const Expr& list) const {
  if (list->op == Op::zip) return number(2);
  if (list->op == Op::variable) {
    const rules::Input* input = input_behind(list);
    const bool is_given = input != nullptr && input->width && !input->shortest &&
                          !contains(input->width, Op::current);
    return is_given && !may_be_negative(input->width) ? input->width : nullptr;
  }
  if (list->op == Op::sorted || (list->form == rules::Form::call && list->builtin->keeps_order))
    return length_of_items(list->operands[0]);
  if ((list->op != Op::members && list->op != Op::collect) || list->operands.empty())
    return nullptr;
  const Expr first = length_of(list->operands[0]);
  const auto is_as_long = [&](const Expr& item) { return are_same(length_of(item), first); };
  return game_->is_fixed(first) && std::ranges::all_of(list->operands, is_as_long) ? first
                                                                                   : nullptr;
}

Expr Bounds::length_of(const Expr& list) const {
  const auto& operands = list->operands;
  const Op op = list->op;
  if (const rules::Input* input = op == Op::variable ? input_behind(list) : nullptr) {
    if (input->length && (!input->shortest || input->width) && !may_be_negative(input->length))
      return input->length;
  }
  if (const Expr length = op == Op::element ? length_of_items(operands[0]) : nullptr) return length;
  if (op == Op::members) return number(operands.size());
  if (op == Op::sorted || op == Op::with_item) return length_of(operands[0]);
  if (op == Op::prefix_sums) return plus(length_of(operands[0]), 1);
  if (op == Op::without) return plus(length_of(operands[0]), 1 - std::ssize(operands));
  if (op == Op::join) return plus(length_of(operands[0]), length_of(operands[1]));
  if (op == Op::set_bits) return make(Op::popcount, {operands[0]});
  if (op == Op::collect && list->clauses.size() == 1 && list->clauses[0].slot)
    return length_of(list->clauses[0].expression);
  if (op == Op::repeat && is_number(length_of(operands[0]), 1) && !may_be_negative(operands[1]))
    return operands[1];
  if (op == Op::range && is_at_most(operands[0], operands[1], -1))
    return plus(minus(operands[1], operands[0]), 1);
  return make(Op::length, {list});
}

bool Bounds::is_index(const Expr& list, const Expr& index) const {
  const Expr last = index->op == Op::from_end ? number(-index->value - 1) : index;
  if (may_be_negative(last)) return false;
  if (is_at_most(last, length_of(list), 1)) return true;
  if (list->op == Op::slice && !contains(list, Op::from_end)) {
    const Expr place = plus(list->operands[1], last);
    return is_at_most(place, list->operands[2], 1) && is_index(list->operands[0], place);
  }
  const rules::Input* input = input_behind(list);
  return input != nullptr && input->shortest && (list->op != Op::variable || !input->width) &&
         !contains(input->shortest, Op::current) && is_at_most(last, input->shortest, 1);
}

Int128 Bounds::most_members(const Expr& set) const {
  const auto& operands = set->operands;
  if (set->op == Op::range) {
    const Int128 gap = largest_gap(operands[1], operands[0]);
    return gap == kInt128Max ? gap : std::max<Int128>(gap + 1, 0);
  }
  if (set->op == Op::members) return operands.size();
  if (set->op == Op::variable && most_members_.contains(set->slot))
    return most_members_.at(set->slot);
  if (set->op == Op::prefix_sums) return most_members(operands[0]) + 1;
  if (set->op == Op::repeat) {
    const Interval count = rules::times({0, most_members(operands[0])}, of(operands[1]));
    return std::clamp<Int128>(count.high, 0, rules::kMostItemsMade);
  }
  if (set->op == Op::slice &&
      std::ranges::count(operands, Op::from_end, &rules::Expression::op) == 0)
    return std::clamp<Int128>(largest_gap(operands[2], operands[1]), 0, most_members(operands[0]));
  if (set->op == Op::where || set->op == Op::sorted || set->op == Op::with_item ||
      (set->form == rules::Form::call &&
       (set->builtin->keeps_order || set->builtin->never_lengthens)))
    return most_members(operands[0]);
  if (set->op == Op::choose) return std::max(most_members(operands[1]), most_members(operands[2]));
  if (set->op == Op::collect)
    return std::min(Bounds(*this).enter_and_count(set->clauses), rules::kMostItemsMade);
  if (set->op == Op::carried) return most_members(operands[0]);
  if (set->op == Op::scan || set->op == Op::climb)
    return std::min(Bounds(*this).enter_and_count(set->clauses), rules::kMostItemsMade) + 1;
  if (set->op == Op::children) return most_members(operands[0]) + 1;
  if (set->op == Op::join)
    return apply(Op::add, only(most_members(operands[0])), only(most_members(operands[1]))).high;
  if (const rules::Input* input = input_behind(set)) {
    if (const Expr& length = set->op == Op::variable ? input->length : input->width)
      return std::clamp<Int128>(of(length).high, 0, rules::kMostItemsMade);
  }
  const bool is_counted = set->builtin != nullptr && set->builtin->most_items != nullptr;
  return is_counted ? set->builtin->most_items(of(set)) : rules::kMostItemsMade;
}

bool Bounds::may_be_negative(const Expr& integer) const {
  return of(integer).low < 0 && !is_at_most(number(0), integer);
}

bool Bounds::proves(const Expr& condition, bool holds) const {
  const auto& operands = condition->operands;
  const Op op = condition->op;
  if (op == Op::truth) return (condition->value != 0) == holds;
  if (op == Op::logical_not) return proves(operands[0], !holds);
  if (op == Op::not_equal) return proves(negation(condition), !holds);
  for (const auto& [assumed, value] : assumed_) {
    if (value == holds && are_same(assumed, condition)) return true;
  }
  if (op == Op::logical_and || op == Op::logical_or) {
    const bool needs_both = (op == Op::logical_and) == holds;
    if (proves(operands[0], holds) != needs_both) return !needs_both;
    return given(operands[0], op == Op::logical_and).proves(operands[1], holds);
  }
  const std::vector<LinearSum> tests = as_inequalities(condition);
  const auto is_shown = [&](const LinearSum& test) {
    const Expr sum = to_expression(test);
    return holds ? is_at_most(sum, number(0)) : is_at_most(number(1), sum);
  };
  return holds ? !tests.empty() && std::ranges::all_of(tests, is_shown)
               : std::ranges::any_of(tests, is_shown);
}

// Where nothing would be left the place is never reached, and any bounds will do.
void Bounds::narrow(const Expr& expression, Interval values) {
  if (expression->op != Op::variable) return;
  Interval& held = slot(expression->slot);
  const Interval both{std::max(held.low, values.low), std::min(held.high, values.high)};
  if (!both.is_empty()) held = both;
}

void Bounds::assume_below(const Expr& lesser, const Expr& greater, int gap) {
  narrow(lesser, {.high = apply(Op::subtract, of(greater), only(gap)).high});
  narrow(greater, {.low = apply(Op::add, of(lesser), only(gap)).low});
  LinearSum fact = below(lesser, greater, gap);
  // An interval holds all that a fact says of one variable alone.
  if (fact.terms.size() == 1 && fact.terms[0].first->op == Op::variable) {
    const auto& [variable, factor] = fact.terms[0];
    if (factor == 1) return narrow(variable, {.high = -fact.constant});
    if (factor == -1) return narrow(variable, {.low = fact.constant});
  }
  if (!fact.terms.empty()) facts_.push_back(std::move(fact));
}

void Bounds::assume(const Expr& condition, bool holds) {
  const auto& operands = condition->operands;
  const Op op = condition->op;
  if (op == Op::logical_not) return assume(operands[0], !holds);
  if (op == Op::not_equal) return assume(negation(condition), !holds);
  assumed_.emplace_back(condition, holds);
  if (op == (holds ? Op::logical_and : Op::logical_or)) {
    for (const Expr& operand : operands) assume(operand, holds);
  }
  if (op == Op::member && holds && operands[1]->op == Op::range) {
    assume_below(operands[1]->operands[0], operands[0], 0);
    assume_below(operands[0], operands[1]->operands[1], 0);
  }
  if (!rules::is_comparison(op) || !operands[0]->type.is_number()) return;
  if (op == Op::equal) {
    for (const std::size_t side : {0, 1}) {
      if (holds) {
        assume_below(operands[side], operands[1 - side], 0);
      } else if (is_at_most(operands[side], operands[1 - side])) {
        return assume_below(operands[side], operands[1 - side], 1);
      }
    }
    return;
  }
  const bool rises = (op == Op::less || op == Op::less_equal) == holds;
  const bool is_strict = (op == Op::less || op == Op::greater) == holds;
  assume_below(operands[rises ? 0 : 1], operands[rises ? 1 : 0], is_strict ? 1 : 0);
}

void Bounds::enter(const Clause& clause) {
  const Expr& set = clause.expression;
  if (!clause.slot) return assume(set);
  const Interval values = of(set);
  slot(*clause.slot) = values.is_empty() ? only(0) : values;
  // The uses of one `let` share its loops' variables.
  const auto is_stale = [&](const auto& entry) { return depends_on(entry.first, *clause.slot); };
  most_members_.erase(*clause.slot);
  std::erase_if(assumed_, is_stale);
  std::erase_if(facts_,
                [&](const LinearSum& fact) { return std::ranges::any_of(fact.terms, is_stale); });
  if (depends_on(set, *clause.slot)) return;
  if (set->type.depth > 1) {
    if (set->op == Op::variable && input_behind(set) != nullptr)
      most_members_[*clause.slot] = most_members(make(Op::element, {set, number(0)}));
    const Expr& parted = set->op == Op::carried ? set->operands[0] : set;
    const bool is_cut_up = parted->form == rules::Form::call &&
                           (parted->builtin->never_lengthens || parted->op == Op::children) &&
                           parted->operands[0]->type.depth == 1;
    if (is_cut_up) most_members_[*clause.slot] = most_members(parted->operands[0]);
    if (const Expr length = length_of_items(set))
      assume(equal(make(Op::length, {game_->variable_at(*clause.slot)}), length));
    return;
  }

  const Expr member = rules::variable(*clause.slot);
  if (is_binding(clause)) {
    if (set->operands[0]->type.is_number()) assume(equal(member, set->operands[0]));
    return;
  }
  for (LinearSum& fact : facts_about_item(member, set)) facts_.push_back(std::move(fact));
  if (set->op == Op::where) assume_below(member, length_of(set->operands[0]), 1);
  if (set->op == Op::set_bits) assume_below(member, set->operands[1], 1);
  if (set->op == Op::range) assume_below(set->operands[0], member, 0);
  constexpr std::array kUpToLastOperand{Op::range,  Op::divisors,      Op::digits,
                                        Op::primes, Op::prime_factors, Op::powers};
  if (std::ranges::count(kUpToLastOperand, set->op) > 0)
    assume_below(member, set->operands.back(), 0);
}

void Bounds::enter(std::span<const Clause> clauses) {
  for (const Clause& clause : clauses) enter(clause);
}

Bounds Bounds::given(const Expr& condition, bool holds) const {
  budget_->spend(slots_.size() + facts_.size());
  Bounds narrowed = *this;
  narrowed.assume(condition, holds);
  return narrowed;
}

void Bounds::for_each_part(const Expr& position,
                           const std::function<void(const Expr&, const Bounds&)>& visit) const {
  const auto& operands = position->operands;
  if (position->op == Op::part) return visit(position, *this);
  if (position->op == Op::choose) {
    given(operands[0], true).for_each_part(operands[1], visit);
    return given(operands[0], false).for_each_part(operands[2], visit);
  }
  Bounds inside = *this;
  inside.enter(position->clauses);
  for (const Expr& operand : operands) inside.for_each_part(operand, visit);
}

}  // namespace referee::analysis
