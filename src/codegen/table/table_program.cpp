#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "analysis/work.hpp"
#include "codegen/program.hpp"
#include "codegen/table/table.hpp"

namespace referee::codegen {
namespace {

using analysis::Loop;
using analysis::Valuation;

constexpr double kBytesForTheRest = 8e6;

/// Whether all the cases of a file play by the same constants.
bool can_share_table(const rules::Game& game) {
  const std::size_t shared = game.shares_first_line ? game.lines.front().input_count : 0;
  return game.framing != rules::Framing::one &&
         std::ranges::all_of(game.constants(),
                             [&](std::size_t slot) { return game.variables[slot].index < shared; });
}

std::string description_of(const Plan& plan) {
  const Valuation valuation = plan.flat().valuation;
  const char* value = valuation == Valuation::outcome  ? "outcome"
                      : valuation == Valuation::grundy ? "Grundy value"
                                                       : "value";
  const char* how = plan.loop == Loop::descent ? "each position that play reaches"
                    : plan.loop == Loop::retrograde
                        ? "each position, back from the ends of the game,"
                        : "every position in turn";
  const std::vector<std::string>& changes = plan.flat().changes;
  return fmt::format("Works out the {} of {} from the rules{}{}. The answers are exact.", value,
                     how, changes.empty() ? "" : ", with ", fmt::join(changes, ", "));
}

Estimate estimate_for(const Plan& plan, bool is_shared, const Translator& translator,
                      rules::Budget& budget) {
  const rules::Game& game = plan.game();
  const Bounds bounds(game, budget);
  double work = plan.positions() * plan.most_work;
  for (const Prepared& each : translator.prepared())
    work += each.source ? analysis::work_of(each.source, bounds) : 0;
  const double largest_cases = is_shared ? 1 : analysis::largest_cases_per_file(game, bounds);
  Estimate estimate{
      .most_work = work * (is_shared ? 1 : analysis::most_cases_per_file(game, bounds)),
      .likely_work = work * largest_cases,
      .most_bytes = plan.positions_kept() * plan.bytes + kBytesForTheRest};
  // Relations may leave little of the box.
  if (plan.visits_whole_region() && plan.model->region.relations.empty())
    estimate.least_work = plan.positions() * plan.least_work * largest_cases;
  // Each move that is stored takes as many bytes as the nanoseconds of its look-up, at most twice
  // over.
  if (plan.loop == Loop::retrograde)
    estimate.most_bytes += plan.positions() * (plan.inverses.empty() ? 2 * plan.most_work : 32);
  if (plan.loop == Loop::descent) estimate.most_bytes += 32 * plan.model->order.most_moves;
  return estimate;
}

Solution program_for(const Plan& plan, bool is_shared, const Heading& heading,
                     rules::Budget& budget) {
  Translator translator(plan.game(), budget);
  Layout layout(plan, translator);
  const TableCode table = table_code(layout);
  const Valuation valuation = plan.flat().valuation;
  Strategy strategy{.description = {description_of(plan)},
                    .has_draws = plan.has_draws || valuation == Valuation::score,
                    .work_for_part = 10,
                    .estimate = estimate_for(plan, is_shared, translator, budget)};
  std::string preparing;
  for (const Prepared& each : translator.prepared()) {
    strategy.code += each.declaration();
    preparing += each.statement;
  }
  strategy.code +=
      fmt::format("{}{}void prepare() {{\n{}{}{}}}\n\n", preparing.empty() ? "" : "\n", table.code,
                  preparing, table.reset, table.needs_filling ? "fill();\n" : "");
  strategy.preparation =
      is_shared ? "if (static bool known = false; !known) {\nprepare();\nknown = true;\n}\n"
                : "prepare();\n";

  const auto for_part = [&translator](std::string pattern) {
    return [&translator, pattern = std::move(pattern)](const Expr& position) {
      return translator.for_each_part(position, [&](const Expr& part, const Expr&) {
        return fmt::format(fmt::runtime(pattern), translator.arguments(part));
      });
    };
  };
  if (valuation == Valuation::outcome) {
    strategy.outcome =
        for_part("return " + table.function + (plan.has_draws ? "({});\n" : "({}) == kWin;\n"));
    if (plan.counts_moves) strategy.length = for_part("return length_at({});\n");
    translator.bounds().set_answers(Op::moves_left, {-1, UINT32_MAX});
  } else if (valuation == Valuation::score) {
    strategy.score = for_part("return " + table.function + "({});\n");
    strategy.outcome = for_part("return outcome_for(" + table.function + "({}));\n");
    translator.bounds().set_answers(Op::value, plan.values);
  } else {
    const bool joins = plan.flat().endings_stop_sums;
    if (!joins) strategy.grundy = table.function;
    strategy.outcome = [&, joins](const Expr& position) {
      return nimber_of(layout, position, table.function, [&](const std::string& nimber) {
        return fmt::format(
            fmt::runtime(joins ? "return {0} > 0 || {0} % 2 != 0;\n" : "return {0} != 0;\n"),
            nimber);
      });
    };
  }
  return assemble(translator, heading, std::move(strategy));
}

}  // namespace

std::vector<Solution> search_programs(const rules::Game& game, rules::Budget& budget) {
  std::vector<Plan> plans = analysis::plans_for(
      {.game = game},
      {.valuation = analysis::valuation_for(game),
       .most_bytes = static_cast<double>(game.megabytes << 20) - kBytesForTheRest},
      budget);
  const auto descent = std::ranges::find(plans, Loop::descent, &Plan::loop);
  if (descent != plans.end()) std::rotate(plans.begin(), descent, descent + 1);
  std::vector<Solution> programs;
  programs.reserve(plans.size());
  for (const Plan& plan : plans)
    programs.push_back(program_for(plan, /*is_shared=*/false, {}, budget));
  return programs;
}

std::vector<Solution> table_programs(const analysis::Representation& representation,
                                     const Heading& heading, rules::Budget& budget) {
  const rules::Game& game = representation.game;
  std::vector<Solution> programs;
  std::optional<text::LimitError> refusal;
  const auto unless_refused = [&](const auto& work) {
    try {
      work();
    } catch (const rules::OutOfBudget&) {
      throw;
    } catch (const text::LimitError& error) {
      if (!refusal) refusal = error;
    }
  };
  const analysis::PlanOptions options{
      .valuation = analysis::valuation_for(game),
      .is_shared = can_share_table(game),
      .most_bytes = static_cast<double>(game.megabytes << 20) - kBytesForTheRest};
  unless_refused([&] {
    for (const Plan& plan : plans_for(representation, options, budget))
      unless_refused(
          [&] { programs.push_back(program_for(plan, options.is_shared, heading, budget)); });
  });
  if (programs.empty()) throw text::LimitError(*refusal);
  return programs;
}

}  // namespace referee::codegen
