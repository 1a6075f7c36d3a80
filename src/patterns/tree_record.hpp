#pragma once

#include <nlohmann/json_fwd.hpp>

#include "rules/expression.hpp"

// Expressions as plain data. Only the build that wrote a record can read it.
namespace referee::patterns {

/// It may be null.
[[nodiscard]] nlohmann::json tree_record(const rules::Expr& node);
[[nodiscard]] rules::Expr tree_from(const nlohmann::json& record);

}  // namespace referee::patterns
