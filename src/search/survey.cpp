#include "search/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "search/tables.hpp"
#include "text/display.hpp"

namespace referee::search {
namespace {

constexpr double kMostCells = 1e8;
// A position can be decided although its Grundy value needs a search that never ends.
constexpr std::uint64_t kStepsForGrundyValue = 5'000'000;

std::vector<Int128> coordinates_in(const std::vector<Survey::Axis>& axes, std::size_t cell) {
  std::vector<Int128> coordinates(axes.size());
  for (std::size_t axis = axes.size(); axis-- > 0; cell /= axes[axis].size) {
    coordinates[axis] = axes[axis].first + cell % axes[axis].size;
  }
  return coordinates;
}

}  // namespace

std::optional<std::vector<std::size_t>> inputs_that_are_the_state(const rules::Game& game) {
  if (game.start->op != rules::Op::part) return std::nullopt;
  std::vector<std::size_t> taken = game.constants();
  std::vector<std::size_t> slots;
  for (const rules::Expr& value : game.start->operands) {
    if (value->op != rules::Op::variable || std::ranges::count(taken, value->slot) > 0)
      return std::nullopt;
    taken.push_back(value->slot);
    slots.push_back(value->slot);
  }
  return slots;
}

Survey::Survey(Engine& engine, rules::Budget& budget, const Settings& settings)
    : engine_(engine),
      budget_(budget),
      evaluator_(engine.game(), budget),
      over_state_(rules::can_be_sum(engine.game().start) ||
                  inputs_that_are_the_state(engine.game())) {
  const rules::Game& game = engine.game();
  check_settings(game, settings);
  fill_sample_case(evaluator_, settings, inputs_);
  if (over_state_) {
    choose_state_axes(settings);
  } else {
    choose_input_axes(settings);
  }
  const std::vector<std::size_t> used = game.constants();
  for (std::size_t field = 0; field < game.inputs.size(); ++field) {
    const std::size_t slot = game.inputs[field].slot;
    const bool matters =
        std::ranges::count(used, slot) > 0 || (!over_state_ && uses(game.start, slot));
    if (!matters || (!over_state_ && std::ranges::count(axes_, field, &Axis::index) > 0)) continue;
    constants_.push_back({game.name_of(slot), value_text(inputs_.values[field]),
                          !settings.contains(game.name_of(slot))});
  }
  engine_.bind(inputs_);
}

void Survey::choose_state_axes(const Settings& settings) {
  const rules::Game& game = engine_.game();
  const auto inputs = inputs_that_are_the_state(game);
  position_.parts.add(std::vector<Int128>(game.state.size()));
  least_in_limits_.assign(game.state.size(), 1);
  for (std::size_t index = 0; index < game.state.size(); ++index) {
    Axis axis{game.name_of(game.state[index]), index};
    auto set = settings.find(axis.name);
    if (inputs) {
      const rules::Input& input = game.input_at((*inputs)[index]);
      if (set == settings.end()) set = settings.find(game.name_of(input.slot));
      // A limit that depends on another axis would make the table ragged.
      if (input.low->op == rules::Op::number)
        least_in_limits_[index] = std::max<Int128>(input.low->value, 0);
      if (game.state.size() > 1 || least_in_limits_[index] > 1)
        axis.first = least_in_limits_[index];
    }
    if (set == settings.end() || set->second.size() != 1) {
      axes_.push_back(axis);
      continue;
    }
    if (set->second.front() < 0)
      throw text::InputError("the state is never negative, so " + axis.name + " cannot be");
    position_.parts.values[index] = set->second.front();
    constants_.push_back({axis.name, fmt::to_string(set->second.front())});
  }
  if (axes_.size() == 1 && game.state.size() == 1 && rules::can_be_sum(game.start) &&
      !Traits(game).has_grundy_values) {
    position_.parts.add(std::vector<Int128>(1));
    least_in_limits_.push_back(1);
    axes_ = {{axes_[0].name + "1", 0}, {axes_[0].name + "2", 1}};
  }
}

void Survey::choose_input_axes(const Settings& settings) {
  const rules::Game& game = engine_.game();
  for (const auto& [name, values] : settings) {
    if (!game.reads(name))
      throw text::InputError(
          text::quote(name) +
          " cannot be set: this game's table is of its openings, so set a value that is read");
  }
  for (std::size_t field = 0; field < game.inputs.size(); ++field) {
    const rules::Input& input = game.inputs[field];
    const auto sizes_a_list = [&](const rules::Input& list) {
      return list.length && uses(list.length, input.slot);
    };
    if (input.length || settings.contains(game.name_of(input.slot)) ||
        std::ranges::any_of(game.inputs, sizes_a_list))
      continue;
    const auto is_any = [](std::size_t) { return true; };
    const Int128 last = uses(input.high, is_any) ? kInt128Max : evaluator_.value(input.high);
    const Int128 low = evaluator_.value(input.low);
    axes_.push_back({game.name_of(input.slot), field, low < 0 && last >= 0 ? 0 : low, last});
  }
}

std::optional<Position> Survey::position_at(const std::vector<Int128>& coordinates) {
  return stand_at(coordinates) ? std::optional(position_) : std::nullopt;
}

bool Survey::stand_at(const std::vector<Int128>& coordinates) {
  for (std::size_t axis = 0; axis < axes_.size(); ++axis) {
    if (over_state_) {
      position_.parts.values[axes_[axis].index] = coordinates[axis];
    } else {
      inputs_.values[axes_[axis].index] = coordinates[axis];
    }
  }
  if (over_state_) return true;
  evaluator_.bind(inputs_);
  const bool in_limits = std::ranges::all_of(axes_, [&](const Axis& axis) {
    const rules::Input& input = engine_.game().inputs[axis.index];
    const Int128 value = inputs_.integer(axis.index);
    return value >= evaluator_.value(input.low) && value <= evaluator_.value(input.high);
  });
  if (!in_limits) return false;
  engine_.bind(inputs_);
  position_ = engine_.opening();
  return true;
}

Survey::Cell Survey::cell_at(const std::vector<Int128>& coordinates, bool with_grundy) {
  bool in_limits = true;
  for (std::size_t axis = 0; over_state_ && axis < axes_.size(); ++axis)
    in_limits = in_limits && coordinates[axis] >= least_in_limits_[axes_[axis].index];
  try {
    if (!stand_at(coordinates)) return {};
    Cell cell{engine_.outcome(position_)};
    try {
      if (with_grundy)
        cell.grundy = budget_.attempt(kStepsForGrundyValue,
                                      [&] { return engine_.grundy_value(position_.parts); });
    } catch (const rules::TooLarge&) {
      cell.grundy.reset();
    }
    return cell;
  } catch (const text::InputError&) {
    if (in_limits) throw;
    return {};
  }
}

void Survey::fill(std::size_t size, bool with_grundy) {
  std::vector<Axis> axes = axes_;
  double count = 1;
  for (Axis& axis : axes) {
    axis.size = axis.last - size >= axis.first
                    ? size
                    : static_cast<std::size_t>(std::max<Int128>(axis.last - axis.first + 1, 1));
    count *= static_cast<double>(axis.size);
  }
  if (count > kMostCells)
    throw text::LimitError(
        fmt::format("a table of {:.3g} cells passes the limit of {:.0e}", count, kMostCells));
  std::vector<Cell> cells;
  budget_.make_room(cells, static_cast<std::size_t>(count));
  for (int misses = 0; cells.size() < static_cast<std::size_t>(count);) {
    budget_.spend(16);
    // Where the first positions have no Grundy value, the rest are not worth the wait.
    constexpr int kMostMisses = 4;
    const std::uint64_t steps_before = budget_.steps_spent();
    cells.push_back(
        cell_at(coordinates_in(axes, cells.size()), with_grundy && misses < kMostMisses));
    if (!cells.back().grundy && budget_.steps_spent() - steps_before > kStepsForGrundyValue / 2)
      ++misses;
  }
  axes_ = std::move(axes);
  cells_ = std::move(cells);
}

std::vector<Int128> Survey::coordinates(std::size_t cell) const {
  return coordinates_in(axes_, cell);
}

}  // namespace referee::search
