#include "patterns/proof/automata/translator.hpp"

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/point.hpp"
#include "patterns/proof/theorem.hpp"

namespace referee::patterns::automata {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::size_t kMostCases = 600;
constexpr std::uint64_t kStepsForConstant = 1'000'000;
constexpr std::size_t kFewMembers = 8;

template <class Alternative>
void require_few(const std::vector<Alternative>& all) {
  if (all.size() > kMostCases) throw Inexpressible();
}

/// Of cases or of layouts.
template <class Alternatives>
Alternatives chosen_by(const Truth& test, const Alternatives& if_so, const Alternatives& if_not) {
  Alternatives either{{},
                      test.fails || (test.holds && if_so.fails) || (!test.holds && if_not.fails)};
  for (const bool holds : {true, false}) {
    for (auto each : (holds ? if_so : if_not).all) {
      each.way.guard = (holds ? test.holds : !test.holds) && each.way.guard;
      if (!is_verum(each.way.guard, false)) either.all.push_back(std::move(each));
    }
  }
  return either;
}

Layouts side_by_side(const Layouts& one, const Layouts& other) {
  Layouts sum{{}, one.fails || other.fails};
  for (const Layout& first : one.all) {
    for (const Layout& second : other.all) {
      Layout& both = sum.all.emplace_back(Layout{both_ways(first.way, second.way), first.parts});
      both.parts.insert(both.parts.end(), second.parts.begin(), second.parts.end());
    }
    require_few(sum.all);
  }
  return sum;
}

/// The items of a list that uses no variable, or a number as one item.
std::vector<Int128> constants_in(const Expr& expression, const rules::Game& game,
                                 rules::Budget& budget) {
  rules::Game no_state{.variables = game.variables};
  const auto items = budget.attempt(kStepsForConstant, [&] {
    return unless_faulty([&] {
      rules::Evaluator evaluator(no_state, budget);
      const rules::Word value = evaluator.value(expression);
      const rules::List all =
          expression->type.is_list() ? rules::unpacked(value) : rules::List(&value, 1);
      return std::optional(std::vector<Int128>(all.begin(), all.end()));
    });
  });
  if (!items || expression->type.depth > 1) throw Inexpressible();
  require_few(*items);
  return *items;
}

}  // namespace

Way both_ways(const Way& one, const Way& other) {
  Way both{one.guard && other.guard, one.hidden};
  both.hidden.insert(both.hidden.end(), other.hidden.begin(), other.hidden.end());
  return both;
}

Translator::Translator(const rules::Game& game, std::span<const std::size_t> slots,
                       std::vector<rules::Interval> box, Logic& logic, Decider& decider)
    : game_(game), box_(std::move(box)), logic_(logic), decider_(decider) {
  for (const std::size_t slot : slots) values_[slot] = Linear::of(logic.new_track());
}

Track Translator::track_of(std::size_t slot) const {
  return values_.at(slot).factors.begin()->first;
}

rules::Interval Translator::range_of(const Expr& expression) {
  return rules::interval_of(*expression, box_);
}

Sentence Translator::along(const Way& way, const Sentence& sentence) {
  decider_.budget().spend(500);
  return logic_.exists(way.hidden, way.guard && sentence);
}

Sentence Translator::along(Way way, std::span<const Linear> sums,
                           const std::function<Sentence(const Tracks&)>& about) {
  Tracks tracks;
  for (const Linear& sum : sums) {
    if (sum.is_one_track()) {
      tracks.push_back(sum.factors.begin()->first);
      continue;
    }
    way.hidden.push_back(tracks.emplace_back(logic_.new_track()));
    way.guard = way.guard && logic_.equal(Linear::of(tracks.back()), sum);
  }
  return along(way, about(tracks));
}

Cases Translator::pairwise(const Cases& left, const Cases& right, const Step& step) {
  Cases made{{}, left.fails || right.fails};
  for (const Case& one : left.all) {
    for (const Case& other : right.all) {
      decider_.budget().spend(200);
      step(one, other, both_ways(one.way, other.way), made);
    }
    std::erase_if(made.all, [](const Case& each) { return is_verum(each.way.guard, false); });
    require_few(made.all);
  }
  return made;
}

