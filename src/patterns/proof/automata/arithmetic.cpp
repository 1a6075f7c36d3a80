// The part of Translator that is about functions of numbers.

#include <fmt/format.h>

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/proof/automata/translator.hpp"
#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/arithmetic.hpp"

namespace referee::patterns::automata {
namespace {

using rules::Expr;
using rules::Interval;
using rules::Op;

constexpr Int128 kFewValues = 24;
constexpr int kMostPlacesAbove = 4;

bool has_few_values(Interval range) {
  return range.low > -kInt128Max / 2 && range.high < range.low + kFewValues;
}

Cases constant(Int128 value) {
  return {{{{}, Linear::number(value)}}};
}

Cases scaled(Cases cases, Int128 factor) {
  for (Case& each : cases.all) each.value = factor * each.value;
  return cases;
}

}  // namespace

std::optional<ScaledSquare> scaled_square_in(const Expr& integer) {
  constexpr Int128 kLargestFactor = 1 << 20;
  Int128 factor = 1;
  std::vector<Expr> bases;
  for (std::vector<Expr> left{integer}; !left.empty() && factor > 0 && factor < kLargestFactor;) {
    const Expr next = left.back();
    left.pop_back();
    if (next->op == Op::multiply) {
      left.insert(left.end(), next->operands.begin(), next->operands.end());
    } else if (next->op == Op::number) {
      factor *= std::clamp<Int128>(next->value, 0, kLargestFactor);
    } else if (next->op == Op::power && rules::is_number(next->operands[1], 2)) {
      bases.insert(bases.end(), 2, next->operands[0]);
    } else {
      bases.push_back(next);
    }
    if (left.empty() && bases.size() == 2 && are_same(bases[0], bases[1]) && factor > 0 &&
        factor < kLargestFactor)
      return ScaledSquare{factor, bases[0]};
  }
  return std::nullopt;
}

void Translator::require_base(Int128 base) const {
  if (decider_.numeration().is_ostrowski() || decider_.numeration().radix() != base)
    throw Inexpressible();
}

PredicateRef Translator::relation(const std::string& name, const std::function<Automaton()>& make) {
  PredicateRef& known = relations_[name];
  if (!known) known = predicate(name, make());
  return known;
}

Cases Translator::related(const PredicateRef& relation, const std::vector<Cases>& operands) {
  Tracks tracks;
  Cases so_far = constant(0);
  for (const Cases& operand : operands) {
    if (operand.all.size() == 1 && operand.all[0].value.is_one_track() &&
        operand.all[0].way.hidden.empty() && is_verum(operand.all[0].way.guard, true)) {
      tracks.push_back(operand.all[0].value.factors.begin()->first);
      so_far.fails = so_far.fails || operand.fails;
      continue;
    }
    const Track track = tracks.emplace_back(logic_.new_track());
    so_far =
        pairwise(so_far, operand, [&](const Case&, const Case& each, const Way& way, Cases& made) {
          made.fails = made.fails || along(each.way, logic_.at_most(each.value + 1, {}));
          made.all.push_back(
              {both_ways(way, {logic_.equal(Linear::of(track), each.value), {track}})});
        });
  }
  const Track result = tracks.emplace_back(logic_.new_track());
  for (Case& each : so_far.all)
    each = {both_ways(each.way, {call(relation, tracks), {result}}), Linear::of(result)};
  return so_far;
}

Cases Translator::by_value(const Expr& integer) {
  Cases cases = number(integer);
  if (std::ranges::all_of(cases.all, &Linear::is_constant, &Case::value)) return cases;
  const Interval range = range_of(integer);
  if (!has_few_values(range)) throw Inexpressible();
  Cases split{{}, cases.fails};
  Sentence is_any = verum(false);
  for (Int128 value = range.low; value <= range.high; ++value) {
    Sentence is_it = verum(false);
    for (const Case& each : cases.all)
      is_it = is_it || along(each.way, logic_.equal(each.value, Linear::number(value)));
    split.all.push_back({{is_it}, Linear::number(value)});
    is_any = is_any || is_it;
  }
  split.fails = split.fails || !is_any;
  return split;
}

Cases Translator::product_of(const Expr& one, const Expr& other) {
  const auto spread = [&](const Expr& factor) {
    const Interval range = range_of(factor);
    return static_cast<double>(range.high) - static_cast<double>(range.low);
  };
  const bool is_first_fixed = spread(one) <= spread(other);
  return pairwise(by_value(is_first_fixed ? one : other), number(is_first_fixed ? other : one),
                  [](const Case& factor, const Case& rest, const Way& way, Cases& made) {
                    made.all.push_back({way, factor.value.constant * rest.value});
                  });
}

Cases Translator::divided(const Cases& dividend, Interval range, const Cases& divisor,
                          bool wants_remainder) {
  return pairwise(
      dividend, divisor, [&](const Case& whole, const Case& by, const Way& way, Cases& made) {
        const Int128 size = by.value.constant;
        if (size <= 0) return void(made.fails = made.fails || along(by.way, verum()));
        if (size == 1) return made.all.push_back({way, wants_remainder ? Linear() : whole.value});
        if (range.low >= 0)
          made.fails = made.fails || along(whole.way, logic_.at_most(whole.value + 1, {}));
        for (const bool is_negative : {false, true}) {
          if (is_negative && range.low >= 0) continue;
          const Track track = logic_.new_track();
          const Linear quotient = is_negative ? -1 * Linear::of(track) + -1 : Linear::of(track);
          const Linear remainder = whole.value - size * quotient;
          const Sentence is_right =
              logic_.at_most({}, remainder) && logic_.at_most(remainder, Linear::number(size - 1));
          made.all.push_back(
              {both_ways(way, {is_right, {track}}), wants_remainder ? remainder : quotient});
        }
      });
}

std::optional<Cases> Translator::remainder_by_place(const rules::Expression& call) {
  const Expr& divisor = call.operands[1];
  if (divisor->free_slots.size() != 1 || !loops_over_places_.contains(divisor->free_slots[0]))
    return std::nullopt;
  const Expr place = rules::variable(divisor->free_slots[0]);
  Int128 factor = 1;
  for (int above = 0; above <= kMostPlacesAbove; ++above, factor *= decider_.numeration().radix()) {
    if (analysis::constant_difference(divisor, analysis::times(place, factor)) != 0) continue;
    return related(relation(fmt::format("digits_below{}", above),
                            [&] { return decider_.relations().digits_below(above); }),
                   {number(call.operands[0]), number(place)});
  }
  return std::nullopt;
}

Cases Translator::extreme(const Cases& one, const Cases& other, bool wants_least) {
  return pairwise(
      one, other, [&](const Case& first, const Case& second, const Way& way, Cases& made) {
        made.all.push_back({both_ways(way, {logic_.at_most(first.value, second.value)}),
                            (wants_least ? first : second).value});
        made.all.push_back({both_ways(way, {logic_.at_most(second.value + 1, first.value)}),
                            (wants_least ? second : first).value});
      });
}

Cases Translator::bitwise(const rules::Expression& call) {
  require_base(2);
  const Relations& relations = decider_.relations();
  const Cases left = number(call.operands[0]);
  const Cases right = number(call.operands[1]);
  const PredicateRef is_and = relation(
      "bitwise_and", [&] { return relations.digit_by_digit([](int x, int y) { return x & y; }); });
  const Expr& second = call.operands[1];
  if (call.op == Op::bit_and && second->op == Op::negate &&
      are_same(second->operands[0], call.operands[0]))
    return related(relation("lowest_place", [&] { return relations.lowest_place(); }), {left});
  if (call.op == Op::bit_and) return related(is_and, {left, right});
  if (call.op == Op::bit_or) {
    return related(
        relation("bitwise_or",
                 [&] { return relations.digit_by_digit([](int x, int y) { return x | y; }); }),
        {left, right});
  }
  return related(
      relation("bitwise_xor",
               [&] { return relations.digit_by_digit([](int x, int y) { return x ^ y; }); }),
      {left, right});
}

Cases Translator::digits_of(const Expr& integer) {
  constexpr int kDecimal = 10;
  require_base(kDecimal);
  const Cases whole = number(integer);
  Cases digits{{}, whole.fails};
  for (const auto& [way, value] : whole.all) {
    digits.fails = digits.fails || along(way, logic_.at_most(value + 1, {}));
    for (int digit = 0; digit < kDecimal; ++digit) {
      const PredicateRef has = relation(fmt::format("has_digit{}", digit),
                                        [&] { return decider_.relations().has_digit(digit); });
      digits.all.push_back(
          {{along(way, {&value, 1}, [&](const Tracks& tracks) { return call(has, tracks); })},
           Linear::number(digit)});
    }
  }
  return digits;
}

// With r the ratio of the places and k their factor, the root of k^2 + 4 is 2 r - k. So where the
// root of the factor is m / n times that, the result is (floor(2 m t r) - k m t) / n.
Cases Translator::root_of(const Expr& radicand) {
  const std::optional<ScaledSquare> square = scaled_square_in(radicand);
  const Int128 k = decider_.numeration().factor();
  if (!square || !decider_.numeration().is_ostrowski()) throw Inexpressible();
  const Int128 root = rules::isqrt(square->factor * (k * k + 4));
  if (root * root != square->factor * (k * k + 4)) throw Inexpressible();
  const auto common = static_cast<Int128>(rules::gcd(root, k * k + 4));
  const Int128 m = root / common;
  const Int128 n = (k * k + 4) / common;

  PredicateRef& is_root = relations_[fmt::format("root {}", square->factor)];
  if (!is_root) {
    const Relations& relations = decider_.relations();
    const auto [t, result, x, shift, product] =
        std::array{logic_.new_track(), logic_.new_track(), logic_.new_track(), logic_.new_track(),
                   logic_.new_track()};
    const Sentence is_above =
        call(predicate("shift_overshoots", relations.shift_overshoots()), {x});
    const Linear loss = Linear::of(shift) - Linear::of(product);
    const Sentence is_product =
        logic_.exists({shift}, call(predicate("shifted", relations.shifted()), {x, shift}) &&
                                   ((is_above && logic_.equal(loss, Linear::number(1))) ||
                                    (!is_above && logic_.equal(loss, {}))));
    const Linear remainder = Linear::of(product) - k * m * Linear::of(t) - n * Linear::of(result);
    is_root = predicate(
        "is_root", {t, result},
        logic_.exists({x, product}, logic_.equal(Linear::of(x), 2 * m * Linear::of(t)) &&
                                        is_product && logic_.at_most({}, remainder) &&
                                        logic_.at_most(remainder, Linear::number(n - 1))));
  }
  return related(is_root, {number(make(Op::abs, {square->base}))});
}

Cases Translator::power_of(const rules::Expression& call) {
  const Expr& base = call.operands[0];
  const Expr& exponent = call.operands[1];
  if (rules::is_number(exponent, 2)) return product_of(base, base);
  if (base->op != Op::number) throw Inexpressible();
  if (exponent->op == Op::ilog && are_same(exponent->operands[0], base)) {
    require_base(base->value);
    const Cases argument = number(exponent->operands[1]);
    Cases highest =
        related(relation("highest_place", [&] { return decider_.relations().highest_place(); }),
                {argument});
    for (const Case& each : argument.all)
      highest.fails = highest.fails || along(each.way, logic_.equal(each.value, {}));
    return highest;
  }
  Cases powers = by_value(exponent);
  for (Case& each : powers.all) {
    if (each.value.constant < 0) powers.fails = powers.fails || along(each.way, verum());
    if (!rules::try_power(base->value, std::max<Int128>(each.value.constant, 0),
                          each.value.constant))
      throw Inexpressible();
  }
  return powers;
}

Cases Translator::item_of(const rules::Expression& call) {
  const Expr& list = call.operands[0];
  if (list->op != Op::members) throw Inexpressible();
  const Cases index = number(call.operands[1]);
  Cases item{{}, index.fails};
  Sentence is_any = verum(false);
  for (std::size_t place = 0; place < list->operands.size(); ++place) {
    Sentence is_it = verum(false);
    for (const Case& each : index.all)
      is_it = is_it || along(each.way, logic_.equal(each.value, Linear::number(place)));
    const Cases there = number(list->operands[place]);
    for (const Case& each : there.all)
      item.all.push_back({both_ways({is_it}, each.way), each.value});
    item.fails = item.fails || there.fails;
    is_any = is_any || is_it;
  }
  item.fails = item.fails || !is_any;
  return item;
}

Cases Translator::call_of(const Expr& call) {
  const std::vector<Expr>& operands = call->operands;
  const Op op = call->op;
  const auto power_of_two = [&] { return make(Op::power, {rules::number(2), operands[1]}); };
  switch (op) {
    case Op::negate:
      return scaled(number(operands[0]), -1);
    case Op::add:
    case Op::subtract:
      return pairwise(number(operands[0]), scaled(number(operands[1]), op == Op::add ? 1 : -1),
                      [](const Case& one, const Case& other, const Way& way, Cases& made) {
                        made.all.push_back({way, one.value + other.value});
                      });
    case Op::multiply:
      return product_of(operands[0], operands[1]);
    case Op::divide:
    case Op::modulo: {
      if (const auto low = op == Op::modulo ? remainder_by_place(*call) : std::nullopt) return *low;
      const auto known = std::ranges::find_if(
          divisions_, [&](const auto& each) { return are_same(each.first, call); });
      if (known != divisions_.end()) return known->second;
      Cases made = divided(number(operands[0]), range_of(operands[0]), by_value(operands[1]),
                           op == Op::modulo);
      const auto is_chosen = [&](std::size_t slot) {
        return game_.variables[slot].role == rules::Role::loop;
      };
      if (std::ranges::none_of(call->free_slots, is_chosen)) divisions_.emplace_back(call, made);
      return made;
    }
    case Op::shift_left:
      return product_of(operands[0], power_of_two());
    case Op::shift_right:
      return call_of(make(Op::divide, {operands[0], power_of_two()}));
    case Op::min:
    case Op::max:
      return extreme(number(operands[0]), number(operands[1]), op == Op::min);
    case Op::abs:
      return extreme(number(operands[0]), scaled(number(operands[0]), -1), /*wants_least=*/false);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return bitwise(*call);
    case Op::isqrt:
      return root_of(operands[0]);
    case Op::power:
      return power_of(*call);
    case Op::element:
      return item_of(*call);
    default:
      throw Inexpressible();
  }
}

}  // namespace referee::patterns::automata
