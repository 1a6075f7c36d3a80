#include "problems/games/table_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "analysis/plan.hpp"

namespace referee::problems {
namespace {

constexpr double kMostPositionsFilled = 1e13;

std::string representation_text(const search::TableReport& table, const rules::Game& game) {
  if (!table.changes.empty()) return fmt::to_string(fmt::join(table.changes, ", "));
  return game.has_list_in_state() ? "each list whole" : "the state as written";
}

Json count_json(std::optional<double> count) {
  if (!count || !std::isfinite(*count)) return nullptr;
  return *count < 0x1p63 ? Json(std::llround(*count)) : Json(*count);
}

std::string size_text(double bytes) {
  return bytes < 1 << 20 ? fmt::format("{:.0f} kB", std::ceil(bytes / (1 << 10)))
                         : fmt::format("{:.0f} MB", bytes / (1 << 20));
}

}  // namespace

search::TableReport table_at_limits(const rules::Game& game, rules::Budget& budget) {
  search::TableReport table{.positions = INFINITY};
  try {
    const rules::Budget::Ration ration(budget, analysis::kStepsForPlanning);
    const analysis::Representation representation = analysis::representation_of(game, budget);
    table.changes = representation.changes;
    const analysis::PlanOptions options{.valuation = analysis::valuation_for(representation.game),
                                        .is_native = true,
                                        .most_bytes = static_cast<double>(budget.limits().bytes)};
    const analysis::Plan plan = plans_for(representation, options, budget).front();
    table = {plan.flat().changes, name_of(plan.loop), true, plan.positions()};
    if (plan.storage == analysis::Storage::array) table.bytes = plan.positions_kept() * plan.bytes;
    return table;
  } catch (const text::LimitError&) {
    return table;
  }
}

Json table_json(const search::TableReport& table, const rules::Game& game) {
  return {{"representation", representation_text(table, game)},
          {"loop", table.loop},
          {"compiled", table.is_compiled},
          {"positions", count_json(table.positions)},
          {"bytes", count_json(table.bytes)}};
}

std::string table_text(const search::TableReport& table, const rules::Game& game) {
  const std::string size = !std::isfinite(table.positions) ? "only the positions that play reaches"
                           : table.positions < 1e7
                               ? fmt::format("up to {:.0f} positions", table.positions)
                               : fmt::format("up to {:.2g} positions", table.positions);
  // A few rows of a vast table take little memory, which would sound promising.
  const std::string room = !table.bytes ? ""
                           : table.positions > kMostPositionsFilled
                               ? ", too many to fill"
                               : " in " + size_text(*table.bytes);
  return fmt::format("Search at the limits: {}; {}{}.\n", representation_text(table, game), size,
                     room);
}

}  // namespace referee::problems
