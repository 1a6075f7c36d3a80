#pragma once

#include "rules/game.hpp"

namespace referee::patterns {

/// The node without a list that it need not make or sort, or else the node. Its children are tidy.
[[nodiscard]] rules::Expr without_needless_lists(const rules::Expr& node, rules::Game& game);

/// The plainest list that is known to be as long.
[[nodiscard]] rules::Expr with_same_length(const rules::Expr& list);

[[nodiscard]] rules::Expr fold_named(std::string_view name, const rules::Expr& item,
                                     std::vector<rules::Clause> clauses);

[[nodiscard]] bool is_named(const rules::Expr& node, std::string_view name);

}  // namespace referee::patterns
