#pragma once

#include <memory>
#include <string_view>

#include "problems/problem.hpp"

namespace referee::problems {

/// Every problem that has a name, in the order in which they are listed.
[[nodiscard]] Problems all_problems();

/// The problem with that name or judge's id, such as `uva-847`.
/// Throws InputError, with a suggestion if there is one, for any other name.
[[nodiscard]] std::unique_ptr<Problem> find_problem(std::string_view name);

}  // namespace referee::problems
