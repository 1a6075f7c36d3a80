#include "judge/export/variable_names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace referee::judge::exporting {

VariableNames::VariableNames(const rules::Game& game) : game_(game) {
  for (const rules::NamedValue& each : game.lets) global_.insert(each.name);
  for (const rules::Variable& variable : game.variables) {
    if (variable.role != rules::Role::loop) global_.insert(variable.name);
  }
  for (const rules::Input& input : game.inputs) {
    Name name{game.name_of(input.slot)};
    const auto namesake = std::ranges::find(game.state, name.stem,
                                            [&](std::size_t state) { return game.name_of(state); });
    if (namesake == game.state.end() || starts_as_read(namesake - game.state.begin())) continue;
    for (int number = 0; !global_.insert(name.plain()).second; ++number)
      name.subscript = std::to_string(number);
    chosen_[input.slot] = name;
  }
}

bool VariableNames::starts_as_read(std::size_t index) const {
  const rules::Expr& start = game_.start;
  if (!start || start->op != rules::Op::part || game_.has_sums()) return false;
  const rules::Expr& value = start->operands[index];
  if (value->op != rules::Op::variable ||
      game_.name_of(value->slot) != game_.name_of(game_.state[index]))
    return false;
  const auto uses_input = [&](const rules::Expr& each) { return uses(each, value->slot); };
  const auto prints_input = [&](const rules::OutputLine& line) {
    return std::ranges::any_of(line.items, uses_input) ||
           std::ranges::any_of(line.clauses, uses_input, &rules::Clause::expression);
  };
  return std::ranges::count(game_.constants(), value->slot) == 0 &&
         std::ranges::none_of(game_.outputs, prints_input);
}

// A function's body is written out at each call, where its loops could capture an argument.
void VariableNames::name_loops(std::span<const rules::Clause> clauses,
                               std::span<const std::size_t> outer) {
  std::set<std::string> in_sight;
  for (const std::size_t slot : outer) in_sight.insert(name_at(slot).plain());
  for (const rules::Clause& clause : clauses) {
    if (!clause.slot) continue;
    const std::string& written = game_.name_of(*clause.slot);
    Name name{written == rules::kUnnamedItem ? "x" : written};
    for (int number = 1; global_.contains(name.plain()) || !in_sight.insert(name.plain()).second;
         ++number)
      name.subscript = std::to_string(number);
    chosen_[*clause.slot] = name;
  }
}

VariableNames::Name VariableNames::name_at(std::size_t slot) const {
  const auto found = chosen_.find(slot);
  return found == chosen_.end() ? Name{game_.name_of(slot)} : found->second;
}

std::string VariableNames::of(std::size_t slot, const Markup& markup) const {
  const auto [stem, subscript] = name_at(slot);
  if (subscript.empty()) return markup.symbol(stem);
  const bool needs_braces = markup.is_tex() && subscript.size() > 1;
  return fmt::format("{}_{}", markup.symbol(stem),
                     needs_braces ? "{" + subscript + "}" : subscript);
}

}  // namespace referee::judge::exporting
