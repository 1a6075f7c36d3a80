#include <fmt/format.h>

#include <algorithm>

#include "analysis/work.hpp"
#include "codegen/program.hpp"
#include "patterns/answers/rewriting.hpp"
#include "patterns/wording/wording.hpp"

namespace referee::codegen {
namespace {

using patterns::Finding;
using patterns::Trust;

void describe_findings(std::span<const Finding> findings, Strategy& strategy) {
  for (const Finding& finding : findings) {
    if (!finding.is_usable()) continue;
    const patterns::NamedFormula named = patterns::with_names(finding.formula, *finding.game);
    strategy.description.push_back(
        fmt::format("Formula: {}: {}", lead_in(finding), named.in_one_line()));
    strategy.description.push_back(
        fmt::format("Status: {} ({})", name_of(finding.status), finding.evidence));
    if (!finding.proof && strategy.notes.empty())
      strategy.notes.emplace_back(
          "the formula is not proved; it held on the positions tried, and may be wrong on others");
  }
}

/// For the default line, which is a word. Gives the formula's work.
double answer_opening(const Expr& wins, const Expr& loses, Translator& translator,
                      Strategy& strategy) {
  strategy.has_draws = loses != nullptr;
  if (strategy.has_draws)
    strategy.code = "// For the player to move.\nenum Outcome { kLoss, kWin, kDraw };\n\n";
  strategy.outcome = [&translator, wins, loses](const Expr& /*opening*/) {
    return !loses ? translator.returning(wins)
                  : fmt::format("if ({}) return kWin;\nreturn {} ? kLoss : kDraw;\n",
                                translator.text(wins), translator.text(loses));
  };
  return (loses ? 2 : 1) * analysis::work_if_kept({}, wins, translator.bounds());
}

}  // namespace

// Within the limits a proof's domain always holds, so the program need not test it.
Solution formula_program(std::span<const Finding> findings, const Heading& heading,
                         rules::Budget& budget) {
  const rules::Game& asked = *findings.back().game;
  rules::Game game = patterns::answered_by(findings, Trust::checked);
  if (!game.questions().empty()) throw text::LimitError("none was found");
  Expr wins;
  Expr loses;
  if (asked.prints_only_word()) {
    game.outputs.clear();
    wins =
        patterns::tidied(with_formulas(make(Op::wins, {}), findings, Trust::checked, game), game);
    if (with_formulas(make(Op::draws, {}), findings, Trust::checked, game)->op != Op::truth)
      loses = with_formulas(make(Op::loses, {}), findings, Trust::checked, game);
  } else if (game.method && game.method->result == rules::Type::condition &&
             game.outputs[0].items[0]->type == rules::Type::text) {
    Expr& word = game.outputs[0].items[0];
    word = make(Op::equal, {make(Op::element, {word, rules::number(0)}), rules::number('t')});
  }
  Translator translator(game, budget);
  Strategy strategy;
  describe_findings(findings, strategy);
  const double work = wins ? answer_opening(wins, loses, translator, strategy) *
                                 largest_cases_per_file(game, translator.bounds())
                           : 0;
  strategy.estimate = {.most_work = work, .likely_work = work};
  Solution program = assemble(translator, heading, std::move(strategy));
  std::ranges::copy_if(findings, std::back_inserter(program.findings), &Finding::is_usable);
  return program;
}

}  // namespace referee::codegen
