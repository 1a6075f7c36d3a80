#pragma once

#include <optional>

#include "patterns/question.hpp"

// Proofs that need no solver. Each may throw OutOfBudget.
namespace referee::patterns {

/// A proof, or the first point within the limits at which the formula is wrong, or neither.
struct Verdict {
  std::optional<Proof> proof;
  std::optional<Sample> counterexample;

  explicit operator bool() const { return proof || counterexample; }
};

/// For a heap game with a certified period and a formula that is itself eventually periodic: two
/// such sequences that agree up to the end of a common period agree for ever.
[[nodiscard]] Verdict prove_by_period(Question& question, const rules::Game& game,
                                      const rules::Expr& formula);

/// How many points the limits hold at most; infinite unless the question is numeric.
[[nodiscard]] double size_of_domain(const Question& question);

[[nodiscard]] Verdict prove_by_searching_domain(Question& question, const rules::Game& game,
                                                const rules::Expr& formula);

/// For a condition of one number: that it is among those at which the game is lost, or not among
/// those at which it is won, if the limits hold few of them. Otherwise null.
[[nodiscard]] rules::Expr listing_of_domain(Question& question);

}  // namespace referee::patterns
