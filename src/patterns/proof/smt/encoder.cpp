#include "patterns/proof/smt/encoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <algorithm>
#include <utility>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns::smt {
namespace {

using rules::Clause;
using rules::Expr;
using rules::Interval;
using rules::Op;

constexpr std::size_t kMostTerms = 20'000;

}  // namespace

bool has_at_most(Interval range, Int128 count) {
  Int128 width = 0;
  return range.is_empty() ||
         (range.is_bounded() && !__builtin_sub_overflow(range.high, range.low, &width) &&
          width < count);
}

Encoder::Encoder(const Numbers& numbers, const rules::Game& game, std::vector<Interval> box)
    : numbers_(numbers),
      game_(game),
      box_(std::move(box)),
      loop_values_(game.variables.size()),
      element_limits_(numbers.truth(true)) {}

// The suffix keeps a name apart from the words of SMT-LIB and from others spelled like it.
z3::expr Encoder::variable(std::size_t slot) const {
  return numbers_.variable(fmt::format("{}.{}", game_.name_of(slot), slot));
}

z3::expr Encoder::new_variable(std::size_t slot) {
  return numbers_.variable(fmt::format("{}.{}.{}", game_.name_of(slot), slot, new_variables_++));
}

std::vector<z3::expr> Encoder::variables(std::span<const std::size_t> slots) const {
  std::vector<z3::expr> all;
  for (const std::size_t slot : slots) all.push_back(variable(slot));
  return all;
}

Interval Encoder::range_of(const Expr& expression) {
  return rules::interval_of(*expression, box_);
}

z3::expr Encoder::any_element(std::size_t list) {
  const Interval range = box_[list];
  if (!reads_lists_ || range.is_empty() || !range.is_bounded()) throw Inexpressible();
  z3::expr element = new_variable(list);
  element_limits_ = both(element_limits_, numbers_.number(range.low) <= element &&
                                              element <= numbers_.number(range.high));
  return element;
}

Term Encoder::encode(const Expr& expression) {
  // The solver has numbers and truths. Lists are taken apart where they are used, or declined.
  if (++terms_ > kMostTerms || expression->type.is_list() || expression->op == Op::from_end)
    throw Inexpressible();
  const std::vector<Expr>& operands = expression->operands;
  switch (expression->form) {
    case rules::Form::literal:
      return numbers_.exact(expression->op == Op::truth ? numbers_.truth(expression->value != 0)
                                                        : numbers_.number(expression->value));
    case rules::Form::variable:
      if (game_.variables.at(expression->slot).role != rules::Role::loop)
        return numbers_.exact(variable(expression->slot));
      if (!loop_values_[expression->slot]) throw Inexpressible();
      return numbers_.exact(*loop_values_[expression->slot]);
    case rules::Form::choice: {
      const Term test = encode(operands[0]);
      const Term yes = encode(operands[1]);
      const Term no = encode(operands[2]);
      return {z3::ite(test.value, yes.value, no.value),
              either(test.fails, either(both(test.value, yes.fails), both(!test.value, no.fails)))};
    }
    case rules::Form::fold:
      return encode_fold(*expression);
    case rules::Form::call:
      return encode_call(expression);
    case rules::Form::constructor:
      break;
  }
  throw Inexpressible();
}

Term Encoder::encode_call(const Expr& call) {
  const std::vector<Expr>& operands = call->operands;
  const bool is_of_list_read = !operands.empty() && operands[0]->op == Op::variable &&
                               game_.variables[operands[0]->slot].is_input_list();
  if (is_of_list_read && (call->op == Op::element || call->op == Op::length)) {
    const std::size_t list = operands[0]->slot;
    Term length = encode(game_.input_at(list).length);
    if (call->op == Op::length) return length;
    const Term index = encode(operands[1]);
    return {any_element(list),
            index.fails || length.fails || index.value < 0 || index.value >= length.value};
  }
  if (call->op == Op::member) return encode_member(operands[0], operands[1]);
  if (call->op != Op::logical_and && call->op != Op::logical_or) return encode_operator(*call);
  const Term left = encode(operands[0]);
  const Term right = encode(operands[1]);
  const bool is_and = call->op == Op::logical_and;
  return {is_and ? both(left.value, right.value) : either(left.value, right.value),
          either(left.fails, both(is_and ? left.value : !left.value, right.fails))};
}

