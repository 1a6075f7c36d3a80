#pragma once

#include "patterns/answers/formula_solver.hpp"
#include "problems/explanation.hpp"
#include "search/engine.hpp"

namespace referee::problems {

/// A case of a rules file, and how it was answered.
struct SolvedGame {
  const format::Case& asked;
  search::Position opening;
  rules::Outcome outcome = rules::Outcome::draw;
  // If a formula gave the answer:
  patterns::FormulaSolver* formula = nullptr;
  std::optional<patterns::FormulaSolver::Answer> by_formula;
  std::function<std::optional<search::Move>(const search::Position&)> move_by_formula;

  [[nodiscard]] bool is_guess() const { return by_formula && !by_formula->is_proved; }
};

/// The engine is bound to the case. The Grundy values and the line of play each get about `steps`,
/// and the words say what that did not reach.
[[nodiscard]] figures::Figure explain_game(const SolvedGame& solved, search::Engine& engine,
                                           rules::Budget& budget, std::uint64_t steps);

/// For a case whose output asks about other positions than the opening.
[[nodiscard]] figures::Figure explain_questions(const format::Case& asked, search::Engine& engine,
                                                rules::Budget& budget, std::uint64_t steps);

/// The same where formulas answered them.
[[nodiscard]] figures::Figure explain_by_formulas(const patterns::Findings& findings,
                                                  patterns::Trust trust);

}  // namespace referee::problems
