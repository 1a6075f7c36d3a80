#pragma once

#include <span>
#include <string_view>

#include "problems/problem.hpp"

namespace referee::web {

/// Something that the page asks about a game. page/answers.d.ts gives the shape of each answer.
struct Question {
  std::string_view name;
  double seconds = 0;
  problems::Json (*answer)(const problems::Problem& problem, const problems::Json& asked,
                           const problems::SolverOptions& options) = nullptr;
};

[[nodiscard]] std::span<const Question> questions();

/// The games of the catalogue, with their rules.
[[nodiscard]] problems::Json catalogue_json();

}  // namespace referee::web
