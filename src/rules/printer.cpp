#include "rules/printer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "rules/builtins/builtin.hpp"
#include "text/display.hpp"

namespace referee::rules {
namespace {

std::string in_quotes(std::string_view characters, char quote) {
  std::string text(1, quote);
  for (const char character : characters) {
    if (character == quote || character == '\\') text += '\\';
    text += character;
  }
  return text + quote;
}

std::string scalar_text(Int128 value, Type type) {
  if (type == Type::condition) return value != 0 ? "true" : "false";
  return type == Type::character ? in_quotes(std::string(1, static_cast<char>(value)), '\'')
                                 : fmt::to_string(value);
}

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
  [[nodiscard]] std::string with_commas(std::span<const Expr> expressions) const {
    std::string text;
    for (const Expr& each : expressions)
      text += (text.empty() ? "" : ", ") + at(Precedence::choice, each);
    return text;
  }

  [[nodiscard]] std::string listed(const Expression& node) const {
    std::string text = with_commas(node.operands);
    // A count of numbers is held as a count of truths.
    if (node.op == Op::count && text == "true" && node.clauses.front().slot)
      text = game_.name_of(*node.clauses.front().slot);
    for (const auto& [slot, expression] :
         std::span(node.clauses).subspan(node.op == Op::scan ? 1 : 0)) {
      text += slot ? " for " + game_.name_of(*slot) + " in " : " if ";
      text += at(Precedence::choice, expression);
    }
    return text;
  }

  [[nodiscard]] Printed print_infix(const Expression& node, std::string_view spelling) const {
    const Precedence own = node.builtin->syntax.precedence;
    Precedence left =
        own == Precedence::comparison || own == Precedence::power ? tighter_than(own) : own;
    Precedence right = tighter_than(own);
    // Readers who know C would misread the bit operators without brackets.
    if (own == Precedence::comparison && node.builtin->name != "in")
      left = right = Precedence::shift;
    if (own >= Precedence::bit_or && own <= Precedence::shift) {
      right = Precedence::product;
      left = node.operands[0]->op == node.op ? own : right;
    }
    const char* gap = node.op == Op::range ? "" : " ";
    return {fmt::format("{}{}{}{}{}", at(left, node.operands[0]), gap, spelling, gap,
                        at(right, node.operands[1])),
            own};
  }

  [[nodiscard]] Printed print_prefix(const Expression& node) const {
    const Expr& operand = node.operands[0];
    if (node.op == Op::negate) return {"-" + at(Precedence::power, operand), Precedence::minus};
    if (operand->builtin != nullptr && operand->builtin->name == "in")
      return print_infix(*operand, "not in");
    return {"not " + at(Precedence::range, operand), Precedence::negation};
  }

  [[nodiscard]] Printed print_pattern(const Expression& node) const {
    const std::string_view pattern = node.builtin->name;
    std::string text;
    for (std::size_t place = 0; place < pattern.size(); ++place) {
      if (pattern[place] != '#') {
        text += pattern[place];
        continue;
      }
      const Precedence loosest = place == 0 ? Precedence::atom : Precedence::disjunction;
      const auto index = static_cast<std::size_t>(pattern[++place] - '1');
      if (node.op != Op::slice || index != 1 || !is_number(node.operands[1], 0))
        text += at(loosest, node.operands[index]);
    }
    return {text, node.builtin->syntax.precedence};
  }

  [[nodiscard]] Printed print_fold(const Expression& node) const {
    if (node.op == Op::collect) return {"[" + listed(node) + "]"};
    if (node.op == Op::bind) return {"[" + listed(node) + "][0]"};
    const Clause& loop = node.clauses.front();
    if (node.op == Op::scan) {
      return {fmt::format("scan({} from {} = {})", listed(node), game_.name_of(*loop.slot),
                          at(Precedence::choice, start_of_scan(node)))};
    }
    const bool is_of_list =
        node.clauses.size() == 1 && loop.slot && game_.name_of(*loop.slot) == kUnnamedItem;
    return {fmt::format("{}({})", node.builtin->name,
                        is_of_list ? at(Precedence::choice, loop.expression) : listed(node))};
  }

