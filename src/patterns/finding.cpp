#include "patterns/finding.hpp"

#include <array>

namespace referee::patterns {

const char* name_of(Status status) {
  constexpr std::array kNames{"proved", "checked", "table", "refuted"};
  return kNames[static_cast<std::size_t>(status)];
}

}  // namespace referee::patterns