Term Encoder::encode_operator(const rules::Expression& expression) {
  if (expression.op == Op::other || expression.operands.empty()) throw Inexpressible();
  std::vector<Numbers::Operand> operands;
  z3::expr fails = numbers_.truth(false);
  bool is_fixed = true;
  for (const Expr& operand : expression.operands) {
    const Term term = encode(operand);
    const std::optional<Int128> fixed = value_of(term.value);
    operands.push_back({term.value, fixed ? Interval{*fixed, *fixed} : range_of(operand)});
    fails = either(fails, term.fails);
    is_fixed = is_fixed && fixed;
  }
  const Term result = operands.size() == 1
                          ? numbers_.apply(expression.op, operands[0])
                          : numbers_.apply(expression.op, operands.at(0), operands.at(1));
  if (!is_fixed) return {result.value, either(fails, result.fails)};
  return {result.value.simplify(),
          result.fails.is_false() ? fails : either(fails, result.fails.simplify())};
}

Term Encoder::encode_member(const Expr& element, const Expr& set) {
  const Term wanted = encode(element);
  if (set->op == Op::range) {
    const Term first = encode(set->operands[0]);
    const Term last = encode(set->operands[1]);
    return {first.value <= wanted.value && wanted.value <= last.value,
            either(wanted.fails, either(first.fails, last.fails))};
  }
  const Listing listing = list_members(set);
  z3::expr found = numbers_.truth(false);
  for (const Member& member : listing.members)
    found = either(found, both(member.is_present, member.value == wanted.value));
  return {found, either(wanted.fails, listing.fails)};
}

Term Encoder::encode_fold(const rules::Expression& fold) {
  constexpr std::array kKnown{Op::any, Op::all, Op::count, Op::sum, Op::xor_all};
  if (std::ranges::count(kKnown, fold.op) == 0) throw Inexpressible();
  const bool is_test = fold.type == rules::Type::condition;
  const z3::expr zero = numbers_.number(0);
  z3::expr is_decided = numbers_.truth(false);
  Term total = numbers_.exact(zero);
  const auto fail = [&](const z3::expr& condition) {
    total.fails = either(total.fails, is_test ? both(!is_decided, condition) : condition);
  };
  const auto pass = [&](const z3::expr& reached) {
    const Term each = encode(fold.operands[0]);
    fail(both(reached, each.fails));
    if (is_test) {
      is_decided = either(is_decided, both(reached, fold.op == Op::any ? each.value : !each.value));
      return;
    }
    const z3::expr added = fold.op == Op::count
                               ? z3::ite(both(reached, each.value), numbers_.number(1), zero)
                               : z3::ite(reached, each.value, zero);
    const Interval range = range_of(fold.operands[0]);
    const Term next =
        numbers_.apply(fold.op == Op::xor_all ? Op::bit_xor : Op::add, {total.value, {}},
                       {added, {std::min<Int128>(range.low, 0), std::max<Int128>(range.high, 0)}});
    total.value = next.value;
    fail(next.fails);
  };
  walk(fold.clauses, numbers_.truth(true), {pass, fail, {}});
  if (!is_test) return total;
  return {fold.op == Op::any ? is_decided : !is_decided, total.fails};
}

Encoder::Listing Encoder::list_members(const Expr& set) {
  if (set->op == Op::range) return list_range(set);
  if (set->op == Op::powers) return list_powers(set);
  if (set->op != Op::members) throw Inexpressible();
  Listing listing{{}, numbers_.truth(false)};
  for (const Expr& operand : set->operands) {
    const Term member = encode(operand);
    listing.members.push_back({numbers_.truth(true), member.value});
    listing.fails = either(listing.fails, member.fails);
  }
  return listing;
}

