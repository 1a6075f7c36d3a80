#include "analysis/representation.hpp"

#include <algorithm>

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/simplify.hpp"

namespace referee::analysis {

Bounds Representation::bounds(rules::Budget& budget) const {
  Bounds known(game, budget);
  for (const Expr& invariant : invariants) known.assume(invariant);
  return known;
}

std::optional<std::vector<Encoding>> Representation::encode(Encoding part,
                                                            rules::Evaluator& evaluator) const {
  std::vector<Encoding> parts{std::move(part)};
  for (const Splitter& splitter : splitters) {
    for (const Encoding& whole : std::exchange(parts, {})) {
      if (!splitter(whole, evaluator, parts)) return std::nullopt;
    }
  }
  for (Encoding& each : parts) {
    for (const Encoder& encoder : encoders) {
      if (!encoder(each, evaluator)) return std::nullopt;
    }
  }
  return parts;
}

Representation representation_of(const Game& game, rules::Budget& budget) {
  Representation current{.game = game};
  if (!game.asks_about_opening()) current.game.start = nullptr;
  simplify_play(current.game, current.bounds(budget));
  const auto adopt = [&](std::optional<Representation> rewritten) {
    if (rewritten) current = std::move(*rewritten);
    return rewritten.has_value();
  };
  while (adopt(with_independent_items(current, budget))) continue;
  adopt(with_stretches_apart(current, budget));
  adopt(with_groups_apart(current, budget));
  adopt(with_scores_outside(current, budget));
  while (adopt(without_determined_variable(current, budget))) continue;
  for (std::size_t index = current.game.state.size(); index-- > 0;) {
    if (!current.game.variables[current.game.state[index]].type.is_list()) continue;
    for (const auto rewrite :
         {with_slice_as_indices, with_list_as_counts, with_list_as_mask, with_marks_as_masks}) {
      if (adopt(rewrite(current, index, budget))) break;
    }
  }
  while (adopt(without_determined_variable(current, budget))) continue;
  gather_state(current);
  return current;
}

}  // namespace referee::analysis
