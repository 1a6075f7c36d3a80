#pragma once

#include "patterns/synthesis/conditions.hpp"

// Each solver gives a term with no case split that is right on one branch, or null.
namespace referee::patterns::synthesis {

/// The examples on one side of some case splits.
struct Branch {
  const Bank& bank;
  const Conditions& conditions;
  rules::Budget& budget;
  RowSet rows;
  /// Of the rows, in an order whose start shows all kinds of answer.
  std::vector<std::size_t> places;
  /// By place. A condition's are 0 and 1.
  Items answers;
  /// A term must cost less.
  int bound = 0;
  /// How many terms, and pairs of terms, are worth looking at this deep in the search.
  std::size_t most_terms = 0;
  std::size_t most_pairs = 0;
};

using Solver = Term (*)(const Branch&);

[[nodiscard]] Term solve_by_xor(const Branch& branch);
[[nodiscard]] Term solve_by_comparison(const Branch& branch);
inline constexpr std::array kSolversOfConditions{solve_by_xor, solve_by_comparison};

[[nodiscard]] Term solve_by_constants(const Branch& branch);
[[nodiscard]] Term solve_by_extreme(const Branch& branch);
[[nodiscard]] Term solve_by_last_step(const Branch& branch);
inline constexpr std::array kSolversOfNumbers{solve_by_constants, solve_by_extreme,
                                              solve_by_last_step};

/// For the cheapest `most` pairs of the bank's numbers, of those that cost less than `bound`
/// together: calls `visit` with each cheaper one's place, and the end of its dearer partners.
void for_each_pairing(const Branch& branch, int bound, std::size_t most,
                      const std::function<void(std::size_t, std::size_t)>& visit);

[[nodiscard]] inline bool has_value_on(const Bank::Entry& entry, const Branch& branch) {
  return !entry.column.has_gaps || std::ranges::none_of(branch.places, [&](std::size_t place) {
    return entry[place] == kNone;
  });
}

}  // namespace referee::patterns::synthesis
