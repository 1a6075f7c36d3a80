#include "problems/games/given_case.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "format/case_reader.hpp"
#include "patterns/walker.hpp"
#include "text/display.hpp"

namespace referee::problems {
namespace {

using format::Value;
using rules::Type;

/// The value in the form that rules hold one of that type in, if it is one.
std::optional<Value> as_type(const Value& given, Type type) {
  const auto* text = std::get_if<std::string>(&given);
  if (type == Type::character && text != nullptr && text->size() == 1) return item_of(given, 0);
  if (type == Type::text && text != nullptr) return given;
  if (!type.is_list())
    return std::holds_alternative<Int128>(given) ? std::optional(given) : std::nullopt;
  const auto* rows = std::get_if<format::Rows>(&given);
  if (rows == nullptr) return std::nullopt;
  Value list = blank_value(type);
  for (const Value& each : rows->items) {
    std::optional<Value> item = as_type(each, type.item());
    if (!item) return std::nullopt;
    append_item(list, std::move(*item));
  }
  return list;
}

Value value_for(const rules::Variable& variable, const NamedValues& values) {
  const auto given = values.find(variable.name);
  if (given == values.end())
    throw text::InputError("give a value for " + text::quote(variable.name));
  if (std::optional<Value> value = as_type(given->second, variable.type)) return std::move(*value);
  throw text::InputError(
      fmt::format("{} must be {}", text::quote(variable.name), name_of(variable.type)));
}

std::vector<Value> items_of(const Value& list) {
  std::vector<Value> items(length_of(list));
  for (std::size_t index = 0; index < items.size(); ++index) items[index] = item_of(list, index);
  return items;
}

bool is_before(const Value& one, const Value& other) {
  if (const auto* number = std::get_if<Int128>(&one)) return *number < std::get<Int128>(other);
  return std::ranges::lexicographical_compare(items_of(one), items_of(other), is_before);
}

/// As play would keep it.
Value state_value_for(const rules::Variable& variable, const NamedValues& values) {
  Value value = value_for(variable, values);
  if (!variable.is_signed && hull_of(value).low < 0)
    throw text::InputError(text::quote(variable.name) +
                           " is never negative, as it is not 'signed'");
  if (!variable.is_sorted) return value;
  std::vector<Value> items = items_of(value);
  std::ranges::sort(items, is_before);
  Value sorted = blank_value(variable.type);
  for (Value& item : items) append_item(sorted, std::move(item));
  return sorted;
}

/// The values, and each length that one of their lists implies.
NamedValues with_lengths(const rules::Game& game, NamedValues values) {
  const auto imply = [&](const rules::Expr& length, const Value& list) {
    if (length && length->op == rules::Op::variable)
      values.try_emplace(game.name_of(length->slot), Int128(length_of(list)));
  };
  for (const rules::Input& input : game.inputs) {
    if (!input.length || !values.contains(game.name_of(input.slot))) continue;
    const Value list = value_for(game.variables[input.slot], values);
    if (input.states_length()) imply(input.length, list);
    if (!input.shortest && length_of(list) > 0) imply(input.width, item_of(list, 0));
  }
  return values;
}

/// `used` are slots of inputs that must be given.
format::Case case_with(const rules::Game& game, const NamedValues& values,
                       std::set<std::size_t> used) {
  format::Case made;
  made.values.resize(game.inputs.size());
  // A length stands before its list.
  for (std::size_t field = game.inputs.size(); field-- > 0;) {
    const rules::Input& input = game.inputs[field];
    const rules::Variable& variable = game.variables[input.slot];
    if (!used.contains(input.slot) && !values.contains(variable.name)) {
      made.values[field] = blank_value(variable.type);
      continue;
    }
    made.values[field] = value_for(variable, values);
    for (const rules::Expr& length : {input.length, input.width}) {
      if (length) used.insert(length->free_slots.begin(), length->free_slots.end());
    }
  }
  return made;
}

void check_lengths(rules::Evaluator& evaluator, const NamedValues& values,
                   const format::Case& made) {
  const rules::Game& game = evaluator.game();
  evaluator.bind(made);
  for (std::size_t field = 0; field < game.inputs.size(); ++field) {
    const rules::Input& input = game.inputs[field];
    const std::string& name = game.name_of(input.slot);
    if (!input.length || !values.contains(name)) continue;
    const auto check = [&](const Value& list, const rules::Expr& length, const char* what) {
      if (const Int128 wanted = evaluator.value(length); wanted != length_of(list))
        throw text::InputError(fmt::format("{}{} has {}, but its length is {}", what,
                                           text::quote(name),
                                           text::counted(length_of(list), "item"), wanted));
    };
    const Value& list = made.values[field];
    if (input.states_length()) check(list, input.length, "");
    // A row's length may stand on its own line, and is then the row's to say.
    const auto is_of_line = [](const rules::Expr& node) { return node->op == rules::Op::current; };
    if (!input.width || input.shortest || any_node(input.width, is_of_line)) continue;
    for (const Value& row : std::get<format::Rows>(list).items)
      check(row, input.width, "a row of ");
  }
}

}  // namespace

void require_opening(const rules::Game& game) {
  if (!game.start)
    throw text::InputError("these rules have no opening to play from; give them a 'start' line");
}

format::Case read_one_case(format::InputFormat format, format::Framing framing,
                           text::Source source) {
  format.framing = framing;
  format.shares_first_line = false;
  format::CaseReader reader(format, std::move(source), format::Strictness::lenient);
  format::Case opening;
  if (!reader.read(opening)) throw text::InputError("no case was given to play");
  return opening;
}

search::Position take_named_position(Workbench& bench, const NamedValues& given,
                                     format::Case& inputs) {
  const rules::Game& game = bench.game();
  bool is_opening = game.start != nullptr;
  for (const auto& [name, value] : given) {
    search::require_value_named(game, name);
    is_opening = is_opening && game.reads(name);
  }
  const std::vector<std::size_t> constants = game.constants();
  std::set<std::size_t> used(constants.begin(), constants.end());
  for (const rules::Input& input : game.inputs) {
    if (is_opening && uses(game.start, input.slot)) used.insert(input.slot);
  }
  const NamedValues values = with_lengths(game, given);
  inputs = case_with(game, values, std::move(used));
  patterns::Walker walker(game, bench.budget());
  check_lengths(walker.evaluator(), values, inputs);
  bench.take_case(inputs);
  if (is_opening) return bench.engine().opening();

  patterns::State state;
  state.reserve(game.state.size());
  for (const std::size_t slot : game.state)
    state.push_back(state_value_for(game.variables[slot], values));
  walker.stand_at(inputs, state);
  return {walker.stored({{state}, {1}}, bench.engine().parts())};
}

}  // namespace referee::problems
