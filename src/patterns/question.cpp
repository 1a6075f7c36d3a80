#include "patterns/question.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "analysis/bounds.hpp"
#include "analysis/loops/loops.hpp"
#include "format/generating/case_builder.hpp"
#include "rules/printer.hpp"
#include "search/sample_case.hpp"

namespace referee::patterns {

using rules::Expr;
using rules::Interval;
using rules::Op;

namespace {

/// Whether the values of a part come from different places. Otherwise they may keep a relation,
/// which a box would lose.
bool are_independent(const Expr& position) {
  if (position->op != Op::part) return false;
  std::vector<std::size_t> sources;
  for (const Expr& value : position->operands) {
    const Expr from = rewritten(value, [](const Expr& node) {
      return node->op == Op::element ? make(Op::length, {node->operands[0]}) : node;
    });
    sources.insert(sources.end(), from->free_slots.begin(), from->free_slots.end());
  }
  std::ranges::sort(sources);
  return std::ranges::adjacent_find(sources) == sources.end();
}

/// The engine knows some impartial games by how their cuts are written, so those stay as they are.
rules::Game with_each_cut_once(rules::Game game) {
  for (rules::MoveRule& move : game.moves) {
    if (move.only_for && !move.score) move = analysis::without_mirrored_cuts(move);
  }
  return game;
}

}  // namespace

Question::Question(std::shared_ptr<const rules::Game> game, Aim aim, rules::Budget& budget,
                   const Expr& mentioned)
    : game_(std::move(game)),
      aim_(std::move(aim)),
      budget_(budget),
      walker_(*game_, budget),
      searched_(with_each_cut_once(*game_)),
      engine_(searched_, budget),
      report_(engine_, budget),
      askings_(askings_of(*game_)) {
  std::erase_if(askings_,
                [&](const Asking& asking) { return !would_answer(aim_, asking, *game_); });
  if (askings_.empty() && game_->start) askings_.push_back({nullptr, game_->start});
  if (aim_.names_state()) add_state_variables(mentioned);
  add_inputs(mentioned);
  is_numeric_ = is_numeric_ && std::ranges::all_of(variables_, [](const Variable& each) {
                  return each.type == rules::Type::integer;
                });
}

void Question::add_state_variables(const Expr& mentioned) {
  const std::vector<std::size_t>& state = game_->state;
  is_numeric_ = game_->has_plain_state() &&
                (subject() == Subject::grundy ||
                 std::ranges::all_of(askings_, are_independent, &Asking::position));
  std::vector<Interval> bounds(state.size(), {1, 0});
  for (const Asking& asking : askings_) {
    analysis::Bounds there(*game_, budget_);
    there.enter(asking.clauses);
    there.for_each_part(asking.position, [&](const Expr& part, const analysis::Bounds& inside) {
      for (std::size_t index = 0; index < state.size(); ++index)
        bounds[index] = hull(bounds[index], inside.of(part->operands[index]));
    });
  }
  for (std::size_t index = 0; index < state.size(); ++index) {
    const rules::Variable& variable = game_->variables[state[index]];
    Interval& limits = bounds[index];
    if (is_numeric_) {
      limits = {std::max<Int128>(limits.low, 0), std::max<Int128>(limits.high, 0)};
      const bool is_pinned = limits.low == limits.high && state.size() > 1 &&
                             !(mentioned && uses(mentioned, state[index]));
      opening_parts_.push_back(limits);
      origin_.part.emplace_back(is_pinned ? limits.low : Int128{0});
      if (is_pinned) continue;
      // Play leads to parts below any opening, and a formula for Grundy values speaks of them too.
      if (subject() == Subject::grundy) limits.low = 0;
    }
    variables_.push_back({state[index], variable.name, variable.type, limits});
  }
}

void Question::add_inputs(const Expr& mentioned) {
  const std::vector<rules::Input>& inputs = game_->inputs;
  const std::vector<std::size_t> constants = game_->constants();
  const auto is_used = [&](std::size_t slot) {
    const auto is_in = [&](const Expr& expression) { return expression && uses(expression, slot); };
    const bool needs_opening = !aim_.names_state() && (!aim_.about || subject() == Subject::item);
    return std::ranges::count(constants, slot) > 0 || is_in(mentioned) || is_in(aim_.about) ||
           (needs_opening && is_in(game_->start));
  };
  add_promises(is_used);
  std::vector<bool> matters(inputs.size());
  for (std::size_t field = inputs.size(); field-- > 0;) {
    const auto is_in = [&](const Expr& expression) {
      return expression && uses(expression, inputs[field].slot);
    };
    matters[field] = is_used(inputs[field].slot) || std::ranges::any_of(promises_, is_in);
    // So does whatever bounds a later input that matters.
    for (std::size_t later = field + 1; later < inputs.size(); ++later) {
      const rules::Input& other = inputs[later];
      if (matters[later] &&
          std::ranges::any_of(std::array{other.low, other.high, other.length, other.width}, is_in))
        matters[field] = true;
    }
  }
  analysis::Bounds bounds(*game_, budget_);
  for (std::size_t field = 0; field < inputs.size(); ++field) {
    const rules::Variable& variable = game_->variables[inputs[field].slot];
    if (matters[field])
      variables_.push_back(
          {inputs[field].slot, variable.name, variable.type, bounds.slot(inputs[field].slot)});
    origin_.inputs.values.push_back(blank_value(variable.type));
  }
}

// The generator keeps every promise, so these matter only to a box of numbers.
void Question::add_promises(const std::function<bool(std::size_t)>& is_used) {
  std::vector<Expr> all = game_->promises;
  for (const rules::Input& input : game_->inputs) {
    const Expr read = game_->variable_at(input.slot);
    if (input.members && read->type == rules::Type::integer)
      all.push_back(make(Op::member, {read, input.members}));
  }
  std::ranges::copy_if(all, std::back_inserter(promises_), [&](const Expr& promise) {
    const auto is_list = [&](std::size_t slot) { return game_->variables[slot].type.is_list(); };
    return std::ranges::any_of(promise->free_slots, is_used) &&
           std::ranges::none_of(promise->free_slots, is_list);
  });
}

bool Question::keeps_promises(const Point& point) {
  if (promises_.empty()) return true;
  walker_.stand_at(point.inputs, {});
  return unless_faulty([&] {
    return std::ranges::all_of(
        promises_, [&](const Expr& promise) { return walker_.evaluator().value(promise) != 0; });
  });
}

std::string Question::describe_parts(bool only_fixed) const {
  std::vector<std::string> bounds;
  for (std::size_t index = 0; index < opening_parts_.size() && opening_parts_.size() > 1; ++index) {
    const auto [low, high] = opening_parts_[index];
    const std::string& name = game_->name_of(game_->state[index]);
    if (low == high) {
      bounds.push_back(fmt::format("{} = {}", name, low));
    } else if (!only_fixed && high != kInt128Max) {
      bounds.push_back(fmt::format("{} up to {}", name, rules::short_spelling(high)));
    }
  }
  return fmt::to_string(fmt::join(bounds, ", "));
}

const rules::Value& Question::held_by(const Variable& variable, const Point& point) const {
  const std::size_t index = game_->variables[variable.slot].index;
  return game_->is_state(variable.slot) ? point.part[index] : point.inputs.values[index];
}

Spelling Question::spell(const Point& point) const {
  Spelling values;
  values.reserve(variables_.size());
  for (const Variable& each : variables_) {
    const rules::Value& value = held_by(each, point);
    values.emplace_back(each.name, each.type == rules::Type::integers && length_of(value) > 0
                                       ? search::value_text(value)
                                       : literal_text(value, each.type));
  }
  return values;
}

std::string Question::text_of(const Point& point) const {
  std::vector<std::string> values;
  values.reserve(variables_.size());
  for (const auto& [name, value] : spell(point))
    values.push_back(fmt::format("{} = {}", name, value));
  return fmt::to_string(fmt::join(values, ", "));
}

std::uint64_t Question::fingerprint(const Point& point) const {
  rules::Case named;
  for (const Variable& each : variables_) named.values.push_back(held_by(each, point));
  return format::fingerprint(named);
}

bool Question::is_covered(const State& part) const {
  for (std::size_t index = 0; index < origin_.part.size(); ++index) {
    if (std::ranges::count(variables_, game_->state[index], &Variable::slot) == 0 &&
        part[index] != origin_.part[index])
      return false;
  }
  return true;
}

bool Question::can_open_with(const Point& point) const {
  for (std::size_t index = 0; index < opening_parts_.size(); ++index) {
    if (std::get<Int128>(point.part[index]) < opening_parts_[index].low) return false;
  }
  return true;
}

std::optional<Int128> Question::answer_at(const search::Position& position) {
  if (subject() == Subject::grundy) return engine_.grundy_value(position.parts);
  if (subject() == Subject::value) return engine_.value(position);
  if (subject() == Subject::length) {
    const std::optional<std::uint64_t> length = engine_.length(position);
    return length ? Int128{*length} : -1;
  }
  const rules::Outcome outcome = engine_.outcome(position);
  if (subject() == Subject::outcome)
    return outcome == rules::Outcome::win ? 1 : outcome == rules::Outcome::loss ? -1 : 0;
  has_met_a_draw_ = has_met_a_draw_ || outcome == rules::Outcome::draw;
  return outcome == rules::Outcome::loss ? 1 : 0;
}

std::optional<Int128> Question::answer_after(const rules::Case& inputs, const Parts& parts) {
  return unless_faulty([&] {
    engine_.bind(inputs);
    walker_.stand_at(inputs, {});
    return answer_at({walker_.stored(parts, engine_.parts()), aim_.mover});
  });
}

std::optional<Int128> Question::answer(const Point& point) {
  return unless_faulty([&]() -> std::optional<Int128> {
    if (is_numeric_ && !keeps_promises(point)) return std::nullopt;
    if (aim_.names_state()) return answer_after(point.inputs, {{point.part}, {1}});
    engine_.bind(point.inputs);
    if (subject() == Subject::item) return report_.value_of(aim_.about, point.inputs);
    if (!aim_.about) return answer_at({engine_.opening().parts, aim_.mover});
    walker_.stand_at(point.inputs, {});
    const std::optional<Parts> parts = walker_.parts_of(aim_.about);
    return parts ? answer_after(point.inputs, *parts) : std::nullopt;
  });
}

}  // namespace referee::patterns
