#include "problems/games/game_solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "problems/explanation.hpp"
#include "problems/explanations/game.hpp"
#include "problems/games/table_report.hpp"
#include "problems/games/workbench.hpp"
#include "rules/printer.hpp"

namespace referee::problems {
namespace {

using format::Case;
using rules::Outcome;

// The outcome can be known long before a Grundy value or a move is, so the witness gives them up
// rather than the answer. The allowance grows with the work that the answers took.
constexpr std::uint64_t kStepsForWitness = 20'000'000;

/// A number where JSON can hold it, and otherwise its digits.
Json exact_number(Int128 value) {
  return fits_int64(value) ? Json(nearest_int64(value)) : Json(fmt::to_string(value));
}

std::string_view without_last_end(std::string_view lines) {
  return lines.substr(0, lines.size() - (lines.empty() ? 0 : 1));
}

/// A workbench as the solver of a problem.
class GameSolver : public Solver {
 public:
  GameSolver(std::shared_ptr<const rules::Game> game, const SolverOptions& options)
      : bench_(std::move(game), options),
        game_(bench_.game()),
        engine_(bench_.engine()),
        budget_(bench_.budget()) {}

  std::string_view answer(const Case& asked) override {
    bench_.take_case(asked);
    return without_last_end(lines_ = bench_.output());
  }

  void print(const Case& asked, text::Output& output) override {
    bench_.take_case(asked);
    output.write(bench_.output());
  }

  Explanation explain(const Case& asked) override {
    Explanation explanation{std::string(answer(asked))};
    const std::optional<Workbench::Standing> opening = opening_if_known();
    const std::uint64_t steps_before = budget_.steps_spent();
    // Where a formula stood in for search, more search is unlikely to get anywhere.
    const std::uint64_t steps =
        opening && opening->by_formula ? kStepsForWitness : witness_allowance();
    explanation.figure = opening ? explain_position(bench_, engine_.opening(), *opening, steps)
                         : bench_.last_trust() ? explain_by_formulas(bench_.formula()->findings(),
                                                                     *bench_.last_trust())
                                               : explain_questions(bench_, steps);
    witness_steps_ += budget_.steps_spent() - steps_before;
    // The explanation may have run out of time, which a witness should not pay for.
    budget_.restart_clock();
    return explanation;
  }

  std::optional<std::string_view> answer_within(const Case& asked, std::uint64_t& steps) override {
    bench_.take_case(asked);
    if (game_.prints_only_word()) {
      const std::optional<Outcome> outcome = bench_.outcome_within(steps);
      return outcome ? std::optional<std::string_view>(game_.answer_for(*outcome)) : std::nullopt;
    }
    const std::optional<std::string> lines = bench_.output_within(steps);
    return lines ? std::optional<std::string_view>(lines_ = *lines) : std::nullopt;
  }

  std::string_view unnumbered_answer(const Case& asked) override {
    bench_.take_case(asked);
    if (game_.prints_only_word()) return game_.answer_for(bench_.solve_opening().outcome);
    return lines_ = bench_.output();
  }

  std::vector<Int128> landmarks() override { return bench_.landmarks(); }

  std::vector<std::optional<Int128>> gaps(const Case& asked) override {
    bench_.take_case(asked);
    return bench_.gaps();
  }

  std::string numbered_output(const Case& asked, const std::string& answer) override {
    if (game_.prints_only_word()) return Solver::numbered_output(asked, answer);
    const auto is_numbered = [](const std::string& word) {
      return word.find(rules::kCaseMark) != std::string::npos;
    };
    if (!game_.case_slot && std::ranges::none_of(game_.answers, is_numbered)) return answer;
    bench_.take_case(asked);
    return bench_.output();
  }

  std::optional<Int128> grundy_within(const Case& asked, std::uint64_t& steps) override {
    bench_.take_case(asked);
    return bench_.grundy_within(steps);
  }

  std::optional<Case> after_best_move(const Case& asked) override {
    bench_.take_case(asked);
    return bench_.after_best_move();
  }

