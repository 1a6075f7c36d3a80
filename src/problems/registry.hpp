#pragma once

#include <memory>
#include <string_view>

#include "problems/problem.hpp"
#include "rules/parser.hpp"

namespace referee::problems {

[[nodiscard]] Problems built_in_problems();

/// The built-in problems, and then the games of the catalogue.
[[nodiscard]] Problems all_problems();

/// The problem with that name or judge's id, such as `uva-847` or `cf/1373B`; an octal game, such
/// as `octal:0.77`; or the game in the rules file at that path. Throws InputError, with a
/// suggestion if there is one, for any other name.
[[nodiscard]] std::unique_ptr<Problem> find_problem(std::string_view name,
                                                    rules::Play play = rules::Play::required);

}  // namespace referee::problems
