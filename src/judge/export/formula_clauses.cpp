// The part of Formulas that puts loops and conditions into words.

#include <fmt/format.h>

#include "analysis/terms.hpp"
#include "judge/export/formulas.hpp"

namespace referee::judge::exporting {

using rules::Binding;
using rules::Expr;
using rules::Op;

std::string Formulas::of_lead_in(std::span<const rules::Clause> all, std::string_view before,
                                 std::string_view after, bool are_choices) {
  std::string text;
  for (; !all.empty() && !all.front().slot; all = all.subspan(1))
    text += fmt::format("{} {}, ", text.empty() ? "if" : "and if", of(all.front().expression));
  if (all.empty()) return text;
  return fmt::format("{}{}{}{}", text, before, markup_.math(clauses(all, {}, are_choices)), after);
}

std::string Formulas::clauses(std::span<const rules::Clause> all,
                              std::span<const std::size_t> outer, bool are_choices) {
  names_.name_loops(all, outer);
  std::string text;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const auto& [slot, expression] = all[index];
    if (slot) {
      if (index > 0) text += words(", and then ");
      text += are_choices ? choice(*slot, expression) : loop(*slot, expression);
      continue;
    }
    text += words(index == 0            ? "cases where "
                  : all[index - 1].slot ? " such that "
                                        : ", and such that ");
    text += piece(expression).text;
  }
  return text;
}

std::string Formulas::loop(std::size_t slot, const Expr& list) {
  const std::string name = names_.of(slot, markup_);
  const std::vector<Expr>& operands = list->operands;
  if (list->op == Op::range)
    return name + words(" with ") + chain(operands[0], game_.variable_at(slot), operands[1]);
  if (list->op == Op::members && operands.size() == 1)
    return name + " = " + at_least(Binding::bits, operands[0]);
  return name + words(" in ") + set(list).text;
}

std::string Formulas::choice(std::size_t slot, const Expr& list) {
  const std::string name = names_.of(slot, markup_);
  const std::vector<Expr>& operands = list->operands;
  if (lets_.contains(list.get())) return loop(slot, list);
  const auto of_a = [&](std::string_view noun, const Expr& whole) {
    return words(noun) + name + words(" of ") + at_least(Binding::sum, whole);
  };
  if (const Expr indexed = list_indexed_by(*list)) {
    const rules::Notation item = make(Op::element, {indexed, rules::number(0)})->builtin->notation;
    explain(item.legend);
    return of_a("an index ", indexed);
  }
  if (list->op == Op::range && list->type == rules::Type::integers)
    return words("an integer ") + loop(slot, list);
  if (list->op == Op::divisors) return of_a("a positive divisor ", operands[0]);
  if (list->op == Op::prime_factors) return of_a("a prime factor ", operands[0]);
  if (list->op == Op::digits) return of_a("a decimal digit ", operands[0]);
  if (list->op == Op::primes)
    return words("a prime ") + name + words(" of at most ") + at_least(Binding::sum, operands[0]);
  if (list->op == Op::powers)
    return of_a("a power ", operands[0]) + words(" (1 included) that is at most ") +
           at_least(Binding::sum, operands[1]);
  if (list->op == Op::where) {
    return words("an index ") + name + words(" with ") +
           piece(make(Op::element, {operands[0], game_.variable_at(slot)})).text + " = " +
           at_least(Binding::bits, operands[1]);
  }
  return loop(slot, list);
}

std::optional<Formulas::Piece> Formulas::divisibility(const rules::Expression& node) {
  using rules::is_number;
  if ((node.op != Op::equal && node.op != Op::not_equal) || node.operands[0]->op != Op::modulo ||
      lets_.contains(node.operands[0].get()) || is_in_braces_)
    return std::nullopt;
  const Expr& divisor = node.operands[0]->operands[1];
  const bool is_zero = is_number(node.operands[1], 0);
  const bool is_parity = is_number(divisor, 2) && (is_zero || is_number(node.operands[1], 1));
  if (!is_parity && !is_zero) return std::nullopt;
  const bool divides = is_zero == (node.op == Op::equal);
  std::string text = at_least(Binding::sum, node.operands[0]->operands[0]);
  text += is_parity ? words(divides ? " is even" : " is odd")
                    : words(divides ? " is a multiple of " : " is not a multiple of ") +
                          at_least(Binding::sum, divisor);
  return Piece{text, Binding::comparison};
}

}  // namespace referee::judge::exporting
