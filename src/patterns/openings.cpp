#include "patterns/openings.hpp"

#include <algorithm>

namespace referee::patterns {

using rules::Expr;
using rules::Op;

Openings::Openings(const rules::Game& game, rules::Budget& budget)
    : game_(game), walker_(game, budget), constants_(game.constants()) {}

bool Openings::put(const Expr& target, rules::Value value, rules::Case& into) const {
  if (!target || target->op != Op::variable) return true;
  const std::size_t field = game_.variables[target->slot].index;
  if (into.values[field] == value) return true;
  if (std::ranges::count(constants_, target->slot) > 0 ||
      into.values[field].index() != value.index())
    return false;
  const rules::Input& input = game_.inputs[field];
  const bool has_length = input.states_length();
  if (has_length && !put(input.length, Int128{length_of(value)}, into)) return false;
  into.values[field] = std::move(value);
  return true;
}

std::optional<rules::Case> Openings::with_heaps(rules::Case made, const Parts& parts) {
  const rules::Expression& start = *game_.start;
  const bool is_list_of_heaps =
      start.op == Op::comprehension && start.clauses.size() == 1 && game_.state.size() == 1 &&
      is_list_variable(start.clauses[0].expression) && start.operands[0]->op == Op::part &&
      start.operands[0]->operands[0]->op == Op::variable &&
      start.operands[0]->operands[0]->slot == start.clauses[0].slot;
  if (!is_list_of_heaps || !game_.has_plain_state()) return std::nullopt;
  rules::IntegerList heaps;
  for (std::size_t index = 0; index < parts.states.size(); ++index) {
    const Int128 heap = std::get<Int128>(parts.states[index][0]);
    if (heap == 0) {
      walker_.stand_at(made, parts.states[index]);
      if (walker_.ending() == nullptr && !walker_.has_move()) continue;
    }
    for (Int128 copy = 0; copy < parts.counts[index]; ++copy) {
      walker_.evaluator().budget().spend(4);
      heaps.push_back(heap);
    }
  }
  return put(start.clauses[0].expression, std::move(heaps), made) ? std::optional(std::move(made))
                                                                  : std::nullopt;
}

std::optional<rules::Case> Openings::case_for(const rules::Case& model, const Parts& parts) {
  if (!game_.start) return std::nullopt;
  return unless_faulty([&]() -> std::optional<rules::Case> {
    if (game_.start->op != Op::part) return with_heaps(model, parts);
    if (!parts.is_one()) return std::nullopt;
    rules::Case made = model;
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      if (!put(game_.start->operands[index], parts.states[0][index], made)) return std::nullopt;
    }
    walker_.stand_at(made, {});
    const std::optional<Parts> opening = walker_.parts_of(game_.start);
    return opening && opening->states == parts.states ? std::optional(std::move(made))
                                                      : std::nullopt;
  });
}

// A limit that speaks of the other values on its line is not looked into, and counts as broken.
bool Openings::keeps_limits(const rules::Input& input, const rules::Value& value, int level) {
  rules::Evaluator& evaluator = walker_.evaluator();
  const auto is_plain = [](const Expr& limit) { return !limit || !contains(limit, Op::current); };
  if (!std::ranges::all_of(
          std::array{input.low, input.high, input.members, input.width, input.shortest}, is_plain))
    return false;
  const Expr& most = level == 0 ? input.length : level == 1 ? input.width : nullptr;
  if (most) {
    const Expr& least = input.shortest && (level == 1 || !input.width) ? input.shortest : most;
    const Int128 length = length_of(value);
    bool keeps = evaluator.value(least) <= length && length <= evaluator.value(most);
    for (std::size_t index = 0; keeps && index < length_of(value); ++index)
      keeps = keeps_limits(input, item_of(value, index), input.width ? level + 1 : 2);
    return keeps;
  }
  evaluator.budget().spend(8);
  const auto* number = std::get_if<Int128>(&value);
  if (number == nullptr) return true;
  if (input.members)
    return std::ranges::count(rules::unpacked(evaluator.value(input.members)), *number) > 0;
  return evaluator.value(input.low) <= *number && *number <= evaluator.value(input.high);
}

bool Openings::is_valid(const rules::Case& tested) {
  walker_.stand_at(tested, {});
  return unless_faulty([&] {
    for (std::size_t field = 0; field < game_.inputs.size(); ++field) {
      if (!keeps_limits(game_.inputs[field], tested.values[field], 0)) return false;
    }
    return std::ranges::all_of(game_.promises, [&](const Expr& promise) {
      return walker_.evaluator().value(promise) != 0;
    });
  });
}

}  // namespace referee::patterns
