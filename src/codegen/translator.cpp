#include "codegen/translator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <climits>
#include <stdexcept>
#include <utility>

#include "rules/builtins/builtin.hpp"
#include "rules/printer.hpp"

namespace referee::codegen {
namespace {

bool is_of_characters(const Expr& expression) {
  return expression->type.base == rules::Type::Base::character;
}

/// Whether it is made of literals alone, by operators that have a value at any numbers.
bool is_plain_constant(const Expr& expression) {
  return !rules::any_node(expression, [](const Expr& node) {
    return node->op != Op::number && node->op != Op::negate && node->op != Op::add &&
           node->op != Op::subtract && node->op != Op::multiply;
  });
}

}  // namespace

Translator::Translator(const rules::Game& game, rules::Budget& budget, Faults faults, Target target)
    : game_(game),
      faults_(faults),
      target_(target),
      bounds_(game, budget),
      support_(faults, target),
      names_(game.variables.size()),
      widths_(game.variables.size(), Width::narrow) {
  for (const rules::Input& input : game.inputs) declare(input.slot, bounds_.slot(input.slot));
  if (game.case_slot) names_[*game.case_slot] = support_.use("case_number");
}

void Translator::refuse(const Expr& expression, const char* reason) const {
  constexpr std::size_t kLongestQuote = 120;
  std::string quoted = rules::to_text(expression, game_);
  if (quoted.size() > kLongestQuote) quoted = quoted.substr(0, kLongestQuote) + "...";
  throw text::LimitError(fmt::format("within the 'read' limits, {} {}", quoted, reason));
}

// Whether a char past ASCII is negative depends on the judge's machine.
void Translator::require_ascii(const Expr& expression) const {
  if (is_of_characters(expression) && expression->type.is_list() &&
      bounds_.of(expression).high > SCHAR_MAX)
    refuse(expression, "is not ASCII, so a program can only join and print it");
}

// The ends of each type stay free, so that a loop can step past its last value and any value can
// be negated.
Width Translator::width_of(const Expr& expression) const {
  if (is_of_characters(expression)) return Width::narrow;
  const Interval values = bounds_.of(expression);
  if (values.low > -INT64_MAX && values.high < INT64_MAX) return Width::narrow;
  if (!values.is_bounded() && !is_checked()) refuse(expression, "may not fit in 128 bits");
  return Width::wide;
}

Width Translator::item_width_of(const Expr& expression) const {
  return is_of_characters(expression) ? Width::small : width_of(expression);
}

void Translator::declare(std::size_t slot, Interval values, const std::string& suffix) {
  names_[slot] = identifiers_.take(game_.name_of(slot) + suffix);
  bounds_.slot(slot) = values;
  widths_[slot] = item_width_of(game_.variable_at(slot));
}

std::string Translator::type_of(std::size_t slot) const {
  const rules::Type type = game_.variables[slot].type;
  return type == rules::Type::character ? "char" : type_name(widths_[slot], type.depth);
}

void Translator::set_state(std::span<const Interval> box) {
  for (std::size_t index = 0; index < box.size(); ++index) {
    const std::string& name = game_.name_of(game_.state[index]);
    declare(game_.state[index], box[index], game_.reads(name) ? "_now" : "");
  }
}

std::string Translator::state_parameters(const std::string& body) const {
  std::vector<std::string> parameters;
  parameters.reserve(game_.state.size());
  for (const std::size_t slot : game_.state) {
    const char* note = mentions(body, names_[slot]) ? "" : "[[maybe_unused]] ";
    const std::string type =
        game_.variables[slot].type.is_list() ? "const " + type_of(slot) + "&" : type_of(slot);
    parameters.push_back(fmt::format("{}{} {}", note, type, names_[slot]));
  }
  return fmt::to_string(fmt::join(parameters, ", "));
}

std::string Translator::arguments(const Expr& part) {
  std::string list;
  for (std::size_t index = 0; index < part->operands.size(); ++index) {
    const Expr& value = part->operands[index];
    const bool is_list = part->op == Op::part && value->type.is_list();
    const std::size_t slot = is_list ? game_.state[index] : 0;
    list +=
        (list.empty() ? "" : ", ") +
        (is_list
             ? as_type(piece(value), widths_[slot], game_.variables[slot].type.depth, value).text
             : text(value));
  }
  return list;
}

std::string Translator::Piece::within(Level loosest) const {
  return level <= loosest ? text : "(" + text + ")";
}

Translator::Piece Translator::Piece::at_least(Width needed) const {
  if (width >= needed) return *this;
  if (needed == Width::wide) return {"static_cast<Wide>(" + text + ")", Level::primary, needed};
  if (is_literal) return {text + "LL", level, needed};
  return {"static_cast<long long>(" + text + ")", Level::primary, needed};
}

Translator::Piece Translator::literal(Int128 value) {
  const Level level = value < 0 ? Level::unary : Level::primary;
  if (value >= -INT_MAX && value <= INT_MAX)
    return {fmt::to_string(value), level, Width::small, true};
  if (value >= -INT64_MAX && value <= INT64_MAX)
    return {fmt::format("{}LL", value), level, Width::narrow, true};
  constexpr Int128 kBase = 1'000'000'000'000'000'000;
  return {fmt::format("({} * {} + {})", literal(value / kBase).at_least(Width::wide).text, kBase,
                      literal(value % kBase).text),
          Level::primary, Width::wide, true};
}

std::string Translator::value(const Expr& expression) {
  const Piece made = piece(expression);
  return made.depth == 0 ? made.text
                         : as_type(made, item_width_of(expression), made.depth, expression).text;
}

std::string Translator::returning(const Expr& expression) {
  const int depth = expression->type.depth;
  const Width width = item_width_of(expression);
  const auto statements = [&](const auto& self, const Expr& taken) -> std::string {
    if (taken->op != Op::choose)
      return fmt::format("return {};\n", as_type(piece(taken), width, depth, taken).text);
    const auto& operands = taken->operands;
    const std::string condition = text(operands[0]);
    const std::string yes =
        under({.expression = operands[0]}, [&] { return self(self, operands[1]); });
    return fmt::format(fmt::runtime(std::ranges::count(yes, '\n') == 1 ? "if ({}) {}"
                                                                       : "if ({}) {{\n{}}}\n"),
                       condition, yes) +
           under({.expression = analysis::negation(operands[0])},
                 [&] { return self(self, operands[2]); });
  };
  return statements(statements, expression);
}

Translator::Piece Translator::piece(const Expr& expression) {
  if (auto known = piece_if_kept(expression)) return std::move(*known);
  return piece_by_form(expression);
}

Translator::Piece Translator::as_type(const Piece& made, Width width, int depth,
                                      const Expr& source) {
  if (depth == 0 || (made.depth == depth && made.width == width && !made.is_view)) return made;
  if (width != Width::small) require_ascii(source);
  const std::string type = type_name(width, depth);
  if (source->op == Op::members && source->operands.empty())
    return {.text = type + "()", .width = width, .depth = depth};
  const Piece copy{.text = fmt::format("{}<{}>({})", support_.use("converted"), type, made.text),
                   .width = width,
                   .depth = depth};
  return can_keep(source) ? kept(copy, source) : copy;
}

Translator::Piece Translator::piece_by_form(const Expr& expression) {
  switch (expression->form) {
    case rules::Form::literal:
      return written_literal(expression);
    case rules::Form::variable:
      used_.insert(expression->slot);
      return {.text = names_[expression->slot],
              .width = widths_[expression->slot],
              .depth = expression->type.depth,
              .is_lasting = true,
              .is_view = views_.contains(expression->slot)};
    case rules::Form::choice:
      return choice(expression);
    case rules::Form::fold:
      return fold(expression);
    case rules::Form::constructor:
      if (expression->op == Op::members) return listed(expression);
      throw std::logic_error("a position has no value; for_each_part takes it apart");
    case rules::Form::call:
      break;
  }
  if (is_question(expression->op)) {
    if (!oracle_) refuse(expression, "asks a question that this program cannot answer");
    return {.text = oracle_(expression),
            .width = item_width_of(expression),
            .depth = expression->type.depth};
  }
  if (expression->type == rules::Type::integer && expression->free_slots.empty() &&
      !expression->asks && (!is_checked() || is_plain_constant(expression))) {
    const Interval values = bounds_.of(expression);
    if (values.low == values.high && values.is_bounded()) return literal(values.low);
  }
  return applied(expression);
}

Translator::Piece Translator::written_literal(const Expr& expression) {
  const Int128 value = expression->value;
  if (expression->op == Op::truth) return {value != 0 ? "true" : "false"};
  if (expression->op == Op::from_end) {
    const Int128 places = value < -rules::kMostItemsMade ? rules::kMostItemsMade : -value;
    return {fmt::format("FromEnd{{{}}}", places)};
  }
  const bool is_printable = value >= ' ' && value <= '~' && value != '\'' && value != '\\';
  if (is_of_characters(expression) && is_printable)
    return {fmt::format("'{}'", static_cast<char>(value))};
  return literal(value);
}

Translator::Piece Translator::piece_given(const Expr& condition, bool holds,
                                          const Expr& expression) {
  Bounds outer = std::exchange(bounds_, bounds_.given(condition, holds));
  Piece result = piece(expression);
  bounds_ = std::move(outer);
  return result;
}

Translator::Piece Translator::choice(const Expr& expression) {
  const auto& operands = expression->operands;
  if (operands[1]->op == Op::choose || operands[2]->op == Op::choose) {
    const int depth = expression->type.depth;
    const bool is_condition = expression->type == rules::Type::condition;
    const Width width = depth > 0 ? item_width_of(expression) : width_of(expression);
    return {
        .text = fmt::format("[&]() -> {} {{\n{}}}()",
                            is_condition ? "bool" : type_name(width, depth), returning(expression)),
        .width = is_condition ? Width::small : width,
        .depth = depth};
  }
  const std::string condition = piece(operands[0]).within(Level::either);
  Piece yes = piece_given(operands[0], true, operands[1]);
  Piece no = piece_given(operands[0], false, operands[2]);
  const Width width = std::max(yes.width, no.width);
  const int depth = expression->type.depth;
  yes = as_type(yes, width, depth, operands[1]);
  no = as_type(no, width, depth, operands[2]);
  const auto is_at_hand = [](const Expr& each) {
    return each->op == Op::number || each->op == Op::variable;
  };
  // With both values loaded first, the choice needs no jump.
  if (is_native() && expression->type == rules::Type::integer && is_at_hand(operands[1]) &&
      is_at_hand(operands[2]))
    return {.text = fmt::format("{}<{}>({}, {}, {})", support_.use("one_of"), type_name(width),
                                condition, yes.text, no.text),
            .width = width};
  return {.text = fmt::format("{} ? {} : {}", condition, yes.within(Level::either), no.text),
          .level = Level::choice,
          .width = width,
          .depth = depth,
          .is_lasting = yes.is_lasting && no.is_lasting};
}

Translator::Piece Translator::listed(const Expr& list) {
  if (const auto text = rules::written_text(*list))
    return {.text = string_object(*text), .depth = 1};
  const int depth = list->type.depth;
  std::vector<Piece> items;
  Width width = is_of_characters(list) ? Width::small : Width::narrow;
  for (const Expr& item : list->operands) {
    items.push_back(piece(item));
    if (!is_of_characters(list)) width = std::max(width, items.back().width);
  }
  std::vector<std::string> texts;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const std::string text = as_type(items[index], width, depth - 1, list->operands[index]).text;
    texts.push_back(list->type == rules::Type::text ? "static_cast<char>(" + text + ")" : text);
  }
  return {.text = fmt::format("{}{{{}}}", type_name(width, depth), fmt::join(texts, ", ")),
          .width = width,
          .depth = depth};
}

}  // namespace referee::codegen
