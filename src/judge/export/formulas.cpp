#include "judge/export/formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace referee::judge::exporting {

using rules::Binding;
using rules::Expr;
using rules::Form;
using rules::Op;
using rules::Type;

namespace {

constexpr std::string_view kCharacterCodes = "As a number, a character is its ASCII code.";
/// A longer string stays one where it stands for its characters.
constexpr std::size_t kMostListedCharacters = 8;

bool is_membership(const rules::Expression& node) {
  return node.builtin != nullptr && node.builtin->name == "in" && !node.written_as;
}

bool is_variable_in(const Expr& expression, std::optional<std::size_t> slot) {
  return expression->form == Form::variable && expression->slot == slot;
}

}  // namespace

Formulas::Formulas(const rules::Game& game, Markup markup)
    : game_(game), markup_(markup), names_(game), has_sums_(game.has_sums()) {
  for (std::size_t index = 0; index < game.lets.size(); ++index) {
    const Expr& meaning = game.lets[index].meaning;
    if (meaning->size > 1 && meaning->type != Type::position) lets_.emplace(meaning.get(), index);
  }
}

bool Formulas::has_piles() const {
  return has_sums_ && game_.state.size() == 1 && game_.has_plain_state();
}

std::string Formulas::of(const Expr& expression) {
  return markup_.math(piece(expression).text);
}

std::string Formulas::of_tuple(std::span<const Expr> values) {
  return markup_.math("(" + with_commas(values) + ")");
}

std::string Formulas::of_set(const Expr& list) {
  return markup_.math(set(list).text);
}

std::string Formulas::equation(std::size_t slot, const Expr& value) {
  return markup_.math(names_.of(slot, markup_) + " = " + at_least(Binding::bits, value));
}

std::string Formulas::between(const Expr& low, const Expr& middle, const Expr& high) {
  return markup_.math(chain(low, middle, high));
}

std::vector<std::string> Formulas::definitions() {
  std::vector<std::string> sentences;
  // From the last, since each may bring in earlier ones.
  for (std::size_t index = game_.lets.size(); index-- > 0;) {
    if (!used_lets_.contains(index)) continue;
    const auto& [name, meaning] = game_.lets[index];
    sentences.push_back(fmt::format("{} {} {}.", markup_.math(markup_.symbol(name)),
                                    meaning->type == Type::condition ? "means that" : "stands for",
                                    markup_.math(written_out(*meaning).text)));
  }
  std::ranges::reverse(sentences);
  return sentences;
}

std::vector<std::string> Formulas::legend() const {
  std::vector<std::string> sentences;
  sentences.reserve(legend_.size());
  for (const std::string& sentence : legend_) sentences.push_back(markup_.text(sentence));
  return sentences;
}

void Formulas::explain(std::string_view sentence) {
  if (!sentence.empty() && std::ranges::count(legend_, sentence) == 0)
    legend_.emplace_back(sentence);
}

Formulas::Piece Formulas::piece(const Expr& expression) {
  const auto let = lets_.find(expression.get());
  if (let == lets_.end()) return written_out(*expression);
  used_lets_.insert(let->second);
  return {markup_.symbol(game_.lets[let->second].name)};
}

Formulas::Piece Formulas::written_out(const rules::Expression& node) {
  if (node.written_as) {
    const auto& [name, arguments] = *node.written_as;
    explain(std::ranges::find(rules::prelude(), name, &rules::PreludeFunction::name)->legend);
    return {named_call(name, with_commas(arguments))};
  }
  if (node.type == Type::position) return position(node);
  const bool computes_with_characters =
      node.op != Op::equal && node.op != Op::not_equal && !is_membership(node) &&
      node.type != Type::character && !node.type.is_list() &&
      std::ranges::count(node.operands, Type::character, &rules::Expression::type) > 0;
  if (computes_with_characters) explain(kCharacterCodes);
  switch (node.form) {
    case Form::literal:
      return literal(node);
    case Form::variable:
      return variable(node.slot);
    case Form::call:
      return rules::is_question(node.op) ? question(node) : call(node);
    case Form::choice:
      return by_notation({"(#2' if '#1', else '#3)"},
                         [&](std::size_t index) { return piece(node.operands[index]); });
    case Form::fold:
      return fold(node);
    case Form::constructor:
      return list(node);
  }
  throw std::logic_error("an expression has no form");
}

Formulas::Piece Formulas::literal(const rules::Expression& node) {
  if (node.type == Type::condition) return {words(node.value != 0 ? "true" : "false")};
  if (node.op == Op::from_end) explain("A negative place counts from the end: -1 is the last.");
  if (node.type != Type::character) return number(node.value);
  if (!is_in_braces_)
    return {markup_.amid_math(markup_.literal(std::string(1, static_cast<char>(node.value))))};
  explain(kCharacterCodes);
  return number(node.value);
}