Cases Translator::number(const Expr& integer) {
  if (!integer->type.is_number() || integer->op == Op::from_end) throw Inexpressible();
  const std::vector<Expr>& operands = integer->operands;
  if (integer->op == Op::number) return {{{{}, Linear::number(integer->value)}}};
  if (integer->free_slots.empty())
    return {{{{}, Linear::number(constants_in(integer, game_, decider_.budget())[0])}}};
  if (integer->op == Op::variable && values_.contains(integer->slot))
    return {{{{}, values_.at(integer->slot)}}};
  if (integer->op == Op::choose)
    return chosen_by(truth(operands[0]), number(operands[1]), number(operands[2]));
  if (integer->form == rules::Form::call) return call_of(integer);
  if (integer->op != Op::bind) throw Inexpressible();
  Cases bound;
  bound.fails = walk(integer->clauses, {}, [&](const Way& way) {
    const Cases inner = number(operands[0]);
    for (const Case& each : inner.all) bound.all.push_back({both_ways(way, each.way), each.value});
    require_few(bound.all);
    return inner.fails;
  });
  return bound;
}

Cases Translator::number_at(const Expr& integer, std::span<const Linear> part) {
  const std::map<std::size_t, Linear> before = values_;
  for (std::size_t index = 0; index < part.size(); ++index)
    values_[game_.state[index]] = part[index];
  Cases there = number(integer);
  values_ = before;
  return there;
}

Cases Translator::members(const Expr& list) {
  const std::vector<Expr>& operands = list->operands;
  if (list->op == Op::range) {
    return pairwise(number(operands[0]), number(operands[1]),
                    [&](const Case& first, const Case& last, Way way, Cases& made) {
                      const Track step = logic_.new_track();
                      const bool is_single = (last.value - first.value).is_constant() &&
                                             last.value.constant == first.value.constant;
                      const Linear member =
                          is_single ? first.value : first.value + Linear::of(step);
                      way.hidden.push_back(step);
                      way.guard = way.guard && logic_.at_most(member, last.value);
                      made.all.push_back({std::move(way), member});
                    });
  }
  Cases listed;
  if (list->free_slots.empty()) {
    const std::vector<Int128> items = constants_in(list, game_, decider_.budget());
    if (items.size() > kFewMembers && std::ranges::min(items) >= 0)
      return related(predicate("is_listed", decider_.relations().one_of(items)), {});
    for (const Int128 item : items) listed.all.push_back({{}, Linear::number(item)});
    return listed;
  }
  if (list->op == Op::digits) return digits_of(operands[0]);
  if (list->op == Op::powers && operands[0]->op == Op::number) {
    require_base(operands[0]->value);
    return pairwise(
        related(relation("is_place", [&] { return decider_.relations().is_place(); }), {}),
        number(operands[1]), [&](const Case& power, const Case& most, const Way& way, Cases& made) {
          made.all.push_back(
              {both_ways(way, {logic_.at_most(power.value, most.value)}), power.value});
        });
  }
  if (list->op != Op::members) throw Inexpressible();
  for (const Expr& operand : operands) {
    const Cases item = number(operand);
    listed.all.insert(listed.all.end(), item.all.begin(), item.all.end());
    listed.fails = listed.fails || item.fails;
  }
  return listed;
}

Sentence Translator::walk(std::span<const rules::Clause> clauses, const Way& way,
                          const std::function<Sentence(const Way&)>& pass) {
  if (is_verum(way.guard, false)) return way.guard;
  if (clauses.empty()) return along(way, pass(way));
  const auto& [slot, expression] = clauses.front();
  if (!slot) {
    const Truth test = truth(expression);
    return along(way, test.fails) || walk(clauses.subspan(1), both_ways(way, {test.holds}), pass);
  }
  const Cases items = members(expression);
  if (expression->op == Op::powers && !expression->free_slots.empty())
    loops_over_places_.insert(*slot);
  const rules::Interval range = range_of(expression);
  Sentence fails = along(way, items.fails);
  for (const auto& [its_way, value] : items.all) {
    values_[*slot] = value;
    box_.at(*slot) = value.is_constant() ? rules::Interval{value.constant, value.constant} : range;
    fails = fails || walk(clauses.subspan(1), both_ways(way, its_way), pass);
  }
  return fails;
}

