#include <algorithm>
#include <utility>

#include "patterns/proof/smt/encoder.hpp"
#include "rules/moves.hpp"

namespace referee::patterns::smt {
namespace {

using rules::Expr;
using rules::Op;

constexpr std::size_t kMostOptions = 512;
/// A longer range of moves is better left to the solver, if that keeps the move linear.
constexpr Int128 kShortRange = 12;

bool is_linear_in(const rules::MoveRule& rule, std::size_t slot) {
  const auto values = rules::fixed_values_of(rule.position);
  const std::function<bool(const Expr&)> is_linear = [&](const Expr& value) {
    if (!rules::uses(value, slot) || value->op == Op::variable) return true;
    if (value->op == Op::multiply &&
        std::ranges::count(value->operands, Op::number, &rules::Expression::op) == 0) {
      return false;
    }
    return rules::is_affine(value, slot) && std::ranges::all_of(value->operands, is_linear);
  };
  return values && std::ranges::all_of(*values, is_linear);
}

/// The same moves, with `x - k for k in a..b` written as `k for k in x - b..x - a`. Bit vectors are
/// slow to reason through a subtraction.
rules::MoveRule by_what_is_left(const rules::MoveRule& rule) {
  if (rule.position->op != Op::part || rule.clauses.empty() || rule.score) return rule;
  const auto& [slot, set] = rule.clauses.back();
  if (!slot || set->op != Op::range) return rule;
  const Expr taken = rules::variable(*slot);
  const auto found = std::ranges::find_if(rule.position->operands, [&](const Expr& value) {
    return value->op == Op::subtract && rules::are_same(value->operands[1], taken) &&
           value->operands[0]->op == Op::variable && !rules::are_same(value->operands[0], taken);
  });
  if (found == rule.position->operands.end()) return rule;
  const Expr heap = (*found)->operands[0];
  const auto left_by = [&](const Expr& amount) {
    return rules::are_same(amount, heap) ? rules::number(0)
                                         : rules::make(Op::subtract, {heap, amount});
  };
  const auto replacement = [&](std::size_t each) {
    return each == taken->slot ? left_by(taken) : nullptr;
  };
  std::vector<Expr> values;
  for (const Expr& value : rule.position->operands)
    values.push_back(value == *found ? taken : rules::substitute(value, replacement));
  rules::MoveRule rewritten = rule;
  rewritten.position = rules::make(Op::part, std::move(values));
  rewritten.clauses.back().expression =
      rules::make(Op::range, {left_by(set->operands[1]), left_by(set->operands[0])});
  return rewritten;
}

}  // namespace

Options Encoder::encode_position(const Expr& position) {
  const z3::expr always = numbers_.truth(true);
  Options result{{}, numbers_.truth(false)};
  if (const auto values = rules::fixed_values_of(position)) {
    Option option{choices_, always, {}};
    for (std::size_t index = 0; index < values->size(); ++index) {
      const Term value = encode((*values)[index]);
      if (index % game_.state.size() == 0) option.parts.emplace_back();
      option.parts.back().push_back(value.value);
      result.fails = either(result.fails, value.fails);
    }
    result.all.push_back(std::move(option));
    return result;
  }
  if (position->op != Op::choose) throw Inexpressible();
  const Term test = encode(position->operands[0]);
  result.fails = test.fails;
  for (const std::size_t index : {1, 2}) {
    const z3::expr is_taken = index == 1 ? test.value : !test.value;
    const Options branch = encode_position(position->operands[index]);
    result.fails = either(result.fails, both(is_taken, branch.fails));
    for (const Option& option : branch.all)
      result.all.push_back({option.choices, both(is_taken, option.exists), option.parts});
  }
  return result;
}

Options Encoder::moves() {
  Options moves{{}, numbers_.truth(false)};
  const auto fail = [&](const z3::expr& condition) {
    moves.fails = either(moves.fails, condition);
  };
  for (const rules::MoveRule& written : game_.moves) {
    const bool is_rewritten =
        numbers_.are_bit_vectors() && !written.clauses.empty() &&
        !has_at_most(range_of(written.clauses.back().expression), kShortRange);
    const rules::MoveRule rule = is_rewritten ? by_what_is_left(written) : written;
    const auto pass = [&](const z3::expr& reached) {
      const Options options = encode_position(rule.position);
      const Term score = encode(rule.score ? rule.score : rules::number(0));
      fail(both(reached, either(options.fails, score.fails)));
      for (const Option& option : options.all) {
        z3::expr exists = both(reached, option.exists);
        for (const std::vector<z3::expr>& part : option.parts) {
          for (const z3::expr& value : part) exists = both(exists, value >= 0);
        }
        moves.all.push_back({option.choices, exists, option.parts, score.value});
      }
      if (moves.all.size() > kMostOptions) throw Inexpressible();
    };
    const auto is_choice = [&](const rules::Clause& loop) {
      return !has_at_most(range_of(loop.expression),
                          is_linear_in(rule, *loop.slot) ? kShortRange : kLongestUnrolling);
    };
    walk(rule.clauses, numbers_.truth(true), {pass, fail, is_choice});
  }
  return moves;
}

void Encoder::add_opening_parts(const Expr& position, const z3::expr& reached, Options& parts) {
  const auto fail = [&](const z3::expr& condition) {
    parts.fails = either(parts.fails, condition);
  };
  const std::vector<Expr>& operands = position->operands;
  if (position->op == Op::comprehension) {
    const auto pass = [&](const z3::expr& inner) { add_opening_parts(operands[0], inner, parts); };
    walk(position->clauses, reached, {pass, fail, [](const rules::Clause&) { return true; }});
  } else if (position->op == Op::side_by_side) {
    for (const Expr& operand : operands) add_opening_parts(operand, reached, parts);
  } else {
    const Options options = encode_position(position);
    fail(both(reached, options.fails));
    for (const Option& option : options.all) {
      for (const std::vector<z3::expr>& part : option.parts)
        parts.all.push_back({{}, both(reached, option.exists), {part}});
    }
  }
}

Options Encoder::opening_parts() {
  Options parts{{}, numbers_.truth(false)};
  reads_lists_ = true;
  add_opening_parts(game_.start, numbers_.truth(true), parts);
  reads_lists_ = false;
  return parts;
}

}  // namespace referee::patterns::smt
