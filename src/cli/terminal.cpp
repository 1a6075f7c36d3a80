#include "cli/terminal.hpp"

#include <cstdio>
#include <string>

namespace referee::cli {

void tell_user(std::string_view message) {
  const std::string line = std::string(message) + '\n';
  // If this fails too, there is nowhere left to say so.
  static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

}  // namespace referee::cli
