#pragma once

#include <string>

namespace referee::judge::exporting {

struct PackageFile {
  std::string path;  ///< from the package's root, with `/` between its parts
  std::string content;
};

}  // namespace referee::judge::exporting
