#pragma once

#include <span>

#include "patterns/finding.hpp"

// Puts formulas in the place of questions, so that `solve` and `emit` both just run the output.
namespace referee::patterns {

enum class Trust {
  proved,   ///< outside a proof's domain the question stays
  checked,  ///< any formula that was found or has been claimed, anywhere
};

/// Null unless a finding answers the question.
[[nodiscard]] const Finding* finding_for(const Asking& asking, std::span<const Finding> findings,
                                         Trust trust);

/// The expression, which could stand in `output`, with a formula for each question that has one.
/// The game is that of the findings, and gains slots.
[[nodiscard]] rules::Expr with_formulas(const rules::Expr& expression,
                                        std::span<const Finding> findings, Trust trust,
                                        rules::Game& game);

/// The findings' game with the same done to all its output, which then includes the default line.
[[nodiscard]] rules::Game answered_by(std::span<const Finding> findings, Trust trust);

/// The same value in less time: a fold over a slice looks up running totals that are made once for
/// a case, and one over a range of consecutive numbers has a closed form.
[[nodiscard]] rules::Expr with_running_folds(const rules::Expr& expression, rules::Game& game);

}  // namespace referee::patterns
