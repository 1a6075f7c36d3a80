#include "rules/printer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/syntax/operators.hpp"

namespace referee::rules {
namespace {

struct Printed {
  std::string text;
  Precedence precedence = Precedence::atom;
};

class Printer {
 public:
  explicit Printer(const Game& game) : game_(game) {}

  [[nodiscard]] std::string at(Precedence loosest, const Expr& expression) const {
    const auto [text, precedence] = print(*expression);
    return precedence < loosest ? "(" + text + ")" : text;
  }

 private:
  [[nodiscard]] std::string listed(const Expression& node) const {
    std::string text;
    for (const Expr& operand : node.operands) {
      text += (text.empty() ? "" : ", ") + at(Precedence::choice, operand);
    }
    // A count of numbers is held as a count of truths.
    if (node.op == Op::count && text == "true" && node.clauses.front().slot)
      text = game_.name_of(*node.clauses.front().slot);
    for (const auto& [slot, expression] : node.clauses) {
      text += slot ? " for " + game_.name_of(*slot) + " in " : " if ";
      text += at(Precedence::choice, expression);
    }
    return text;
  }

  [[nodiscard]] Printed print_infix(const Expression& node, const InfixOperator& infix,
                                    std::string_view spelling) const {
    const Precedence own = infix.precedence;
    Precedence left =
        own == Precedence::comparison || own == Precedence::power ? tighter_than(own) : own;
    Precedence right = tighter_than(own);
    // Readers who know C would misread the bit operators without brackets.
    if (own == Precedence::comparison && node.op != Op::member) left = right = Precedence::shift;
    if (own >= Precedence::bit_or && own <= Precedence::shift) {
      right = Precedence::product;
      left = node.operands[0]->op == node.op ? own : right;
    }
    const char* gap = node.op == Op::range ? "" : " ";
    return {fmt::format("{}{}{}{}{}", at(left, node.operands[0]), gap, spelling, gap,
                        at(right, node.operands[1])),
            own};
  }

  [[nodiscard]] Printed print(const Expression& node) const {
    const bool is_not_in = node.op == Op::logical_not && node.operands[0]->op == Op::member;
    const Expression& shown = is_not_in ? *node.operands[0] : node;
    if (const auto* infix = std::ranges::find(kInfixOperators, shown.op, &InfixOperator::op);
        infix != kInfixOperators.end()) {
      return print_infix(shown, *infix, is_not_in ? "not in" : infix->spelling);
    }
    if (const auto* function = std::ranges::find(kFunctions, node.op, &Function::op);
        function != kFunctions.end()) {
      return {fmt::format("{}({})", function->name, listed(node))};
    }
    switch (node.op) {
      case Op::number:
        return {format::Quantity(node.value).text(),
                node.value < 0 ? Precedence::minus : Precedence::atom};
      case Op::truth:
        return {node.value != 0 ? "true" : "false"};
      case Op::element:
        return {game_.name_of(node.slot) + "[" + listed(node) + "]"};
      case Op::negate:
        return {"-" + at(Precedence::power, node.operands[0]), Precedence::minus};
      case Op::logical_not:
        return {"not " + at(Precedence::range, node.operands[0]), Precedence::negation};
      case Op::choose:
        return {fmt::format("{} ? {} : {}", at(Precedence::disjunction, node.operands[0]),
                            at(Precedence::disjunction, node.operands[1]),
                            at(Precedence::choice, node.operands[2])),
                Precedence::choice};
      case Op::members:
        return {"{" + listed(node) + "}"};
      case Op::part:
        return node.operands.size() == 1 ? print(*node.operands[0])
                                         : Printed{"(" + listed(node) + ")"};
      case Op::side_by_side:
      case Op::comprehension:
        return {"[" + listed(node) + "]"};
      default:
        return {game_.name_of(node.slot)};
    }
  }

  const Game& game_;
};

}  // namespace

std::string to_text(const Expr& expression, const Game& game) {
  return Printer(game).at(Precedence::choice, expression);
}

std::string part_text(std::span<const Int128> part) {
  if (part.size() == 1) return fmt::to_string(part.front());
  return fmt::format("({})", fmt::join(part, ", "));
}

}  // namespace referee::rules