Formulas::Piece Formulas::number(Int128 value) const {
  constexpr std::size_t kFewestZerosForPower = 5;
  const std::string digits = fmt::to_string(value);
  const std::size_t length = digits.find_last_not_of('0') + 1;
  const std::size_t zeros = digits.size() - length;
  if (zeros < kFewestZerosForPower) return {digits, value < 0 ? Binding::sum : Binding::atom};
  const std::string factor = digits.substr(0, length);
  const std::string power =
      markup_.is_tex() ? fmt::format("10^{{{}}}", zeros) : fmt::format("10^{}", zeros);
  if (factor == "1") return {power, Binding::power};
  if (factor == "-1") return {"-" + power, Binding::sum};
  return {fmt::format("{} {} {}", factor, markup_.is_tex() ? "\\cdot" : "*", power),
          value < 0 ? Binding::sum : Binding::product};
}

Formulas::Piece Formulas::variable(std::size_t slot) {
  switch (game_.variables[slot].role) {
    case rules::Role::turn:
      return {words("the first player is to move"), Binding::comparison};
    case rules::Role::case_number:
      explain("Cases are numbered from 1.");
      return {words("the number of the case")};
    case rules::Role::score:
      return {words(game_.name_of(slot) == "first_score" ? "the first player's score"
                                                         : "the second player's score")};
    case rules::Role::state:
    case rules::Role::input:
    case rules::Role::loop:
      break;
  }
  return {names_.of(slot, markup_)};
}

Formulas::Piece Formulas::call(const rules::Expression& node) {
  const std::vector<Expr>& operands = node.operands;
  // A few calls have a shorter form than their row's.
  if (std::optional<Piece> said = divisibility(node)) return std::move(*said);
  if (node.op == Op::shift_left && operands[0]->op == Op::number && operands[0]->value == 1)
    return piece(rules::make(Op::power, {rules::number(2), operands[1]}));
  if (is_membership(node) && operands[1]->op == Op::range)
    return {chain(operands[1]->operands[0], operands[0], operands[1]->operands[1]),
            Binding::comparison};
  const auto members_of = [&](const rules::Expression& test) {
    return [&](std::size_t index) {
      return index == 0 ? piece(test.operands[0]) : set(test.operands[1]);
    };
  };
  rules::Notation notation = node.builtin->notation;
  if (is_membership(node)) return by_notation(notation, members_of(node));
  if (node.op == Op::logical_not && is_membership(*operands[0]) &&
      operands[0]->operands[1]->op != Op::range) {
    notation = operands[0]->builtin->notation;
    notation.tex = R"(#1 \notin #2)";
    notation.plain = "#1 is not in #2";
    return by_notation(notation, members_of(*operands[0]));
  }

  explain(notation.legend);
  if (notation.tex.empty()) return {named_call(node.builtin->name, with_commas(operands))};
  return by_notation(notation, [&](std::size_t index) {
    Piece inner = piece(operands[index]);
    const bool continues_chain =
        (node.op == Op::logical_and || node.op == Op::logical_or) && operands[index]->op == node.op;
    if (continues_chain) inner.binding = Binding::atom;
    return inner;
  });
}

Formulas::Piece Formulas::question(const rules::Expression& node) {
  const rules::Notation& notation = node.builtin->notation;
  const bool first_moves = node.value == 0;
  if (node.operands.empty() && first_moves) return by_notation(notation, nullptr);
  explain(notation.legend);
  const std::string asked =
      node.operands.empty() ? words("the start") : at_least(Binding::comparison, node.operands[0]);
  return {named_call(node.builtin->name, asked + ", " + words(first_moves ? "first" : "second"))};
}

Formulas::Piece Formulas::fold(const rules::Expression& node) {
  rules::Notation notation = node.builtin->notation;
  const Expr& item = node.operands[0];
  explain(notation.legend);
  if (item->type.is_list() && node.type == item->type && node.op != Op::bind)
    explain(rules::kDictionaryOrder);

  const rules::Clause& first = node.clauses.front();
  if (node.clauses.size() == 1 && is_variable_in(item, first.slot) &&
      game_.name_of(item->slot) == rules::kUnnamedItem)
    return fold_of_list(node);

  if (node.op == Op::count && item->op == Op::truth && item->value != 0)
    notation = {"('the number of '#2)"};
  const bool loops_over_list = std::ranges::any_of(node.clauses, [](const rules::Clause& each) {
    return each.slot && each.expression->op != Op::range;
  });
  if (node.op == Op::collect ||
      (loops_over_list && node.op != Op::bind && node.type != Type::condition))
    explain(kLoopOrder);
  const std::string choices = clauses(node.clauses, node.free_slots);
  return by_notation(notation,
                     [&](std::size_t index) { return index == 0 ? piece(item) : Piece{choices}; });
}

// `sum(a)` stays so, and the legend spells it out once.
Formulas::Piece Formulas::fold_of_list(const rules::Expression& node) {
  const Markup own = std::exchange(markup_, Markup(Markup::Kind::plain));
  std::string meaning = by_notation(node.builtin->notation, [](std::size_t index) {
                          return Piece{index == 0 ? "x" : "x in a"};
                        }).text;
  markup_ = own;
  if (meaning.starts_with('(')) meaning = meaning.substr(1, meaning.size() - 2);
  explain(fmt::format("{}(a) {} {}.", node.builtin->name,
                      node.type == Type::condition ? "means" : "is", meaning));
  return {named_call(node.builtin->name, piece(node.clauses.front().expression).text)};
}

