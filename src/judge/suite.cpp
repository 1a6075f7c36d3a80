#include "judge/suite.hpp"

#include <array>

namespace referee::judge {

const char* name_of(Group group) {
  constexpr std::array kNames{"example", "smallest", "edge", "random", "heaviest", "many"};
  return kNames[static_cast<std::size_t>(group)];
}

}  // namespace referee::judge
