#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "rules/evaluation/interval.hpp"
#include "rules/game.hpp"

namespace referee::patterns::smt {

using Slots = std::vector<std::size_t>;

/// Values of some variables: an interval for each, and further conditions.
struct Region {
  Slots slots;
  std::vector<rules::Interval> box;  ///< by slot, for all of the game's
  std::vector<rules::Expr> relations;
  bool has_upper_bounds = false;

  /// Tests the intervals first, so the relations are evaluated only within them.
  [[nodiscard]] rules::Expr condition() const;
  [[nodiscard]] bool is_bounded() const;
  /// Keeps only what also lies in the other.
  void intersect(const Region& other);
};

enum class Limits { lower, all };

/// The inputs that any of the expressions use, in the order read.
[[nodiscard]] Slots inputs_used(const rules::Game& game, const std::vector<rules::Expr>& users);

[[nodiscard]] bool has_lists(const rules::Game& game, const Slots& slots);

/// By slot, what an input can be within the `read` limits, and a state variable in an opening.
[[nodiscard]] std::vector<rules::Interval> opening_box(const rules::Game& game);

/// Holds every value that those variables can have at an opening within the limits.
[[nodiscard]] Region region_within(const rules::Game& game, const Slots& slots, Limits limits);

/// Regions over the state and those constants that may be closed under moves, widest first.
[[nodiscard]] std::vector<Region> candidate_domains(const rules::Game& game,
                                                    const Slots& constants);

/// The inputs with which a game of one part opens in the domain.
[[nodiscard]] Region openings_in(const rules::Game& game, const Region& domain);

/// A width for bit vectors with some room to spare, if the region is bounded and not too large.
[[nodiscard]] std::optional<unsigned> width_for(const Region& region,
                                                const std::vector<rules::Expr>& expressions);

}  // namespace referee::patterns::smt
