#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "judge/export/package_file.hpp"
#include "problems/problem.hpp"

namespace referee::judge::exporting {

/// A script that prints further valid inputs, with the rules that it needs and a note on its use.
[[nodiscard]] std::vector<PackageFile> generator_files(const problems::Problem& problem,
                                                       PackageFormat format, std::uint64_t seed);

}  // namespace referee::judge::exporting
