#include "rules/evaluator.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/evaluation/arithmetic.hpp"
#include "rules/evaluation/operations.hpp"

namespace referee::rules {

Evaluator::Evaluator(const Game& game, Budget& budget, const SourceText* source)
    : game_(game),
      budget_(budget),
      source_(source != nullptr ? *source : game.source),
      primes_(budget),
      slots_(game.variables.size()),
      first_state_slot_(game.state.front()) {}

void Evaluator::bind(const format::Case& inputs) {
  inputs_ = &inputs;
  shows_state_ = false;
  for (std::size_t field = 0; field < inputs.values.size(); ++field) {
    Int128& slot = slots_[game_.inputs[field].slot];
    if (const auto* integer = std::get_if<Int128>(&inputs.values[field])) {
      slot = *integer;
    } else if (const auto* values = std::get_if<format::IntegerList>(&inputs.values[field])) {
      // For the limits of a repeated line, which see the values of that line.
      if (values->size() > 0) slot = (*values)[values->size() - 1];
    }
  }
}

std::vector<Interval> Evaluator::intervals() const {
  std::vector<Interval> intervals(slots_.size());
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    Interval& held = intervals[slot] = {slots_[slot], slots_[slot]};
    if (game_.variables[slot].role != Role::input_list) continue;
    for (std::size_t index = 0; index < list(slot).size(); ++index) {
      held = {std::min(held.low, list(slot)[index]), std::max(held.high, list(slot)[index])};
    }
  }
  return intervals;
}

const Code& Evaluator::compile(const Expr& expression) {
  if (const auto known = compiled_.find(expression.get()); known != compiled_.end())
    return *known->second;
  Code code{.clauses = compile(expression->clauses), .source = expression};
  for (const Expr& operand : expression->operands) code.operands.push_back(&compile(operand));
  if (!code.operands.empty()) code.left = code.operands[0];
  if (code.operands.size() > 1) code.right = code.operands[1];
  if (expression->op == Op::variable) {
    code.place = &slots_[expression->slot];
  } else if (expression->op == Op::number || expression->op == Op::truth) {
    code.place = &expression->value;
  } else if ((expression->op == Op::add || expression->op == Op::subtract) &&
             code.left->source->op == Op::variable && code.right->source->op == Op::number) {
    code.place = code.left->place;
    code.offset = expression->op == Op::add ? *code.right->place : -*code.right->place;
  }
  const auto is_leaf = [](const Code* operand) { return operand->operands.empty(); };
  if ((expression->op == Op::greater || expression->op == Op::less) &&
      std::ranges::all_of(code.operands, is_leaf)) {
    code.above = (expression->op == Op::greater ? code.left : code.right)->place;
    code.below = (expression->op == Op::greater ? code.right : code.left)->place;
  }
  code.run = operation_for(expression->op);
  return *(compiled_[expression.get()] = &codes_.emplace_back(std::move(code)));
}

std::vector<ClauseCode> Evaluator::compile(std::span<const Clause> clauses) {
  std::vector<ClauseCode> codes;
  for (const auto& [slot, expression] : clauses) {
    codes.push_back({slot ? &slots_[*slot] : nullptr, &compile(expression)});
  }
  return codes;
}

void Evaluator::push_members(const Code& set) {
  const Op op = set.source->op;
  if (op == Op::members) {
    for (const Code* member : set.operands) members_.push_back(value(*member));
    return;
  }
  const Int128 argument = value(*set.left);
  if (op == Op::primes) return primes_.append_up_to(argument, members_);
  const int least = op == Op::digits ? 0 : 1;
  if (argument < least)
    fail(set, fmt::format("this needs a number of at least {}, not {}", least, argument));

  if (op == Op::divisors) return primes_.append_divisors(argument, members_);
  if (op == Op::prime_factors) return primes_.append_factors(argument, members_);
  if (op == Op::digits) {
    unsigned seen = argument == 0 ? 1 : 0;
    for (Division by{argument, 0}; by.quotient > 0; seen |= 1U << by.remainder)
      by = floor_divide(by.quotient, 10);
    for (int digit = 0; digit < 10; ++digit) {
      if ((seen >> digit & 1) != 0) members_.push_back(digit);
    }
    return;
  }
  const Int128 bound = value(*set.right);
  for (Int128 power = 1; power <= bound;) {
    members_.push_back(power);
    if (argument == 1 || !try_multiply(power, argument, power)) break;
  }
}

std::string Evaluator::describe_values(const Expr& failed) const {
  std::vector<std::string> values;
  for (std::size_t slot = 0; slot < slots_.size(); ++slot) {
    const Role role = game_.variables[slot].role;
    const bool in_position = role == Role::state && shows_state_;
    if (in_position || (role != Role::input_list && uses(failed, slot))) {
      values.push_back(fmt::format("{} = {}", game_.name_of(slot), slots_[slot]));
    }
  }
  return values.empty() ? "" : fmt::format(" at {}", fmt::join(values, ", "));
}

void Evaluator::fail(const Code& at, const std::string& cause) const {
  source_.fail(at.source->where, cause + describe_values(at.source));
}

void Evaluator::overflow(const Code& at) const {
  const text::Position where = at.source->where;
  throw TooLarge(source_.name, where,
                 source_.with_caret(where, "a value is too large to hold (the limit is 128 bits)" +
                                               describe_values(at.source)));
}

}  // namespace referee::rules
