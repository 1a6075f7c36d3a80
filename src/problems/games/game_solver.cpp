#include "problems/games/game_solver.hpp"

#include <nlohmann/json.hpp>

#include "search/engine.hpp"

namespace referee::problems {
namespace {

using format::Case;
using rules::Outcome;

// The outcome can be known long before a Grundy value or a move is, so the witness gives them up
// rather than the answer. The allowance grows with the work that the answers took.
constexpr std::uint64_t kStepsForWitness = 20'000'000;

class GameSolver : public Solver {
 public:
  GameSolver(const rules::Game& game, const SolverOptions& options)
      : budget_(options.limits, options.progress),
        engine_(game, budget_, {.warn = options.warn}),
        with_length_(options.with_length) {}

  std::string_view answer(const Case& asked) override {
    budget_.restart_clock();
    return line_ = engine_.game().answer_for(engine_.outcome(opening_of(asked)), asked.number);
  }

  Json witness(const Case& asked) override {
    const search::Position opening = opening_of(asked);
    const Outcome outcome = engine_.outcome(opening);
    Json witness{
        {"winner",
         outcome == Outcome::draw ? Json() : Json(outcome == Outcome::win ? "first" : "second")},
        {"outcome", name_of(outcome)},
        {"grundy", nullptr},
        {"move", nullptr}};
    if (const auto value = if_affordable([&] { return engine_.grundy_value(opening.parts); }))
      witness["grundy"] = *value;

    std::optional<search::Move> move;
    if (with_length_) {
      const search::PerfectPlay play = engine_.perfect_play(opening);
      witness["length"] = play.length ? Json(*play.length) : Json();
      move = play.move;
    } else if (outcome != Outcome::loss) {
      move = if_affordable([&] { return engine_.best_move(opening); });
    }
    if (move) {
      witness["move"] = {
          {"from", search::to_text(search::position_of(opening.parts.part(move->part)).parts)},
          {"to", search::to_text(move->result)}};
    }
    return witness;
  }

 private:
  search::Position opening_of(const Case& asked) {
    engine_.bind(asked);
    return engine_.opening();
  }

  template <class Work>
  auto if_affordable(const Work& work) -> decltype(work()) {
    const std::uint64_t steps_before = budget_.steps_spent();
    decltype(work()) result;
    try {
      result = budget_.attempt(kStepsForWitness + 2 * (steps_before - witness_steps_), work);
    } catch (const text::LimitError&) {
      result.reset();
    }
    witness_steps_ += budget_.steps_spent() - steps_before;
    return result;
  }

  rules::Budget budget_;
  search::Engine engine_;
  bool with_length_;
  std::uint64_t witness_steps_ = 0;
  std::string line_;
};

}  // namespace

std::unique_ptr<Solver> game_solver(const rules::Game& game, const SolverOptions& options) {
  return std::make_unique<GameSolver>(game, options);
}

}  // namespace referee::problems
