#include "problems/games/claims.hpp"

#include <algorithm>

#include "problems/games/finding_cache.hpp"

namespace referee::problems {

SolverOptions with_claim(SolverOptions options, const Problem& problem,
                         const std::optional<patterns::Claim>& claim) {
  constexpr double kSecondsForClaim = 19;
  if (!claim) return options;
  const std::shared_ptr<const rules::Game> game = problem.rules();
  if (!game)
    throw text::InputError(problem.info().name +
                           " is not a game with rules of play, so nothing can be claimed of it");
  rules::Budget budget(options.limits, options.progress);
  patterns::Finding finding = remembered_claim(
      *game, *claim, budget, {.seconds = std::min(kSecondsForClaim, options.limits.seconds)});
  if (finding.status == patterns::Status::refuted)
    throw text::MismatchError("the claim is refuted: " + finding.evidence);
  if (finding.hides_draws && options.warn)
    options.warn(
        "note: the claim is not used, since some games are drawn and it cannot tell those from "
        "wins");
  options.claim = std::make_shared<const patterns::Finding>(std::move(finding));
  return options;
}

}  // namespace referee::problems
