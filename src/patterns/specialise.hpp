#pragma once

#include "rules/game.hpp"
#include "search/sample_case.hpp"

namespace referee::patterns {

/// The expression with the values of the inputs that are set written in.
[[nodiscard]] rules::Expr specialised(const rules::Expr& expression, const rules::Game& game,
                                      const search::Settings& settings);

/// The expression with a choice in place of each item of a list of literals, which a solver takes.
[[nodiscard]] rules::Expr without_tables(const rules::Expr& expression);

/// The game with those values written into all its rules.
[[nodiscard]] rules::Game specialised(rules::Game game, const search::Settings& settings);

}  // namespace referee::patterns
