// The part of Translator that writes statements: folds, moves and sums all become loops.

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "codegen/translator.hpp"

namespace referee::codegen {

using rules::make;

Expr repeating_range(const Expr& comprehension) {
  const rules::Clause& last = comprehension->clauses.back();
  const bool repeats = last.slot && last.expression->op == Op::range &&
                       !rules::uses(comprehension->operands[0], *last.slot);
  return repeats ? last.expression : nullptr;
}

Translator::Piece Translator::fold(const Expr& expression) {
  const Op op = expression->op;
  const Expr& element = expression->operands[0];
  if (op == Op::any || op == Op::all) {
    const bool is_any = op == Op::any;
    const std::string body = loops(expression->clauses, [&] {
      return fmt::format("if ({}) return {};\n",
                         text(is_any ? element : make(Op::logical_not, {element})), is_any);
    });
    return {fmt::format("[&] {{\n{}return {};\n}}()", body, !is_any)};
  }
  const Width width = width_of(expression);
  const std::string total = identifiers_.take("total");
  const std::string body = loops(expression->clauses, [&] {
    if (op == Op::count) return fmt::format("if ({}) ++{};\n", text(element), total);
    return fmt::format("{} {} {};\n", total, op == Op::sum ? "+=" : "^=", text(element));
  });
  identifiers_.release(total);
  return {fmt::format("[&] {{\n{0} {1} = 0;\n{2}return {1};\n}}()", type_name(width), total, body),
          Level::primary, width};
}

std::string Translator::under(const rules::Clause& clause, const Statements& body) {
  Bounds outer = bounds_;
  bounds_.enter(clause);
  std::string code = body();
  bounds_ = std::move(outer);
  return code;
}

std::string Translator::branches(const Expr& choice,
                                 const std::function<std::string(const Expr&)>& body) {
  const auto& operands = choice->operands;
  const std::string condition = text(operands[0]);
  const std::string yes = under({.expression = operands[0]}, [&] { return body(operands[1]); });
  const std::string no = under({.expression = make(Op::logical_not, {operands[0]})},
                               [&] { return body(operands[2]); });
  return fmt::format("if ({}) {{\n{}}} else {{\n{}}}\n", condition, yes, no);
}

std::string Translator::loop(std::size_t slot, const Expr& set, const Statements& body) {
  if (set->op == Op::choose)
    return branches(set, [&](const Expr& chosen) { return loop(slot, chosen, body); });
  const std::string name = identifiers_.take(game_.name_of(slot));
  const bool is_range = set->op == Op::range;
  const Width width =
      is_range ? std::max(width_of(set->operands[0]), width_of(set->operands[1])) : width_of(set);
  names_[slot] = name;
  widths_[slot] = width;
  const std::string inside = under({slot, set}, body);
  std::string head;
  if (is_range) {
    const std::string first = text(set->operands[0]);
    head = fmt::format("{0} {1} = {2}; {1} <= {3}; ++{1}", type_name(width), name, first,
                       piece(set->operands[1]).within(Level::sum));
  } else {
    head = fmt::format("{}const {} {} : {}", mentions(inside, name) ? "" : "[[maybe_unused]] ",
                       type_name(width), name, container(set));
  }
  identifiers_.release(name);
  return fmt::format("for ({}) {{\n{}}}\n", head, inside);
}

std::string Translator::loops(std::span<const rules::Clause> clauses, const Statements& body) {
  if (clauses.empty()) return body();
  const rules::Clause& clause = clauses.front();
  const Statements rest = [&] { return loops(clauses.subspan(1), body); };
  if (clause.slot) return loop(*clause.slot, clause.expression, rest);
  const std::string condition = text(clause.expression);
  return fmt::format("if ({}) {{\n{}}}\n", condition, under(clause, rest));
}

std::string Translator::for_each_part(const Expr& position, const PartStatements& body,
                                      const Expr& is_odd) {
  const auto parts_of = [&](const Expr& inner) { return for_each_part(inner, body, is_odd); };
  if (position->op == Op::part) return body(position, is_odd);
  if (position->op == Op::choose) return branches(position, parts_of);
  if (position->op == Op::side_by_side) {
    std::string code;
    for (const Expr& inner : position->operands) code += parts_of(inner);
    return code;
  }
  const Expr& element = position->operands[0];
  const Expr range = repeating_range(position);
  if (!range) return loops(position->clauses, [&] { return parts_of(element); });

  const Expr& first = range->operands[0];
  const Expr& last = range->operands[1];
  const bool is_from_one = first->op == Op::number && first->value == 1;
  const Expr parity =
      make(Op::modulo, {is_from_one ? last : make(Op::subtract, {last, first}), rules::number(2)});
  const Expr odd_count = make(Op::equal, {parity, rules::number(is_from_one ? 1 : 0)});
  return loops(std::span(position->clauses).first(position->clauses.size() - 1), [&] {
    std::vector<rules::Clause> is_not_empty;
    if (bounds_.largest_gap(first, last) > 0)
      is_not_empty.push_back({.expression = make(Op::less_equal, {first, last})});
    return loops(is_not_empty, [&] {
      return for_each_part(element, body,
                           is_odd ? make(Op::logical_and, {is_odd, odd_count}) : odd_count);
    });
  });
}

}  // namespace referee::codegen
