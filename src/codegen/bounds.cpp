#include "codegen/bounds.hpp"

#include <algorithm>
#include <array>

#include "rules/evaluation/arithmetic.hpp"

namespace referee::codegen {
namespace {

constexpr int kFactsInOneProof = 3;
// Small enough that no sum of products of them overflows.
constexpr Int128 kLargestFactor = Int128{1} << 16;
constexpr Int128 kLargestConstant = Int128{1} << 40;

Interval apply(Op op, Interval left, std::optional<Interval> right = {}) {
  rules::Expression node{.op = op, .operands = {rules::variable(0)}};
  if (right) node.operands.push_back(rules::variable(1));
  std::array slots{left, right.value_or(left)};
  return rules::interval_of(node, slots);
}

Interval only(Int128 value) {
  return {value, value};
}

bool is_small_number(const Expr& expression, Int128 largest) {
  return expression->op == Op::number && expression->value <= largest &&
         expression->value >= -largest;
}

/// The n of an exponent `ilog(base, n)`, or null.
Expr argument_of_log(const Expr& exponent, const Expr& base) {
  const bool is_log = exponent->op == Op::ilog && rules::are_same(exponent->operands[0], base);
  return is_log ? exponent->operands[1] : nullptr;
}

}  // namespace

Interval hull(Interval one, Interval other) {
  if (one.is_empty()) return other;
  if (other.is_empty()) return one;
  return {std::min(one.low, other.low), std::max(one.high, other.high)};
}

Bounds::Bounds(const rules::Game& game, rules::Budget& budget)
    : game_(&game), budget_(&budget), slots_(game.variables.size()) {
  for (const std::size_t state : game.state) slots_[state].low = 0;
  for (const rules::Input& input : game.inputs) {
    slots_[input.slot] = {of(input.low).low, of(input.high).high};
    if (input.length) continue;
    if (input.low->op != Op::number)
      facts_.push_back(below(input.low, rules::variable(input.slot)));
    if (input.high->op != Op::number)
      facts_.push_back(below(rules::variable(input.slot), input.high));
  }
}

Interval Bounds::of(const Expr& expression) const {
  budget_->spend(20);
  if (expression->op == Op::truth || expression->op == Op::number) return only(expression->value);
  if (expression->type == rules::Type::condition) return {0, 1};
  if (!expression->clauses.empty()) return of_fold(expression);
  const auto& operands = expression->operands;
  switch (expression->op) {
    case Op::variable:
    case Op::element:
    case Op::list:
      return slots_[expression->slot];
    case Op::choose:
      return hull(given(operands[0], true).of(operands[1]),
                  given(operands[0], false).of(operands[2]));
    case Op::members: {
      Interval all{1, 0};
      for (const Expr& member : operands) all = hull(all, of(member));
      return all;
    }
    default:
      return of_operator(expression);
  }
}

Interval Bounds::of_operator(const Expr& expression) const {
  const Op op = expression->op;
  const auto& operands = expression->operands;
  const Interval x = of(operands[0]);
  if (operands.size() == 1) return apply(op, x);
  const Interval y = of(operands[1]);
  if (x.low == x.high && y.low == y.high && x.is_bounded() && y.is_bounded()) {
    if (op == Op::bit_and) return only(x.low & y.low);
    if (op == Op::bit_or) return only(x.low | y.low);
    if (op == Op::bit_xor) return only(x.low ^ y.low);
  }
  if (op == Op::bit_and && x.low >= 0 && y.low >= 0) return {0, std::min(x.high, y.high)};
  if (op == Op::ilog && y.high < kInt128Max)
    return {0, rules::ilog(std::max<Int128>(x.low, 2), y.high)};
  Interval values = apply(op, x, y);
  if (op == Op::power && x.low >= 0) {
    // b ** ilog(b, n) is at most n, however far apart the limits of b lie.
    if (const Expr bound = argument_of_log(operands[1], operands[0]))
      values.high = std::min(values.high, std::max<Int128>(of(bound).high, 1));
  }
  return values;
}

Interval Bounds::of_fold(const Expr& fold) const {
  Bounds inside = *this;
  Interval times{0, 1};
  for (const rules::Clause& clause : fold->clauses) {
    if (clause.slot)
      times = apply(Op::multiply, times, {{0, inside.most_members(clause.expression)}});
    inside.enter(clause);
  }
  const Interval each = hull(inside.of(fold->operands[0]), only(0));
  return fold->op == Op::xor_all ? apply(Op::bit_xor, each, each)
                                 : apply(Op::multiply, each, times);
}

Int128 Bounds::most_members(const Expr& set) const {
  const auto& operands = set->operands;
  switch (set->op) {
    case Op::range: {
      const Int128 gap = largest_gap(operands[1], operands[0]);
      return gap == kInt128Max ? gap : std::max<Int128>(gap + 1, 0);
    }
    case Op::members:
      return operands.size();
    case Op::list:
      return std::max<Int128>(of(game_->inputs[game_->variables[set->slot].index].length).high, 0);
    case Op::choose:
      return std::max(most_members(operands[1]), most_members(operands[2]));
    case Op::digits:
      return 10;
    case Op::divisors:
      return 2 * rules::isqrt(std::max<Int128>(of(set).high, 0));
    case Op::primes:
      return std::max<Int128>(of(set).high, 0);
    default:
      return rules::bit_length(std::max<Int128>(of(set).high, 0));
  }
}

void Bounds::Linear::add(const Expr& expression, Int128 factor) {
  const auto& operands = expression->operands;
  const bool can_scale = factor <= kLargestFactor && factor >= -kLargestFactor;
  if (is_small_number(expression, kLargestConstant)) {
    constant += factor * expression->value;
  } else if (expression->op == Op::add || expression->op == Op::subtract) {
    add(operands[0], factor);
    add(operands[1], expression->op == Op::add ? factor : -factor);
  } else if (expression->op == Op::negate) {
    add(operands[0], -factor);
  } else if (expression->op == Op::multiply && can_scale &&
             is_small_number(operands[0], kLargestFactor)) {
    add(operands[1], factor * operands[0]->value);
  } else if (expression->op == Op::multiply && can_scale &&
             is_small_number(operands[1], kLargestFactor)) {
    add(operands[0], factor * operands[1]->value);
  } else {
    const auto same = std::ranges::find_if(
        terms, [&](const auto& term) { return rules::are_same(term.first, expression); });
    if (same == terms.end()) {
      if (factor != 0) terms.emplace_back(expression, factor);
    } else if (same->second += factor; same->second == 0) {
      terms.erase(same);
    }
  }
}

Int128 Bounds::Linear::factor_of(const Expr& term) const {
  for (const auto& [each, factor] : terms) {
    if (rules::are_same(each, term)) return factor;
  }
  return 0;
}

Bounds::Linear Bounds::below(const Expr& lesser, const Expr& greater, int gap) {
  Linear difference{.constant = gap};
  difference.add(lesser, 1);
  difference.add(greater, -1);
  return difference;
}

std::vector<Bounds::Linear> Bounds::facts_about(const Expr& term, std::vector<Linear> facts) const {
  if (term->operands.size() != 2 || !term->clauses.empty()) return facts;
  const Expr& left = term->operands[0];
  const Expr& right = term->operands[1];
  if (term->op == Op::min) facts.insert(facts.end(), {below(term, left), below(term, right)});
  if (term->op == Op::max) facts.insert(facts.end(), {below(left, term), below(right, term)});
  const Int128 x = of(left).low;
  const Int128 y = of(right).low;
  if (x < 0 || y < 0) return facts;
  const int is_strict = x >= 1 && y >= 2 ? 1 : 0;
  if (term->op == Op::divide) facts.push_back(below(term, left, is_strict));
  if (term->op == Op::shift_right) facts.push_back(below(term, left, x >= 1 && y >= 1 ? 1 : 0));
  if (term->op == Op::modulo) facts.insert(facts.end(), {below(term, left), below(term, right, 1)});
  if (term->op == Op::bit_and) facts.insert(facts.end(), {below(term, left), below(term, right)});
  if (term->op == Op::bit_or) facts.insert(facts.end(), {below(left, term), below(right, term)});
  if (term->op == Op::multiply && y >= 1) facts.push_back(below(left, term, is_strict));
  if (term->op == Op::multiply && x >= 1)
    facts.push_back(below(right, term, y >= 1 && x >= 2 ? 1 : 0));
  return facts;
}

// Taking a positive multiple of a fact from the sum can only raise it, and may cancel a term.
Int128 Bounds::largest(const Linear& sum, const std::vector<Linear>& facts, int depth) const {
  Interval values = only(sum.constant);
  for (const auto& [term, factor] : sum.terms)
    values = apply(Op::add, values, apply(Op::multiply, of(term), only(factor)));
  Int128 least = values.high;
  if (depth == 0) return least;
  for (const auto& [term, factor] : sum.terms) {
    for (const Linear& fact : facts_about(term, facts)) {
      const Int128 unit = fact.factor_of(term);
      const Int128 times = unit != 0 && factor % unit == 0 ? factor / unit : 0;
      if (times <= 0 || times > kLargestFactor) continue;
      Linear rest = sum;
      rest.constant -= times * fact.constant;
      for (const auto& [each, each_factor] : fact.terms) rest.add(each, -times * each_factor);
      least = std::min(least, largest(rest, facts, depth - 1));
    }
  }
  return least;
}

Int128 Bounds::largest_gap(const Expr& one, const Expr& other) const {
  if (one->op == Op::choose || other->op == Op::choose) {
    const bool is_first = one->op == Op::choose;
    const auto& branches = (is_first ? one : other)->operands;
    const auto gap_in = [&](std::size_t branch) {
      return given(branches[0], branch == 1)
          .largest_gap(is_first ? branches[branch] : one, is_first ? other : branches[branch]);
    };
    return std::max(gap_in(1), gap_in(2));
  }
  // Bounding a term must not lead back to the facts that mention it.
  Bounds intervals_only = *this;
  intervals_only.facts_.clear();
  return intervals_only.largest(below(one, other), facts_, kFactsInOneProof);
}

bool Bounds::may_be_negative(const Expr& integer) const {
  return of(integer).low < 0 && largest_gap(rules::number(0), integer) > 0;
}

// Where nothing would be left the place is never reached, and any bounds will do.
void Bounds::narrow(const Expr& expression, Interval values) {
  if (expression->op != Op::variable) return;
  Interval& held = slots_[expression->slot];
  const Interval both{std::max(held.low, values.low), std::min(held.high, values.high)};
  if (!both.is_empty()) held = both;
}

void Bounds::assume_below(const Expr& lesser, const Expr& greater, int gap) {
  narrow(lesser, {.high = apply(Op::subtract, of(greater), only(gap)).high});
  narrow(greater, {.low = apply(Op::add, of(lesser), only(gap)).low});
  facts_.push_back(below(lesser, greater, gap));
}

void Bounds::assume(const Expr& condition, bool holds) {
  const auto& operands = condition->operands;
  const Op op = condition->op;
  if (op == Op::logical_not) return assume(operands[0], !holds);
  if (op == (holds ? Op::logical_and : Op::logical_or)) {
    for (const Expr& operand : operands) assume(operand, holds);
  }
  if (!rules::is_comparison(op) || operands[0]->type != rules::Type::integer) return;
  if (op == Op::equal || op == Op::not_equal) {
    for (const std::size_t side : {0, 1}) {
      if (holds == (op == Op::equal)) {
        assume_below(operands[side], operands[1 - side], 0);
      } else if (largest_gap(operands[side], operands[1 - side]) <= 0) {
        return assume_below(operands[side], operands[1 - side], 1);
      }
    }
    return;
  }
  const bool rises = (op == Op::less || op == Op::less_equal) == holds;
  const bool is_strict = (op == Op::less || op == Op::greater) == holds;
  assume_below(operands[rises ? 0 : 1], operands[rises ? 1 : 0], is_strict ? 1 : 0);
}

void Bounds::enter(const rules::Clause& clause) {
  const Expr& set = clause.expression;
  if (!clause.slot) return assume(set);
  const Interval values = of(set);
  slots_[*clause.slot] = values.is_empty() ? only(0) : values;
  const Expr member = rules::variable(*clause.slot);
  if (set->op == Op::choose || set->op == Op::members || set->op == Op::list) return;
  if (set->op == Op::range) assume_below(set->operands[0], member, 0);
  assume_below(member, set->operands.back(), 0);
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
  for (const rules::Clause& clause : position->clauses) inside.enter(clause);
  for (const Expr& operand : operands) inside.for_each_part(operand, visit);
}

}  // namespace referee::codegen
