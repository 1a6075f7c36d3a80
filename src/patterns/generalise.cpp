// A formula in a swept input, from the formulas for its values.

#include <fmt/format.h>

#include <algorithm>

#include "analysis/terms.hpp"
#include "patterns/analysis.hpp"
#include "patterns/proof_plan.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {
namespace {

using rules::Expr;
using rules::Op;

/// The polynomial of least degree through the values, if more of them confirm it than fix it.
Expr polynomial_through(std::vector<Int128> values, Int128 first, const Expr& variable) {
  constexpr std::size_t kHighestDegree = 2;
  std::vector<Int128> differences;
  while (differences.empty() ||
         std::ranges::any_of(values, [](Int128 each) { return each != 0; })) {
    if (values.size() < 2 || differences.size() > kHighestDegree || !fits_int64(values.front()))
      return nullptr;
    differences.push_back(values.front());
    for (std::size_t index = 0; index + 1 < values.size(); ++index)
      values[index] = values[index + 1] - values[index];
    values.pop_back();
  }
  differences.resize(kHighestDegree + 1);
  if (differences[2] % 2 != 0) return nullptr;
  // Newton's form, multiplied out.
  const Int128 square = differences[2] / 2;
  const Int128 slope = differences[1] - square * (2 * first + 1);
  const Expr squared = make(Op::power, {variable, rules::number(2)});
  return analysis::plus(
      analysis::plus(analysis::times(squared, square), analysis::times(variable, slope)),
      differences[0] - slope * first - square * first * first);
}

/// One tree for several that differ only in their literals. Null if they differ in more.
Expr unified(const std::vector<Expr>& nodes, Int128 first, const Expr& variable) {
  const Expr& model = nodes.front();
  const auto is_alike = [&](const Expr& each) {
    return each->op == model->op && each->builtin == model->builtin && each->slot == model->slot &&
           each->type == model->type && each->operands.size() == model->operands.size() &&
           each->clauses.size() == model->clauses.size();
  };
  if (std::ranges::all_of(nodes, [&](const Expr& each) { return are_same(each, model); }))
    return model;
  if (!std::ranges::all_of(nodes, is_alike)) return nullptr;
  if (model->form == rules::Form::literal) {
    std::vector<Int128> values(nodes.size());
    std::ranges::transform(nodes, values.begin(), &rules::Expression::value);
    return model->op == Op::number && model->type == rules::Type::integer
               ? polynomial_through(values, first, variable)
               : nullptr;
  }
  rules::Expression copy = *model;
  copy.written_as = nullptr;
  const auto unify = [&](Expr& child, const auto& child_of) {
    std::vector<Expr> children(nodes.size());
    std::ranges::transform(nodes, children.begin(), child_of);
    return (child = unified(children, first, variable)) != nullptr;
  };
  for (std::size_t index = 0; index < copy.operands.size(); ++index) {
    if (!unify(copy.operands[index], [&](const Expr& each) { return each->operands[index]; }))
      return nullptr;
  }
  for (std::size_t index = 0; index < copy.clauses.size(); ++index) {
    if (!unify(copy.clauses[index].expression,
               [&](const Expr& each) { return each->clauses[index].expression; }))
      return nullptr;
  }
  return make(std::move(copy));
}

/// Guesses from runs of consecutive values, the longest first. Small values often hide a term.
std::vector<std::string> unified_texts(const Sweep& sweep, const Expr& variable) {
  std::vector<std::string> texts;
  for (std::size_t length = sweep.findings.size(); length >= 2; --length) {
    for (std::size_t first = 0; first + length <= sweep.findings.size(); ++first) {
      const auto run = std::span(sweep.findings).subspan(first, length);
      const Finding& model = run.front().second;
      std::vector<Expr> formulas;
      for (const auto& [value, finding] : run) {
        if (finding.formula && finding.aim.is_like(model.aim)) formulas.push_back(finding.formula);
      }
      const Expr general =
          formulas.size() == length ? unified(formulas, run.front().first, variable) : nullptr;
      const std::string text = general ? to_text(general, *model.game) : "";
      if (general && std::ranges::count(texts, text) == 0) texts.push_back(text);
    }
  }
  return texts;
}

}  // namespace

Finding generalised(const rules::Game& game, const Sweep& sweep, rules::Budget& budget,
                    const AnalysisOptions& options) {
  constexpr std::size_t kMostClaims = 3;
  const double deadline = deadline_of(budget, options);
  rules::Game narrowed = game;
  const auto input = std::ranges::find(narrowed.inputs, sweep.name, [&](const rules::Input& each) {
    return game.name_of(each.slot);
  });
  if (input == narrowed.inputs.end())
    return {.game = std::make_shared<const rules::Game>(game),
            .evidence = "no formula in " + sweep.name + " was looked for, since it is not read"};
  input->low = rules::number(sweep.findings.front().first);
  input->high = rules::number(sweep.findings.back().first);
  input->members = nullptr;
  const auto in_time = [&] {
    AnalysisOptions own = options;
    own.seconds = deadline - budget.seconds_spent();
    return own;
  };
  const auto labelled = [&](Finding finding) {
    if (finding.formula && !(finding.proof && finding.proof->for_all_values))
      finding.evidence +=
          fmt::format("; with {} in {}..{}", sweep.name, input->low->value, input->high->value);
    return finding;
  };
  const Aim& aim = sweep.findings.back().second.aim;
  std::vector<std::string> texts = unified_texts(sweep, narrowed.variable_at(input->slot));
  texts.resize(aim.subject <= Subject::grundy && aim.subject != Subject::outcome
                   ? std::min(texts.size(), kMostClaims)
                   : 0);
  for (const std::string& text : texts) {
    const auto claimed = unless_faulty([&] {
      return budget.attempt(UINT64_MAX, [&] {
        return std::optional(test_claim(narrowed, {aim.subject, text}, budget, in_time()));
      });
    });
    if (claimed && claimed->is_usable()) return labelled(*claimed);
  }
  return labelled(find_patterns(narrowed, budget, in_time()).front());
}

}  // namespace referee::patterns