Formulas::Piece Formulas::list(const rules::Expression& node) {
  const std::optional<std::string> text = written_text(node);
  if (!text || is_in_braces_) return {"[" + with_commas(node.operands) + "]"};
  return {text->empty() ? words("the empty string") : markup_.amid_math(markup_.literal(*text))};
}

// In square brackets, two numbers would be taken for an interval.
Formulas::Piece Formulas::set(const Expr& list) {
  if (list->op != Op::members ||
      (list->type == Type::text && list->operands.size() > kMostListedCharacters))
    return piece(list);
  return {fmt::format("{0}{{{1}{0}}}", markup_.is_tex() ? "\\" : "", with_commas(list->operands))};
}

Formulas::Piece Formulas::position(const rules::Expression& node) {
  const std::vector<Expr>& operands = node.operands;
  if (node.op == Op::part) {
    Piece values =
        operands.size() == 1 ? piece(operands[0]) : Piece{"(" + with_commas(operands) + ")"};
    if (!has_sums_) return values;
    return {words(has_piles() ? "a pile of size " : "a part ") +
            (values.binding == Binding::logic ? "(" + values.text + ")" : values.text)};
  }
  if (operands.empty()) return {words("no " + part_noun() + " at all")};
  if (node.op == Op::comprehension) return {parts_under_clauses(node), Binding::logic};
  if (node.form == Form::choice) {
    return by_notation(
        {"#2' if '#1', and otherwise '#3", "", Binding::logic, Binding::logic, Binding::comparison},
        [&](std::size_t index) { return piece(operands[index]); });
  }
  if (node.op != Op::side_by_side) throw std::logic_error("a position has no notation");
  std::string text;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    if (index > 0) text += words(index + 1 == operands.size() ? " and " : ", ");
    text += at_least(Binding::comparison, operands[index]);
  }
  return {text, Binding::logic};
}

std::string Formulas::parts_under_clauses(const rules::Expression& node) {
  const Expr& each = node.operands[0];
  const rules::Clause& first = node.clauses.front();
  if (node.clauses.size() == 1 && each->op == Op::part && each->operands.size() == 1 &&
      is_variable_in(each->operands[0], first.slot))
    return words(has_piles() ? "one pile of each size listed in " : "one part for each item of ") +
           at_least(Binding::sum, first.expression);
  const std::string choices = clauses(node.clauses, node.free_slots);
  return at_least(Binding::comparison, each) + words(first.slot ? " for each " : " in ") + choices;
}

Formulas::Piece Formulas::by_notation(const rules::Notation& notation, const Operands& operands) {
  const std::string_view pattern =
      markup_.is_tex() || notation.plain.empty() ? notation.tex : notation.plain;
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '\'') {
      const std::size_t end = pattern.find('\'', at + 1);
      text += words(pattern.substr(at + 1, end - at - 1));
      at = end;
    } else if (pattern[at] == '#') {
      const bool is_raised = markup_.is_tex() && text.ends_with('{');
      const auto index = static_cast<std::size_t>(pattern[++at] - '1');
      const bool was_in_braces = std::exchange(is_in_braces_, is_in_braces_ || is_raised);
      const Piece inner = operands(index);
      is_in_braces_ = was_in_braces;
      const bool is_bare =
          is_raised || inner.binding >= (index == 0 ? notation.first : notation.others);
      text += is_bare ? inner.text : fmt::format("({})", inner.text);
    } else {
      text += pattern[at];
    }
  }
  return {text, notation.binding};
}

std::string Formulas::at_least(Binding loosest, const Expr& expression) {
  const auto [text, binding] = piece(expression);
  return binding >= loosest ? text : fmt::format("({})", text);
}

std::string Formulas::named_call(std::string_view name, std::string_view arguments) const {
  return markup_.is_tex() ? fmt::format("\\mathrm{{{}}}({})", markup_.text(name), arguments)
                          : fmt::format("{}({})", name, arguments);
}

std::string Formulas::words(std::string_view phrase) const {
  return is_in_braces_ && markup_.is_tex() ? fmt::format("\\text{{{}}}", phrase)
                                           : markup_.amid_math(phrase);
}

std::string Formulas::chain(const Expr& low, const Expr& middle, const Expr& high) {
  std::string text;
  for (const Expr& each : {low, middle, high}) {
    if (!text.empty()) text += markup_.is_tex() ? " \\le " : " <= ";
    text += at_least(Binding::remainder, each);
  }
  return text;
}

std::string Formulas::with_commas(std::span<const Expr> expressions) {
  std::vector<std::string> texts;
  texts.reserve(expressions.size());
  for (const Expr& expression : expressions) texts.push_back(piece(expression).text);
  return fmt::to_string(fmt::join(texts, ", "));
}

}  // namespace referee::judge::exporting
