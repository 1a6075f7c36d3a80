#pragma once

#include <string>

namespace referee::judge::exporting {

/// The versions of the ICPC problem package format.
enum class PackageFormat { legacy, of_2025_09 };

[[nodiscard]] constexpr const char* name_of(PackageFormat format) {
  return format == PackageFormat::legacy ? "legacy" : "2025-09";
}

struct PackageFile {
  std::string path;  ///< from the package's root, with `/` between its parts
  std::string content;
};

}  // namespace referee::judge::exporting