  Json witness(const Case& asked) override {
    bench_.take_case(asked);
    const std::optional<Workbench::Standing> solved = opening_if_known();
    // Other questions may rest on a guess even where the opening does not.
    if (!solved || !game_.outputs.empty()) std::ignore = bench_.output();
    // Finding a move may use other tables.
    Json table = bench_.last_trust() ? Json() : table_json(engine_.report(), game_);
    const std::optional<patterns::Trust> trust = bench_.last_trust();
    Json witness = witness_of(solved);
    if (trust && witness["method"] != "checked")
      witness["method"] = trust == patterns::Trust::proved ? "proved" : "checked";
    witness["table"] = std::move(table);
    return witness;
  }

 private:
  [[nodiscard]] Json witness_of(const std::optional<Workbench::Standing>& solved) {
    Json witness{{"winner", nullptr},
                 {"outcome", nullptr},
                 {"method", "search"},
                 {"grundy", nullptr},
                 {"move", nullptr}};
    if (!solved) return witness;
    const auto& [outcome, by_formula] = *solved;
    if (outcome != Outcome::draw) witness["winner"] = outcome == Outcome::win ? "first" : "second";
    witness["outcome"] = name_of(outcome);
    if (by_formula) {
      const patterns::Finding& finding = *by_formula->finding;
      witness["method"] = by_formula->is_proved ? "proved" : "checked";
      witness["formula"] = to_text(finding.formula, *finding.game);
      if (by_formula->grundy && fits_int64(*by_formula->grundy))
        witness["grundy"] = nearest_int64(*by_formula->grundy);
    }
    const std::optional<search::Position> opened =
        by_formula ? if_affordable([&] { return std::optional(engine_.opening()); })
                   : engine_.opening();
    if (!opened) return witness;
    const search::Position& opening = *opened;
    if (const auto value = by_formula && by_formula->grundy ? std::nullopt : if_affordable([&] {
          return engine_.grundy_value(opening.parts);
        }))
      witness["grundy"] = *value;
    if (game_.objective && (!by_formula || by_formula->value))
      witness["value"] = exact_number(by_formula ? *by_formula->value : engine_.value(opening));

    std::optional<search::Move> move;
    if (bench_.options().with_length) {
      const search::PerfectPlay play = engine_.perfect_play(opening);
      witness["length"] = play.length ? Json(*play.length) : Json();
      move = play.move;
    } else if (outcome != Outcome::loss || game_.objective) {
      if (by_formula) move = bench_.move_by_formula(opening, by_formula->trust());
      if (!move) move = if_affordable([&] { return engine_.best_move(opening); });
      if (!move) move = bench_.move_by_period(opening);
    }
    if (!move) return witness;
    witness["move"] = {{"from", engine_.text_of(opening.parts.part(move->part))},
                       {"to", engine_.text_of(move->result)}};
    if (game_.objective) witness["move"]["score"] = exact_number(move->score);
    if (game_.has_extra_turns()) witness["move"]["again"] = move->again;
    return witness;
  }

  [[nodiscard]] std::uint64_t witness_allowance() const {
    return kStepsForWitness + 2 * (budget_.steps_spent() - witness_steps_);
  }

  /// Nothing if the output asks only about other positions: the opening may then mean nothing.
  std::optional<Workbench::Standing> opening_if_known() {
    if (!game_.asks_about_opening()) return std::nullopt;
    return bench_.solve_opening();
  }

  template <class Work>
  auto if_affordable(const Work& work) -> decltype(work()) {
    const std::uint64_t steps_before = budget_.steps_spent();
    const auto result = bench_.within(witness_allowance(), work);
    witness_steps_ += budget_.steps_spent() - steps_before;
    return result;
  }

  Workbench bench_;
  const rules::Game& game_;
  search::Engine& engine_;
  rules::Budget& budget_;
  std::uint64_t witness_steps_ = 0;
  std::string lines_;
};

}  // namespace

std::unique_ptr<Solver> game_solver(std::shared_ptr<const rules::Game> game,
                                    const SolverOptions& options) {
  return std::make_unique<GameSolver>(std::move(game), options);
}

}  // namespace referee::problems