  [[nodiscard]] Printed print_builtin(const Expression& node) const {
    const std::string name(node.builtin->name);
    switch (node.builtin->syntax.style) {
      case Style::infix:
        return print_infix(node, name);
      case Style::prefix:
        return print_prefix(node);
      case Style::pattern:
        return print_pattern(node);
      case Style::fold:
        return print_fold(node);
      case Style::question:
        if (node.operands.empty()) return {node.value != 0 ? name + "(second)" : name};
        return {fmt::format("{}({}{})", name, listed(node), node.value != 0 ? ", second" : "")};
      case Style::call:
      case Style::chained:
        break;
    }
    return {fmt::format("{}({})", name, listed(node))};
  }

  [[nodiscard]] Printed print_constructor(const Expression& node) const {
    if (node.op == Op::part)
      return node.operands.size() == 1 ? print(*node.operands[0])
                                       : Printed{"(" + listed(node) + ")"};
    if (const auto text = written_text(node)) return {in_quotes(*text, '"')};
    return {node.op == Op::members && node.value == 0 ? "{" + listed(node) + "}"
                                                      : "[" + listed(node) + "]"};
  }

  [[nodiscard]] Printed print(const Expression& node) const {
    if (node.written_as)
      return {
          fmt::format("{}({})", node.written_as->name, with_commas(node.written_as->arguments))};
    if (const Expr list = list_indexed_by(node))
      return {fmt::format("indices({})", at(Precedence::choice, list))};
    switch (node.form) {
      case Form::literal:
        if (node.type != Type::integer) return {scalar_text(node.value, node.type)};
        return {short_spelling(node.value), node.value < 0 ? Precedence::minus : Precedence::atom};
      case Form::variable:
        return {game_.name_of(node.slot)};
      case Form::choice:
        return {fmt::format("{} ? {} : {}", at(Precedence::disjunction, node.operands[0]),
                            at(Precedence::disjunction, node.operands[1]),
                            at(Precedence::choice, node.operands[2])),
                Precedence::choice};
      case Form::constructor:
        return print_constructor(node);
      case Form::call:
      case Form::fold:
        break;
    }
    return print_builtin(node);
  }

  const Game& game_;
};

void append_brief(Word value, Type type, std::string& text) {
  constexpr std::size_t kLongest = 60;
  const List items = type.is_list() ? unpacked(value) : List();
  if (!type.is_list()) {
    text += scalar_text(value, type);
  } else if (type == Type::text) {
    text +=
        literal_text(to_value(packed(items.first(std::min(items.size(), kLongest))), type), type);
    if (items.size() > kLongest) text += "...";
  } else {
    text += '[';
    std::size_t index = 0;
    for (; index < items.size() && text.size() < kLongest; ++index)
      append_brief(items[index], type.item(), text += index > 0 ? ", " : "");
    text += index == items.size() ? "]" : index > 0 ? ", ...]" : "...]";
  }
}

}  // namespace

std::string to_text(const Expr& expression, const Game& game) {
  return Printer(game).at(Precedence::choice, expression);
}

std::string short_spelling(Int128 value) {
  std::string digits = fmt::to_string(value);
  const std::size_t zeros = digits.size() - 1 - digits.find_last_not_of('0');
  if (value == 0 || zeros < 5) return digits;
  return fmt::format("{}e{}", digits.substr(0, digits.size() - zeros), zeros);
}

std::string part_text(std::span<const Int128> part) {
  if (part.size() == 1) return fmt::to_string(part.front());
  return fmt::format("({})", fmt::join(part, ", "));
}

std::string literal_text(const Value& value, Type type) {
  if (!type.is_list()) return scalar_text(std::get<Int128>(value), type);
  if (const auto* text = std::get_if<std::string>(&value)) return in_quotes(*text, '"');
  std::string text = "[";
  for (std::size_t index = 0; index < length_of(value); ++index)
    text += (index > 0 ? ", " : "") + literal_text(item_of(value, index), type.item());
  return text + "]";
}

std::string brief_text(Word value, Type type) {
  std::string text;
  append_brief(value, type, text);
  return text::printable(text);
}

void append_printed(Word value, Type type, std::string& line, bool& is_first, Budget& budget) {
  budget.spend(4);
  if (type.is_list() && type != Type::text) {
    for (const Word item : unpacked(value))
      append_printed(item, type.item(), line, is_first, budget);
    return;
  }
  if (!std::exchange(is_first, false)) line += ' ';
  if (type == Type::text) {
    budget.spend(unpacked(value).size());
    for (const Word character : unpacked(value)) line += static_cast<char>(character);
  } else if (type == Type::character) {
    line += static_cast<char>(value);
  } else {
    line += scalar_text(value, type);
  }
}

}  // namespace referee::rules
