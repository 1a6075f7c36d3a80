#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/terms.hpp"
#include "patterns/wording/tidy_lists.hpp"
#include "patterns/wording/wording.hpp"
#include "rules/builtins/builtin.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::is_number;
using rules::Op;

/// By a function's name. {0} and {1} are its operands.
const std::map<std::string_view, std::string_view> kPhrases{
    {"sorted", "{0} in ascending order"},
    {"reversed", "{0} backwards"},
    {"unique", "the different items of {0}"},
    {"runs", "the runs of equal items in {0}"},
    {"mex", "the least number from 0 on that is not in {0}"},
    {"len", "the length of {0}"},
    {"prime_factors", "the prime factors of {0}"},
    {"divisors", "the divisors of {0}"},
    {"str", "the digits of {0}"},
    {"flatten", "the cells of {0}"},
    {"where", "the places where {0} holds {1}"},
    {"min", "the lesser of {0} and {1}"},
    {"max", "the greater of {0} and {1}"},
    {"gcd", "the greatest common divisor of {0} and {1}"},
    {"isqrt", "the whole square root of {0}"},
    {"popcount", "the number of binary ones in {0}"},
    {"bit_length", "the number of binary digits of {0}"},
    {"is_prime", "{0} is prime"},
    {"+", "{0} plus {1}"},
    {"-", "{0} less {1}"},
    {"%", "the remainder of {0} by {1}"},
    {"/", "the whole quotient of {0} by {1}"},
    {"==", "{0} equals {1}"},
    {"!=", "{0} differs from {1}"},
    {"<", "{0} is less than {1}"},
    {"<=", "{0} is at most {1}"},
    {">", "{0} is more than {1}"},
    {">=", "{0} is at least {1}"},
    {"in", "{0} is one of {1}"}};

/// {0} is the item with its loops, or the list.
const std::map<std::string_view, std::string_view> kFoldPhrases{
    {"sum", "the sum of {0}"},      {"xor", "the xor of {0}"}, {"min", "the least of {0}"},
    {"max", "the greatest of {0}"}, {"gcd", "the gcd of {0}"}, {"product", "the product of {0}"},
    {"", "the list of {0}"}};

class Speaker {
 public:
  explicit Speaker(const rules::Game& game) : game_(game) {}

  [[nodiscard]] std::string say(const Expr& node) const {
    if (node->op == Op::truth) return node->value != 0 ? "anything holds" : "the impossible holds";
    if (node->op == Op::choose)
      return fmt::format("{} if {}, and otherwise {}", inner(node->operands[1]),
                         inner(node->operands[0]), say(node->operands[2]));
    if (node->form == rules::Form::fold && !node->written_as) return fold(node);
    if (node->written_as && kPhrases.contains(node->written_as->name))
      return fmt::format(fmt::runtime(kPhrases.at(node->written_as->name)),
                         inner(node->written_as->arguments[0]));
    return node->form == rules::Form::call && !node->written_as ? call(node) : to_text(node, game_);
  }

 private:
  static bool is_plain_arithmetic(const Expr& node) {
    return node->type.is_number() && !any_node(node, [](const Expr& each) {
             const bool is_operator = each->form == rules::Form::call &&
                                      each->builtin->syntax.style != rules::Style::call &&
                                      each->builtin->syntax.style != rules::Style::chained;
             return !is_operator && each->form != rules::Form::variable &&
                    each->form != rules::Form::literal;
           });
  }

  /// In brackets where its end would be unclear.
  [[nodiscard]] std::string inner(const Expr& node) const {
    if (is_plain_arithmetic(node)) return to_text(node, game_);
    const bool is_open_ended = node->op == Op::choose || node->op == Op::logical_and ||
                               node->op == Op::logical_or || node->op == Op::add ||
                               node->op == Op::subtract;
    return is_open_ended ? "(" + say(node) + ")" : say(node);
  }

  [[nodiscard]] std::string loops(std::span<const rules::Clause> clauses) const {
    std::string text;
    for (const auto& [slot, list] : clauses) {
      if (!slot) {
        text += " for which " + inner(list);
      } else if (const Expr indexed = list_indexed_by(*list)) {
        text += fmt::format("{}place {} of {}", text.empty() ? "" : " and ", game_.name_of(*slot),
                            inner(indexed));
      } else if (list->op == Op::range) {
        text += fmt::format("{}{} from {} to {}", text.empty() ? "" : " and ", game_.name_of(*slot),
                            inner(list->operands[0]), inner(list->operands[1]));
      } else {
        text += fmt::format("{}{} in {}", text.empty() ? "" : " and ", game_.name_of(*slot),
                            inner(list));
      }
    }
    return text;
  }

