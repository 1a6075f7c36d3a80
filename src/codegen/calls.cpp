// The part of Translator that writes calls: by an operator where that is exact, and otherwise by
// the function of the built-in's row.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/context.hpp"
#include "codegen/translator.hpp"
#include "rules/builtins/builtin.hpp"

namespace referee::codegen {
namespace {

using rules::make;
using rules::Need;

bool is_leaf(const Expr& expression) {
  return expression->form == rules::Form::literal || expression->form == rules::Form::variable;
}

/// Whether the letter of a signature stands for the items of the call's lists.
bool is_item_letter(char letter) {
  return letter == 'T' || letter == 't' || letter == 'S';
}

}  // namespace

const rules::Cpp& Translator::spelling_of(const Expr& call) const {
  const rules::Cpp* spelling = &call->builtin->cpp.value;
  if (is_native() && spelling->in_native != nullptr) spelling = spelling->in_native;
  const auto is_small = [&](const Expr& operand) {
    return width_of(operand) != Width::wide && bounds_.of(operand).high <= spelling->small_limit;
  };
  return spelling->for_small != nullptr && std::ranges::all_of(call->operands, is_small)
             ? *spelling->for_small
             : *spelling;
}

std::string Translator::extreme(Op op, const std::string& one, const std::string& other,
                                Width width) {
  const rules::Cpp& spelling = rules::builtin_for(op).cpp;
  return fmt::format("{}({}, {})",
                     support_.use(is_native() ? *spelling.in_native : spelling, width), one, other);
}

Translator::Piece Translator::applied(const Expr& expression) {
  const Op op = expression->op;
  const auto& operands = expression->operands;
  if (expression->builtin->name == rules::builtin_for(Op::member).name)
    return membership(expression);
  if (op == Op::logical_not || op == Op::logical_and || op == Op::logical_or)
    return logic(expression);
  if (op == Op::length && operands[0]->op == Op::range) {
    const auto& ends = operands[0]->operands;
    const Expr count = make(Op::add, {make(Op::subtract, {ends[1], ends[0]}), rules::number(1)});
    return piece(make(Op::choose, {make(Op::less, {ends[1], ends[0]}), rules::number(0), count}));
  }
  if (op == Op::provided && !is_checked()) return piece_given(operands[0], true, operands[1]);
  if (op == Op::subtract && rules::is_number(operands[0], -1) &&
      operands[1]->op == Op::shift_left) {
    const Piece bits = piece(operands[1]);
    return {"~" + bits.within(Level::primary), Level::unary, bits.width};
  }
  if (spelling_of(expression).is_walk) {
    Piece walk = call(expression);
    walk.text = fmt::format("{}({})", support_.use("gathered"), walk.text);
    return walk;
  }
  if (!has_exact_operator(expression)) return call(expression);
  const std::string sign(expression->builtin->cpp->sign);
  const rules::Precedence precedence = expression->builtin->syntax.precedence;
  if (precedence == rules::Precedence::comparison) return comparison(expression);
  if (precedence == rules::Precedence::minus) {
    const Piece operand = piece(operands[0]).at_least(width_of(expression));
    return {sign + operand.within(Level::primary), Level::unary, operand.width};
  }
  if (precedence == rules::Precedence::shift) {
    const Piece shifted =
        piece(operands[0]).at_least(width_of(op == Op::shift_left ? expression : operands[0]));
    return {fmt::format("{} {} {}", shifted.within(Level::unary), sign,
                        piece(operands[1]).within(Level::unary)),
            Level::bits, shifted.width};
  }
  return infix(expression, precedence == rules::Precedence::sum       ? Level::sum
                           : precedence == rules::Precedence::product ? Level::product
                                                                      : Level::bits);
}

bool Translator::has_exact_operator(const Expr& expression) const {
  const rules::Cpp& spelling = expression->builtin->cpp;
  if (spelling.sign.empty() || spelling.function.empty()) return !spelling.sign.empty();
  if (is_checked() &&
      (!bounds_.of(expression).is_bounded() || may_leave_domain(expression, 0, bounds_) ||
       may_leave_domain(expression, 1, bounds_)))
    return false;
  const Op op = expression->op;
  const Expr& left = expression->operands.front();
  const Expr& right = expression->operands.back();
  if (op == Op::divide || op == Op::modulo)
    return !bounds_.may_be_negative(left) && !bounds_.may_be_negative(right) &&
           bounds_.of(right).high != 0;
  if (op != Op::shift_left && op != Op::shift_right) return true;
  const int bits = width_of(op == Op::shift_left ? expression : left) == Width::wide ? 127 : 63;
  const Interval places = bounds_.of(right);
  return places.low >= 0 && places.high < bits && !bounds_.may_be_negative(left);
}

Translator::Piece Translator::infix(const Expr& expression, Level level) {
  Piece left = piece(expression->operands[0]);
  const Piece right = piece(expression->operands[1]);
  const Width needed = width_of(expression);
  const auto fits_32_bits = [&](const Expr& operand) {
    return bounds_.of(operand).high <= UINT32_MAX;
  };
  // Many processors divide 64 bits several times as slowly.
  if (is_native() && (expression->op == Op::divide || expression->op == Op::modulo) &&
      std::ranges::all_of(expression->operands, fits_32_bits)) {
    return {fmt::format(
                "static_cast<long long>(static_cast<unsigned>({}) {} static_cast<unsigned>({}))",
                left.text, expression->builtin->cpp->sign, right.text),
            Level::primary, Width::narrow};
  }
  if (right.width < needed) left = left.at_least(needed);
  const Level right_level = level == Level::sum ? Level::product : Level::unary;
  return {fmt::format("{} {} {}", left.within(level <= Level::sum ? level : right_level),
                      expression->builtin->cpp->sign, right.within(right_level)),
          level, std::max(left.width, right.width)};
}

Translator::Piece Translator::comparison(const Expr& expression) {
  const auto& operands = expression->operands;
  const std::string_view sign = expression->builtin->cpp->sign;
  // Compilers warn of comparing a thing with itself.
  if (rules::are_same(operands[0], operands[1]) && (!is_checked() || is_leaf(operands[0])))
    return piece(rules::truth(sign == "==" || sign == "<=" || sign == ">="));
  const Piece left = piece(operands[0]);
  const Piece right = piece(operands[1]);
  const Width width = std::max(left.width, right.width);
  const int depth = std::max(left.depth, right.depth);
  const std::string first = as_type(left, width, depth, operands[0]).within(Level::sum);
  return {fmt::format("{} {} {}", first, sign,
                      as_type(right, width, depth, operands[1]).within(Level::sum)),
          Level::comparison};
}

Translator::Piece Translator::logic(const Expr& expression) {
  const Expr& left = expression->operands.front();
  const std::string_view sign = expression->builtin->cpp->sign;
  if (expression->op == Op::logical_not)
    return {std::string(sign) + piece(left).within(Level::primary), Level::comparison};
  const bool is_and = expression->op == Op::logical_and;
  const Level level = is_and ? Level::both : Level::either;
  const auto side = [&](const Piece& operand) {
    return operand.within(operand.level == level ? level : Level::comparison);
  };
  const std::string first = side(piece(left));
  return {fmt::format("{} {} {}", first, sign,
                      side(piece_given(left, is_and, expression->operands[1]))),
          level};
}

Translator::Piece Translator::membership(const Expr& expression) {
  const Expr& member = expression->operands[0];
  const Expr& set = expression->operands[1];
  const auto& operands = set->operands;
  const auto at_most = [](const Expr& one, const Expr& other) {
    return make(Op::less_equal, {one, other});
  };
  // The rules evaluate every operand, so a program that checks must not skip one that may fail.
  const bool may_skip = !is_checked() || std::ranges::all_of(operands, is_leaf);
  if (set->op == Op::choose) {
    const auto in = [&](const Expr& list) {
      return make(
          {.op = expression->op, .operands = {member, list}, .builtin = expression->builtin});
    };
    return piece(make(Op::choose, {operands[0], in(operands[1]), in(operands[2])}));
  }
  if (set->op == Op::range && may_skip)
    return piece(
        make(Op::logical_and, {at_most(operands[0], member), at_most(member, operands[1])}));
  if (set->op == Op::range)
    return {fmt::format("{}({}, {})", support_.use("is_between"), text(member), arguments(set))};
  if (set->op == Op::primes)
    return piece(
        make(Op::logical_and, {at_most(member, operands[0]), make(Op::is_prime, {member})}));
  if (set->op == Op::members && expression->op == Op::member && may_skip && !operands.empty()) {
    std::string any;
    for (const Expr& each : operands)
      any += (any.empty() ? "" : " || ") + text(make(Op::equal, {member, each}));
    return {any, operands.size() > 1 ? Level::either : Level::comparison};
  }
  constexpr Int128 kLongestScanned = 64;
  if (set->op == Op::members || !can_keep(set) || bounds_.most_members(set) <= kLongestScanned)
    return call(expression);
  if (const auto index = width_of(member) == Width::wide ? std::nullopt : prepared_index(set))
    return {fmt::format("{}.first({}, {}) >= 0", *index, piece(set).text, text(member)),
            Level::comparison};
  return {"!" + piece(make(Op::where, {set, member})).text + ".empty()", Level::comparison};
}

Translator::Operands Translator::operands_of(const Expr& expression) {
  const auto& sources = expression->operands;
  const std::vector<rules::Parameter> parameters =
      rules::parameters_of(expression->builtin->signature, sources.size());
  Operands all{.width = width_of(expression)};
  int item_depth = 0;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const Expr& source = sources[index];
    const Piece& made = all.pieces.emplace_back(piece(source));
    const Width width = made.depth > 0 ? made.width : item_width_of(source);
    all.width = std::max(all.width, width);
    if (!is_item_letter(parameters[index].letter)) continue;
    all.item_width = std::max(all.item_width, width);
    item_depth = std::max(item_depth, made.depth - parameters[index].depth);
  }
  bool has_item_lists = false;
  const auto width_for = [&](rules::Parameter parameter) {
    return is_item_letter(parameter.letter) ? all.item_width
           : parameter.letter == 'c'        ? Width::small
                                            : all.width;
  };
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const rules::Parameter parameter = parameters[index];
    const int depth = parameter.depth + (is_item_letter(parameter.letter) ? item_depth : 0);
    has_item_lists = has_item_lists || (depth > 0 && is_item_letter(parameter.letter));
    const Op op = expression->op;
    if (!all.pieces[index].is_view ||
        (op != Op::element && op != Op::length && op != Op::member && op != Op::has_length))
      all.pieces[index] = as_type(all.pieces[index], width_for(parameter), depth, sources[index]);
    if (parameter.depth > 0 && all.leading_lists == index) ++all.leading_lists;
  }
  const char letter = parameters.back().letter;
  const Width of_numbers =
      is_written_for_width(spelling_of(expression)) ? all.width : Width::narrow;
  all.result_width = letter == 'c' || letter == 'b'             ? Width::small
                     : is_item_letter(letter) && has_item_lists ? all.item_width
                                                                : of_numbers;
  return all;
}