Truth Translator::comparison(const rules::Expression& node) {
  const Op op = node.op;
  const Expr& right = node.operands[1];
  if (node.operands[0]->type == rules::Type::condition) {
    const Truth one = truth(node.operands[0]);
    const Truth other = truth(right);
    const Sentence differs = differ(one.holds, other.holds);
    return {op == Op::equal ? !differs : differs, one.fails || other.fails};
  }
  Sentence holds = verum(false);
  const Cases none = pairwise(
      number(node.operands[0]), op == Op::member ? members(right) : number(right),
      [&](const Case& one, const Case& other, const Way& way, Cases&) {
        const bool is_strict = op == Op::less || op == Op::greater;
        const Sentence here = op == Op::less || op == Op::less_equal
                                  ? logic_.at_most(one.value + (is_strict ? 1 : 0), other.value)
                              : op == Op::greater || op == Op::greater_equal
                                  ? logic_.at_most(other.value + (is_strict ? 1 : 0), one.value)
                                  : logic_.equal(one.value, other.value);
        holds = holds || along(way, here);
      });
  return {op == Op::not_equal ? !holds : holds, none.fails};
}

Truth Translator::truth(const Expr& condition) {
  const Op op = condition->op;
  const std::vector<Expr>& operands = condition->operands;
  if (op == Op::truth) return {verum(condition->value != 0)};
  if (is_comparison(op) || op == Op::member) return comparison(*condition);
  if (op == Op::any || op == Op::all || op == Op::bind) {
    Sentence is_found = verum(false);
    const Sentence fails = walk(condition->clauses, {}, [&](const Way& way) {
      const Truth each = truth(operands[0]);
      is_found = is_found || along(way, op == Op::all ? !each.holds : each.holds);
      return each.fails;
    });
    return {op == Op::all ? !is_found : is_found, fails};
  }
  if (op != Op::logical_not && op != Op::logical_and && op != Op::logical_or && op != Op::choose)
    throw Inexpressible();
  const Truth first = truth(operands[0]);
  if (op == Op::logical_not) return {!first.holds, first.fails};
  const Truth second = truth(operands[1]);
  if (op == Op::logical_or)
    return {first.holds || second.holds, first.fails || (!first.holds && second.fails)};
  Truth both{first.holds && second.holds, first.fails || (first.holds && second.fails)};
  if (op == Op::logical_and) return both;
  const Truth third = truth(operands[2]);
  return {both.holds || (!first.holds && third.holds), both.fails || (!first.holds && third.fails)};
}

Layouts Translator::copies(const Expr& comprehension) {
  const Expr times = analysis::repeating_range(comprehension);
  if (!times || comprehension->clauses.size() > 1) throw Inexpressible();
  const Expr spare = analysis::minus(times->operands[1], times->operands[0]);
  const Expr parity = make(Op::modulo, {spare, rules::number(2)});
  const Expr& part = comprehension->operands[0];
  const Truth ends{verum(), number(times->operands[0]).fails || number(times->operands[1]).fails};
  const Layouts once = position(part);
  const Layouts none{{Layout{}}, ends.fails};
  const Layouts some = chosen_by(truth(analysis::equal(parity, rules::number(0))), once,
                                 side_by_side(once, position(part)));
  return side_by_side(none,
                      chosen_by(truth(analysis::at_most(rules::number(0), spare)), some, none));
}

Layouts Translator::position(const Expr& position) {
  const std::vector<Expr>& operands = position->operands;
  if (position->op == Op::choose)
    return chosen_by(truth(operands[0]), this->position(operands[1]), this->position(operands[2]));
  if (position->op == Op::comprehension) return copies(position);
  if (position->op != Op::side_by_side && position->op != Op::part) throw Inexpressible();
  Layouts whole{{Layout{}}};
  for (const Expr& operand : operands) {
    Layouts next;
    if (position->op == Op::part) {
      const Cases value = number(operand);
      next.fails = value.fails;
      for (const Case& each : value.all)
        next.all.push_back({both_ways(each.way, {logic_.at_most({}, each.value)}), {{each.value}}});
    }
    whole = side_by_side(whole, position->op == Op::part ? next : this->position(operand));
  }
  for (Layout& layout : position->op == Op::part ? std::span(whole.all) : std::span<Layout>()) {
    std::vector<Linear> values;
    values.reserve(layout.parts.size());
    for (const std::vector<Linear>& each : layout.parts) values.push_back(each[0]);
    layout.parts = {values};
  }
  return whole;
}

Layouts Translator::moves() {
  Layouts moves;
  for (const rules::MoveRule& rule : game_.moves) {
    moves.fails = moves.fails || walk(rule.clauses, {}, [&](const Way& way) {
                    const Layouts after = position(rule.position);
                    for (const Layout& each : after.all)
                      moves.all.push_back({both_ways(way, each.way), each.parts});
                    require_few(moves.all);
                    return after.fails;
                  });
  }
  std::erase_if(moves.all, [](const Layout& each) { return is_verum(each.way.guard, false); });
  return moves;
}

}  // namespace referee::patterns::automata
