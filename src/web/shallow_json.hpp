#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "problems/problem.hpp"

namespace referee::web {

/// A request's body, which is `discarded` unless it is JSON. What lies deep within it is left out,
/// since copying that could overflow the stack.
[[nodiscard]] inline problems::Json shallow_json(const std::string& body) {
  constexpr int kDeepest = 8;
  return problems::Json::parse(
      body,
      [](int depth, problems::Json::parse_event_t, problems::Json&) { return depth <= kDeepest; },
      /*allow_exceptions=*/false);
}

}  // namespace referee::web