  [[nodiscard]] std::string fold(const Expr& node) const {
    const Expr& item = node->operands[0];
    const rules::Clause& first = node->clauses.front();
    const std::string name = first.slot ? game_.name_of(*first.slot) : "";
    if (node->op == Op::scan) {
      return fmt::format("the values of {0}, which starts at {1} and becomes {2} for each {3}",
                         name, inner(start_of_scan(*node)), inner(item),
                         loops(std::span(node->clauses).subspan(1)));
    }
    if (node->op == Op::climb)
      return fmt::format(
          "the vertices' values, root last, where each is {} and {} lists its children's",
          inner(item), name);
    if (node->op == Op::any || node->op == Op::all)
      return fmt::format("{} for {} {}", inner(item), node->op == Op::any ? "some" : "every",
                         loops(node->clauses));
    if (node->op == Op::count)
      return fmt::format("the number of {}{}", loops(node->clauses),
                         item->op == Op::truth ? "" : " for which " + inner(item));
    if (node->op == Op::bind) return to_text(node, game_);
    return fmt::format(fmt::runtime(kFoldPhrases.at(node->builtin->name)),
                       name == rules::kUnnamedItem
                           ? inner(first.expression)
                           : fmt::format("{} over each {}", inner(item), loops(node->clauses)));
  }

  /// Empty unless it is one of the tests that have a name.
  [[nodiscard]] std::string idiom(const Expr& node) const {
    const std::vector<Expr>& operands = node->operands;
    if (node->op == Op::equal && operands[0]->type == rules::Type::condition)
      return fmt::format("both or neither of these hold: {}; {}", say(operands[0]),
                         say(operands[1]));
    if ((node->op == Op::equal || node->op == Op::not_equal) && operands[0]->op == Op::modulo &&
        operands[1]->op == Op::number) {
      const std::string subject = inner(operands[0]->operands[0]);
      const Expr& modulus = operands[0]->operands[1];
      const bool holds = node->op == Op::equal;
      if (is_number(modulus, 2))
        return subject + ((operands[1]->value == 0) == holds ? " is even" : " is odd");
      if (operands[1]->value == 0)
        return fmt::format("{} is {}a multiple of {}", subject, holds ? "" : "not ",
                           inner(modulus));
      return fmt::format("{} {} the remainder {} by {}", subject,
                         holds ? "leaves" : "does not leave", operands[1]->value, inner(modulus));
    }
    if (node->op == Op::abs && operands[0]->op == Op::subtract)
      return fmt::format("the distance between {} and {}", inner(operands[0]->operands[0]),
                         inner(operands[0]->operands[1]));
    if (node->op == Op::element && operands[0]->op != Op::variable &&
        operands[0]->op != Op::members) {
      const bool is_end = operands[1]->form == rules::Form::literal &&
                          (operands[1]->value == 0 || operands[1]->value == -1);
      return is_end ? fmt::format("the {} of {}", operands[1]->value == 0 ? "first" : "last",
                                  inner(operands[0]))
                    : fmt::format("item {} of {}", inner(operands[1]), inner(operands[0]));
    }
    if (is_named(node, "reversed") && operands[0]->op == Op::sorted)
      return inner(operands[0]->operands[0]) + " in descending order";
    if (node->op == Op::length && operands[0]->op != Op::variable &&
        say(operands[0]).starts_with("the "))
      return "the number of " + say(operands[0]).substr(4);
    if (node->op == Op::logical_not && operands[0]->op == Op::member)
      return fmt::format("{} is none of {}", inner(operands[0]->operands[0]),
                         inner(operands[0]->operands[1]));
    return node->op == Op::logical_not ? "it is false that " + inner(operands[0]) : "";
  }

  [[nodiscard]] std::string call(const Expr& node) const {
    const std::vector<Expr>& operands = node->operands;
    if (std::string named = idiom(node); !named.empty()) return named;
    if (node->op == Op::logical_and || node->op == Op::logical_or) {
      const auto side = [&](const Expr& each) {
        return each->op == node->op ? say(each) : inner(each);
      };
      return fmt::format("{}, {} {}", side(operands[0]), node->builtin->name, side(operands[1]));
    }
    const auto phrase = kPhrases.find(node->builtin->name);
    if (phrase == kPhrases.end() || node->op == Op::negate || node->op == Op::join)
      return to_text(node, game_);
    return fmt::format(fmt::runtime(phrase->second), inner(operands.front()),
                       inner(operands.back()));
  }

  const rules::Game& game_;
};

}  // namespace

std::string in_words(const Expr& expression, const rules::Game& game) {
  return Speaker(game).say(expression);
}

}  // namespace referee::patterns
