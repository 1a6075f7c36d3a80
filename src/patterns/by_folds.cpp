#include "patterns/by_folds.hpp"

#include <map>

#include "analysis/terms.hpp"
#include "patterns/point.hpp"
#include "patterns/proof/invariants.hpp"
#include "patterns/proof/isolated_solver.hpp"
#include "patterns/wording/wording.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

/// False if it changes nothing.
bool lower_limits_of_items(rules::Game& game) {
  bool is_changed = false;
  for (rules::Input& list : game.inputs) {
    if (!list.length || list.item != rules::Type::integer || list.members ||
        list.low->op != Op::number || list.low->value <= 0 || !uses(game.start, list.slot))
      continue;
    list.low = rules::number(0);
    is_changed = true;
  }
  return is_changed;
}

Slots numbers_not_read(const rules::Game& game) {
  Slots slots;
  for (std::size_t index = 0; game.start->op == Op::part && index < game.state.size(); ++index) {
    if (game.start->operands[index]->op == Op::number) slots.push_back(game.state[index]);
  }
  return slots;
}

/// Nothing unless it is wider.
std::optional<rules::Game> widened(const rules::Game& game, const Slots& freed) {
  rules::Game wide = game;
  if (!freed.empty()) {
    std::vector<rules::Interval> box(game.variables.size());
    const Int128 largest = largest_input(game);
    for (const std::size_t slot : freed) {
      const rules::Variable& variable = game.variables[slot];
      const Int128 start = game.start->operands[variable.index]->value;
      box[slot] = rules::hull({variable.is_signed ? -largest : 0, largest}, {start, start});
    }
    open_anywhere(wide, freed, box);
  }
  if (!lower_limits_of_items(wide) && freed.empty()) return std::nullopt;
  return wide;
}

}  // namespace

std::optional<Proof> prove_by_folds(Finding& finding, rules::Budget& budget, double seconds) {
  const std::optional<Summary> summary = summary_of(*finding.game, finding.aim, finding.formula);
  if (!summary) return std::nullopt;
  rules::Game game = *finding.game;
  const Expr item = analysis::new_variable(game, "item");
  SolverResult result =
      in_isolation(budget, seconds, [&] { return prove_summary(*summary, item, seconds); });
  finding.smt2 = std::move(result.smt2);
  if (result.proof) finding.game = std::make_shared<const rules::Game>(std::move(game));
  return std::move(result.proof);
}

std::optional<Proof> prove_by_widening(Finding& finding, rules::Budget& budget,
                                       const AnalysisOptions& options) {
  if (!finding.aim.is_of_opening()) return std::nullopt;
  rules::Game narrow = *finding.game;
  const Slots freed = numbers_not_read(narrow);
  std::optional<rules::Game> wide = widened(narrow, freed);
  if (!wide) return std::nullopt;
  Finding found = find_pattern(*wide, finding.aim, budget, options);
  if (!found.proof || found.aim.subject != finding.aim.subject) return std::nullopt;

  wide = *found.game;
  std::map<std::size_t, Expr> starts;
  for (const std::size_t slot : freed) {
    const std::size_t index = narrow.variables[slot].index;
    starts[wide->start->operands[index]->slot] = narrow.start->operands[index];
  }
  rules::Evaluator evaluator(*wide, budget);
  const auto at_start = [&](const Expr& expression) {
    return rewritten(expression, [&](const Expr& node) {
      if (node->op == Op::variable && starts.contains(node->slot)) return starts[node->slot];
      const bool is_fixed = node->form == rules::Form::call && node->free_slots.empty() &&
                            node->type == rules::Type::integer;
      const auto value = is_fixed
                             ? unless_faulty([&] { return std::optional(evaluator.value(node)); })
                             : std::nullopt;
      return value ? rules::number(*value) : node;
    });
  };
  Expr domain = rules::truth(true);
  for (const Expr& each : conjuncts_of(at_start(found.proof->domain))) {
    if (!each->free_slots.empty())
      domain = domain->op == Op::truth ? each : analysis::both(domain, each);
  }
  found.proof->domain = restated(domain, *wide, rules::Type::condition, narrow);
  const Expr formula = restated(at_start(found.formula), *wide, found.aim.type(), narrow);
  finding = {.game = std::make_shared<const rules::Game>(std::move(narrow)),
             .aim = found.aim,
             .formula = formula,
             .smt2 = found.smt2};
  return found.proof;
}

}  // namespace referee::patterns