Encoder::Listing Encoder::list_range(const Expr& range) {
  const Term first = encode(range->operands[0]);
  const Term last = encode(range->operands[1]);
  const Interval bounds = range_of(range);
  const Interval all{value_of(first.value).value_or(bounds.low),
                     value_of(last.value).value_or(bounds.high)};
  if (!all.is_bounded() || !has_at_most(all, kLongestUnrolling)) throw Inexpressible();
  const bool is_fixed = value_of(first.value) && value_of(last.value);
  Listing listing{{}, either(first.fails, last.fails)};
  if (!is_fixed) {
    listing.fails = either(listing.fails, first.value < numbers_.number(all.low) ||
                                              last.value > numbers_.number(all.high));
  }
  for (Int128 each = all.low; each <= all.high; ++each) {
    const z3::expr member = numbers_.number(each);
    listing.members.push_back(
        {is_fixed ? numbers_.truth(true) : first.value <= member && member <= last.value, member});
  }
  return listing;
}

Encoder::Listing Encoder::list_powers(const Expr& powers) {
  const Term base = encode(powers->operands[0]);
  const Term limit = encode(powers->operands[1]);
  const Int128 factor = value_of(base.value).value_or(0);
  const Int128 largest = range_of(powers->operands[1]).high;
  if (factor < 2 || largest == kInt128Max) throw Inexpressible();
  Listing listing{{}, base.fails || limit.fails || limit.value > numbers_.number(largest)};
  for (Int128 power = 1; power <= largest;) {
    listing.members.push_back({numbers_.number(power) <= limit.value, numbers_.number(power)});
    if (!rules::try_multiply(power, factor, power)) break;
  }
  return listing;
}

void Encoder::walk(std::span<const Clause> clauses, const z3::expr& reached, const Walk& how) {
  if (clauses.empty()) return how.pass(reached);
  const Clause& clause = clauses.front();
  const Expr& set = clause.expression;
  if (!clause.slot) {
    const Term test = encode(clause.expression);
    how.fail(both(reached, test.fails));
    return walk(clauses.subspan(1), both(reached, test.value), how);
  }
  const Interval range = range_of(set);
  const auto walk_with = [&](const Member& member) {
    const std::optional<Int128> fixed = value_of(member.value);
    box_.at(*clause.slot) = fixed ? Interval{*fixed, *fixed} : range;
    loop_values_[*clause.slot] = member.value;
    walk(clauses.subspan(1), both(reached, member.is_present), how);
  };
  const bool is_choice = how.is_choice && how.is_choice(clause);
  if (is_choice && rules::is_list_variable(set) && game_.variables[set->slot].is_input_list()) {
    walk_with({numbers_.truth(true), any_element(set->slot)});
  } else if (is_choice && set->op == Op::range) {
    const Term first = encode(set->operands[0]);
    const Term last = encode(set->operands[1]);
    how.fail(both(reached, either(first.fails, last.fails)));
    const z3::expr picked = new_variable(*clause.slot);
    choices_.push_back({picked, first.value, last.value});
    // On bit vectors, `k < x` is far easier for the solver than `k <= x - 1`.
    const Expr& end = set->operands[1];
    const bool is_strict = end->op == Op::subtract && rules::is_number(end->operands[1], 1);
    const z3::expr is_low_enough =
        is_strict ? picked < encode(end->operands[0]).value : picked <= last.value;
    walk_with({first.value <= picked && is_low_enough, picked});
    choices_.pop_back();
  } else {
    const Listing listing = list_members(set);
    how.fail(both(reached, listing.fails));
    for (const Member& member : listing.members) walk_with(member);
  }
}

}  // namespace referee::patterns::smt
