#include "problems/games/turn.hpp"

#include <utility>

#include "problems/games/options.hpp"
#include "search/score_values.hpp"

namespace referee::problems {

Turn::Turn(Workbench& bench, search::Position position)
    : bench_(&bench), position_(without_empty_parts(bench.engine(), std::move(position))) {}

Turn Turn::after(const search::Move& move) const {
  Turn next(*bench_, search::after(position_, move));
  if (!bench_->game().objective) return next;
  next.scores_ = scores_;
  Int128& score = next.scores_[static_cast<std::size_t>(position_.mover)];
  score = search::sum_of_values(score, move.score);
  next.scored_value_ =
      search::sum_of_values(scored_value_, bench_->engine().worth_of(move.score, position_));
  return next;
}

Int128 Turn::final_value() const {
  return search::sum_of_values(scored_value_, bench_->value(position_));
}

rules::Outcome Turn::outcome_for(rules::Player player) const {
  if (const auto& objective = bench_->game().objective)
    return objective->outcome_of(final_value(), player);
  const rules::Outcome outcome = bench_->solve(position_).outcome;
  return position_.mover == player ? outcome : reversed(outcome);
}

std::optional<search::Move> Turn::perfect_move() const {
  constexpr std::uint64_t kStepsForBestDefence = 20'000'000;
  auto move = bench_->within(kStepsForBestDefence,
                             [&] { return bench_->engine().perfect_play(position_).move; });
  return move ? move : bench_->best_move(position_);
}

}  // namespace referee::problems