std::string Translator::guarded(const Expr& call, std::size_t index, const std::string& operand) {
  if (!is_checked() || !may_leave_domain(call, index, bounds_)) return operand;
  ++checks_;
  const Need& need = call->builtin->domain[index];
  return need.kind == Need::Kind::not_zero
             ? fmt::format("{}({})", support_.use("not_zero"), operand)
             : fmt::format("{}({}, {})", support_.use("at_least"), operand, need.least);
}

std::string Translator::function_for(const rules::Cpp& spelling, Width width) {
  if (is_checked() && (has_faults(spelling) || width == Width::wide)) ++checks_;
  return support_.use(spelling, width);
}

Translator::Piece Translator::call(const Expr& expression) {
  const rules::Cpp& spelling = spelling_of(expression);
  if (expression->op != Op::join && expression->op != Op::repeat && expression->op != Op::length) {
    for (const Expr& operand : expression->operands) {
      // The lists in a list stay whole.
      if (expression->op != Op::element || operand->type.depth == 1) require_ascii(operand);
    }
  }
  const Operands all = operands_of(expression);
  if (all.width == Width::wide && !spelling.takes_128_bits)
    refuse(expression, "may be given a number past 63 bits");
  std::vector<std::string> texts;
  bool are_lasting = true;
  for (const Piece& operand : all.pieces) {
    const bool is_referred_to = spelling.index == nullptr && operand.depth > 0;
    are_lasting = are_lasting && (operand.is_lasting || !is_referred_to);
    texts.push_back(guarded(expression, texts.size(), operand.text));
  }
  if (spelling.index != nullptr) {
    const auto lists = std::span(texts).first(all.leading_lists);
    Piece index{
        fmt::format("{}({})", function_for(*spelling.index, all.width), fmt::join(lists, ", "))};
    are_lasting = std::ranges::all_of(std::span(expression->operands).first(lists.size()),
                                      [&](const Expr& list) { return can_keep(list); });
    texts.erase(texts.begin() + 1, texts.begin() + std::ssize(lists));
    texts.front() = are_lasting ? kept(index, expression, "indexed").text : index.text;
  }

  Piece made{.width = all.result_width, .depth = expression->type.depth};
  made.is_view = expression->op == Op::element && made.depth > 0 && all.pieces[0].is_view;
  if (expression->op == Op::element && expression->operands[1]->op != Op::from_end &&
      (!is_checked() || bounds_.is_index(expression->operands[0], expression->operands[1]))) {
    // A lambda there would read as the start of an attribute.
    made.text = fmt::format("{}[{}]", all.pieces[0].within(Level::primary),
                            texts[1].starts_with('[') ? "(" + texts[1] + ")" : texts[1]);
  } else {
    made.text = fmt::format("{}({})", function_for(spelling, all.width), fmt::join(texts, ", "));
  }
  made.is_lasting = spelling.gives_reference && are_lasting;
  // A loop over a reference into a temporary would outlive it.
  if (spelling.gives_reference && !are_lasting && made.depth > 0)
    made.text = fmt::format("{}({})", type_name(made.width, made.depth), made.text);
  return made;
}

}  // namespace referee::codegen
