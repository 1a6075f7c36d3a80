#include "codegen/solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/plan.hpp"
#include "codegen/program.hpp"

namespace referee::codegen {
namespace {

// With an exact program in hand a formula is worth a shorter wait, and least beside one as fast.
constexpr double kSecondsAlone = 20;
constexpr double kSecondsBesideTable = 10;
constexpr double kSecondsBesidePeriod = 1;

/// Programs of one kind, and why none of them has served.
struct Candidates {
  std::vector<Solution> programs;
  std::string obstacle;

  /// Keeps those that `write` gives and that may fit.
  template <class Write>
  void add(const rules::Game& game, const Write& write) {
    try {
      for (Solution& program : write()) {
        const std::optional<std::string> objection = sure_objection_to(program, game);
        if (!objection) programs.push_back(std::move(program));
        if (objection && obstacle.empty()) obstacle = *objection;
      }
    } catch (const rules::OutOfBudget&) {
      throw;
    } catch (const text::LimitError& refusal) {
      obstacle = refusal.what();
    }
  }

  [[nodiscard]] std::optional<Solution> first_that_fits(const rules::Game& game,
                                                        const Trial& trial) {
    for (Solution& program : programs) {
      const std::optional<std::string> objection = objection_to(program, game, trial);
      if (!objection) return std::move(program);
      if (obstacle.empty()) obstacle = *objection;
    }
    programs.clear();
    return std::nullopt;
  }
};

Solution without_play(const rules::Game& game, const Heading& heading, rules::Budget& budget,
                      const Trial& trial) {
  Candidates plain;
  plain.add(game, [&] {
    Translator translator(game, budget);
    return std::array{
        assemble(translator, heading,
                 {.description = {"The output does not depend on how the game is played."}})};
  });
  if (auto program = plain.first_that_fits(game, trial)) return std::move(*program);
  throw text::LimitError("there is no program to emit, since " + plain.obstacle);
}

}  // namespace

Solution solution_for(const rules::Game& game, const Heading& heading, rules::Budget& budget,
                      const Trial& trial, const Analyse& analyse) {
  if (!game.outputs.empty() && game.questions().empty())
    return without_play(game, heading, budget, trial);

  double seconds_for_proof = kSecondsBesideTable;
  Candidates exact;
  exact.add(game, [&] {
    const analysis::Representation representation = analysis::representation_of(game, budget);
    const std::optional<Solution> periodic = periodic_program(
        representation.splitters.empty() ? game : representation.game, heading, budget);
    if (periodic) seconds_for_proof = kSecondsBesidePeriod;
    return periodic ? std::vector{*periodic} : table_programs(representation, heading, budget);
  });

  Candidates formula;
  const auto by_formula = [&](patterns::Thoroughness thoroughness, double seconds,
                              bool must_be_proved) {
    // The rest of the time is for writing programs and trying them.
    const patterns::Findings findings = analyse(
        thoroughness, std::min(seconds, 0.7 * (budget.limits().seconds - budget.seconds_spent())));
    const auto is_guess = [](const patterns::Finding& each) {
      return each.is_usable() && !each.proof;
    };
    formula = {};
    if (!must_be_proved || std::ranges::none_of(findings, is_guess))
      formula.add(game, [&] { return std::array{formula_program(findings, heading, budget)}; });
    return formula.first_that_fits(game, trial);
  };
  std::optional<Solution> program;
  if (!exact.programs.empty())
    program = by_formula(patterns::Thoroughness::quick, seconds_for_proof, true);
  if (!program) program = exact.first_that_fits(game, trial);
  if (!program) program = by_formula(patterns::Thoroughness::report, kSecondsAlone, false);
  if (program) return std::move(*program);
  throw text::LimitError(
      fmt::format("there is no program to emit\n  no formula: {}\n  no table: {}", formula.obstacle,
                  exact.obstacle));
}

}  // namespace referee::codegen
