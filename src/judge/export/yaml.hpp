#pragma once

#include <string>

#include "problems/problem.hpp"

namespace referee::judge::exporting {

/// The value as a YAML document. Strings, which must be UTF-8, are always quoted.
[[nodiscard]] std::string to_yaml(const problems::Json& value);

}  // namespace referee::judge::exporting
