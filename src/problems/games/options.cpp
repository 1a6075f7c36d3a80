#include "problems/games/options.hpp"

#include <algorithm>
#include <set>
#include <tuple>

#include "search/score_values.hpp"

namespace referee::problems {
namespace {

bool holds_nothing(search::Engine& engine, rules::Part part) {
  return std::ranges::all_of(engine.values_of(part), [](const format::Value& value) {
    const auto* number = std::get_if<Int128>(&value);
    return number != nullptr ? *number == 0 : length_of(value) == 0;
  });
}

bool has_bearing(search::Engine& engine, rules::Part part) {
  return std::ranges::any_of(std::array{rules::Player::first, rules::Player::second},
                             [&](rules::Player mover) {
                               const search::Position alone = search::position_of(part, mover);
                               return engine.ending(alone) != nullptr || !is_over(engine, alone);
                             });
}

}  // namespace

std::optional<Worth> glance_at(Workbench& bench, const search::Position& position,
                               std::uint64_t steps) {
  search::Engine& engine = bench.engine();
  std::optional<Worth> worth;
  // The outcome may be at hand where the rest is not.
  std::ignore = bench.if_within_reach(steps, [&] {
    if (const auto proved = bench.by_formula(position, patterns::Trust::proved)) {
      worth = {proved->outcome, proved->grundy, proved->value};
    } else if (worth = {engine.outcome(position)}; bench.game().objective) {
      worth->value = engine.value(position);
    } else {
      worth->grundy = engine.grundy_value(position.parts);
    }
    return true;
  });
  return worth;
}

void for_each_listed_move(search::Engine& engine, const search::Position& position,
                          const std::function<bool(const search::Move&)>& visit) {
  // Equal items of a list give the same move many times over.
  std::set<std::tuple<std::size_t, std::vector<Int128>, std::vector<Int128>, Int128, bool>> seen;
  engine.for_each_move(position, [&](const search::Move& move) {
    const bool is_new =
        engine.has_plain_state() ||
        seen.emplace(move.part, move.result.values, move.result.counts, move.score, move.again)
            .second;
    return !is_new || visit(move);
  });
}

bool is_over(search::Engine& engine, const search::Position& position) {
  if (engine.ending(position) != nullptr) return true;
  bool has_move = false;
  engine.for_each_move(position, [&](const search::Move&) { return !(has_move = true); });
  return !has_move;
}

search::Position without_empty_parts(search::Engine& engine, search::Position position) {
  // Any part may count towards a scoring game's value.
  if (position.parts.is_one_part() || engine.game().objective) return position;
  rules::Sum kept;
  for (std::size_t index = 0; index < position.parts.size(); ++index) {
    const rules::Part part = position.parts.part(index);
    if (!holds_nothing(engine, part) || has_bearing(engine, part))
      kept.add(part, position.parts.counts[index]);
  }
  position.parts = std::move(kept);
  return position;
}

Option option_for(Workbench& bench, const search::Position& position, const search::Move& move,
                  std::uint64_t steps) {
  std::optional<Worth> worth = glance_at(bench, after(position, move), steps);
  if (worth && worth->value) {
    worth->value =
        search::sum_of_values(*worth->value, bench.engine().worth_of(move.score, position));
    worth->outcome = bench.game().objective->outcome_of(*worth->value, position.mover);
  } else if (bench.game().objective) {
    worth.reset();
  } else if (worth && !move.again) {
    worth->outcome = reversed(worth->outcome);
  }
  return {move, worth};
}

Options options_of(Workbench& bench, const search::Position& position, std::size_t most,
                   std::uint64_t steps) {
  Options options;
  if (bench.engine().ending(position) != nullptr) return options;
  rules::Budget& budget = bench.budget();
  options.has_more = !budget.attempt(steps, [&] {
    bool has_all = true;
    for_each_listed_move(bench.engine(), position, [&](const search::Move& move) {
      has_all = options.listed.size() < most;
      if (has_all) options.listed.push_back({move});
      return has_all;
    });
    return has_all;
  });
  const std::uint64_t last_step = budget.steps_spent() + steps;
  for (Option& option : options.listed) {
    if (budget.steps_spent() >= last_step) break;
    option = option_for(bench, position, option.move, last_step - budget.steps_spent());
  }
  return options;
}

}  // namespace referee::problems
