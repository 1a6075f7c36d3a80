#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "patterns/proof/theorem.hpp"
#include "rules/evaluation/interval.hpp"

namespace referee::patterns {

/// Values of some variables: an interval for each, and further conditions.
struct Region {
  Slots slots;
  std::vector<rules::Interval> box;  ///< by slot, for all of the game's
  std::vector<rules::Expr> relations;
  bool has_upper_bounds = false;

  /// Tests the intervals first, so the relations are evaluated only within them.
  [[nodiscard]] rules::Expr condition() const;
  [[nodiscard]] bool is_bounded() const;
  /// Whether some variable's upper bound is not a small one.
  [[nodiscard]] bool has_large_bounds() const;
  /// Keeps only what also lies in the other.
  void intersect(const Region& other);
};

/// Which of the judge's limits are kept. `small` has all but the upper bounds that are large
/// numbers.
enum class Limits { lower, small, all };

/// By slot, what an input can be within the `read` limits, and a state variable in an opening.
[[nodiscard]] std::vector<rules::Interval> opening_box(const rules::Game& game);

/// The same, but a state variable has the values that moves set it to as well, if they are few.
[[nodiscard]] std::vector<rules::Interval> box_with_flags(const rules::Game& game);

/// Holds every value that those variables can have at an opening within the limits.
[[nodiscard]] Region region_within(const rules::Game& game, const Slots& slots, Limits limits);

/// Regions over the state and those constants that may be closed under moves, widest first.
[[nodiscard]] std::vector<Region> candidate_domains(const Theorem& theorem, const Slots& constants);

/// Where a formula's variables lie if the game opens in the domain, within those limits if any.
[[nodiscard]] Region region_of_formula(const Theorem& theorem, const Region& domain,
                                       std::optional<Limits> limits);

/// That the formula holds in that region.
[[nodiscard]] Proof proof_over(const Region& region, const rules::Game& game, std::string method);

/// A width for bit vectors with some room to spare, if the region is bounded and not too large.
[[nodiscard]] std::optional<unsigned> width_for(const Region& region,
                                                const std::vector<rules::Expr>& expressions);

}  // namespace referee::patterns
