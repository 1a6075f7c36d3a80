#pragma once

#include <span>
#include <string_view>

namespace referee::text {

/// A file that cmake/Embed.cmake built into the program.
struct EmbeddedFile {
  std::string_view name;
  std::string_view content;
};

}  // namespace referee::text
