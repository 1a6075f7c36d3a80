#pragma once

#include <memory>
#include <optional>
#include <string>

#include "native/accelerator.hpp"
#include "patterns/analysis.hpp"
#include "patterns/answers/formula_solver.hpp"
#include "problems/solver_options.hpp"
#include "search/engine.hpp"
#include "search/report.hpp"
#include "search/sample_case.hpp"

namespace referee::problems {

/// Unless the user says otherwise, so that a whole analysis ends within 30 seconds.
inline constexpr double kSecondsForAnalysis = 27;

/// One game with its budget, its tables and what has been found out about it. It chooses between
/// search and formulas, and every command that works on a game works through one of these.
class Workbench {
 public:
  /// How the player to move fares, and how that is known.
  struct Standing {
    rules::Outcome outcome = rules::Outcome::draw;
    std::optional<patterns::FormulaSolver::Answer> by_formula;  ///< none if search gave it
  };

  struct PeriodSearch {
    std::optional<search::Period> period;
    std::uint64_t heaps_computed = 0;
  };

  Workbench(std::shared_ptr<const rules::Game> game, SolverOptions options);

  [[nodiscard]] const rules::Game& game() const { return *game_; }
  [[nodiscard]] const SolverOptions& options() const { return options_; }
  [[nodiscard]] rules::Budget& budget() { return budget_; }
  [[nodiscard]] search::Engine& engine() { return engine_; }
  /// Null until a case has been too slow to search, and if no formula was found or claimed.
  [[nodiscard]] patterns::FormulaSolver* formula() { return formula_ ? &*formula_ : nullptr; }

  /// Chooses the case that further questions are about, which must last as long as they go on,
  /// and gives it the whole time limit.
  void take_case(const format::Case& asked);

  /// The judge's output, each line with its end. Throws LimitError where there is no exact answer.
  [[nodiscard]] std::string output();
  [[nodiscard]] Standing solve_opening();
  /// The same for any position of the case.
  [[nodiscard]] Standing solve(const search::Position& position);
  /// As the Engine's functions of these names.
  [[nodiscard]] std::optional<Int128> grundy_value(const search::Position& position);
  [[nodiscard]] Int128 value(const search::Position& position);
  [[nodiscard]] std::optional<search::Move> best_move(const search::Position& position);
  /// What the formulas in hand say of the position, if anything.
  [[nodiscard]] std::optional<patterns::FormulaSolver::Answer> by_formula(
      const search::Position& position, patterns::Trust trust);
  /// A best move that the formulas confirm, if a short look finds one. A lost position has any.
  [[nodiscard]] std::optional<search::Move> move_by_formula(const search::Position& position,
                                                            patterns::Trust trust);
  /// A winning move that a certified period suggests, if a heap is too large to list its moves.
  [[nodiscard]] std::optional<search::Move> move_by_period(const search::Position& position);
  /// The kind of formula that gave the last of those answers; none if search did.
  [[nodiscard]] std::optional<patterns::Trust> last_trust() const { return last_trust_; }
  [[nodiscard]] const format::Case& asked() const { return *asked_; }

  /// For making tests: the output, unless that takes more than `steps` of search. What was used is
  /// taken from `steps`. It never rests on a formula that is only checked.
  [[nodiscard]] std::optional<std::string> output_within(std::uint64_t& steps);
  /// The same for the opener's outcome, and for the opening's Grundy value if it has one.
  [[nodiscard]] std::optional<rules::Outcome> outcome_within(std::uint64_t& steps);
  [[nodiscard]] std::optional<Int128> grundy_within(std::uint64_t& steps);
  /// As the Solver's functions of these names.
  [[nodiscard]] std::optional<format::Case> after_best_move();
  [[nodiscard]] std::vector<Int128> landmarks() const;
  [[nodiscard]] std::vector<std::optional<Int128>> gaps();

  /// Looks for a formula and its proof, or tests the user's own. It leaves some of the time limit
  /// for what follows.
  [[nodiscard]] patterns::Findings analyse(const search::Settings& settings,
                                           const std::optional<patterns::Claim>& claim,
                                           patterns::Obligations obligations);
  /// The same for a formula in an input that has been swept. `settings` are the others.
  [[nodiscard]] patterns::Finding generalise(const search::Settings& settings,
                                             const patterns::Sweep& sweep);
  /// The Grundy values of single heaps in the case in hand, computed until a period is certified
  /// or the time is up. Nothing where no theorem covers the game.
  [[nodiscard]] std::optional<PeriodSearch> find_period();

  /// What the work gives, which is an optional, or nothing if it meets a limit within those steps.
  template <class Work>
  [[nodiscard]] auto within(std::uint64_t steps, const Work& work) -> decltype(work()) {
    try {
      return budget_.attempt(steps, work);
    } catch (const text::LimitError&) {
      return std::nullopt;
    }
  }

  /// The same for work that only adds to an answer, which stands even if the rules fail there.
  template <class Work>
  [[nodiscard]] auto if_within_reach(std::uint64_t steps, const Work& work) -> decltype(work()) {
    try {
      return budget_.attempt(steps, work);
    } catch (const text::Error&) {
      return {};
    }
  }

 private:
  template <class Search, class ByFormula>
  auto settle(const Search& search, const ByFormula& from_formula) -> decltype(search());
  template <class Search>
  auto search_briefly(const Search& search, std::uint64_t steps, double seconds = 1e9)
      -> std::optional<decltype(search())>;
  template <class Search>
  auto search_or_analyse(const Search& search) -> std::optional<decltype(search())>;
  [[nodiscard]] bool may_guess() const {
    return options_.formulas == SolverOptions::Formulas::checked;
  }
  [[nodiscard]] bool has_huge_number() const;
  void look_for_formula(patterns::Thoroughness thoroughness);
  void warn_of_guess();

  // test_answers.cpp
  template <class Work>
  auto spending(std::uint64_t& steps, std::uint64_t most, const Work& work) -> decltype(work());
  template <class Search, class ByFormula>
  auto exactly_within(std::uint64_t& steps, const Search& search, const ByFormula& from_formula)
      -> decltype(search());
  [[nodiscard]] bool can_open_within(std::uint64_t& steps);

  std::shared_ptr<const rules::Game> game_;
  SolverOptions options_;
  rules::Budget budget_;
  search::Engine engine_;
  native::Accelerator accelerator_;
  search::Report report_;
  const format::Case* asked_ = nullptr;
  std::optional<patterns::Thoroughness> looked_;  // how hard, for a formula
  std::optional<patterns::FormulaSolver> formula_;
  std::optional<patterns::Trust> last_trust_;
  double seconds_of_tables_ = 0;
  std::uint64_t steps_beside_guess_ = 0;
  bool has_warned_of_guess_ = false;
  std::uint64_t spare_steps_used_ = 0;
  std::optional<search::Position> opening_;  // of the last case that a test was made of
};

}  // namespace referee::problems
