#pragma once

#include "patterns/walker.hpp"

namespace referee::patterns {

/// Finds the case whose opening is a given position, so that a formula for openings can speak of
/// what follows a move.
class Openings {
 public:
  /// Both must outlive it.
  Openings(const rules::Game& game, rules::Budget& budget);

  /// The case that is like `model`, has its constants, and opens with those parts; or with them
  /// less some that have no move. It need not be valid.
  [[nodiscard]] std::optional<rules::Case> case_for(const rules::Case& model, const Parts& parts);
  /// Whether it keeps the limits and the promises.
  [[nodiscard]] bool is_valid(const rules::Case& tested);

 private:
  [[nodiscard]] bool put(const rules::Expr& target, rules::Value value, rules::Case& into) const;
  [[nodiscard]] std::optional<rules::Case> with_heaps(rules::Case made, const Parts& parts);
  [[nodiscard]] bool keeps_limits(const rules::Input& input, const rules::Value& value, int level);

  const rules::Game& game_;
  Walker walker_;
  std::vector<std::size_t> constants_;
};

}  // namespace referee::patterns
