#pragma once

#include <span>
#include <string>

#include "judge/export/package_file.hpp"
#include "problems/problem.hpp"

namespace referee::judge::exporting {

/// Left alone, a contest system compares words and takes capitals for small letters.
struct Comparison {
  bool minds_case = false;
  bool minds_spaces = false;
};

/// Capitals matter, as they do to `check`, unless the problem ignores them or has no letters to
/// print. Spaces do where the problem fixes its layout, or where its words differ in nothing else.
[[nodiscard]] Comparison comparison_for(const problems::Problem& problem, bool prints_letters);

/// Whether `ignore case` makes two of the game's words the same.
[[nodiscard]] bool confuses_words(const rules::Game& game);

/// Never blank, even for rules with no name.
[[nodiscard]] std::string title_of(const problems::ProblemInfo& info);

/// "2" or "0.5", never with an exponent.
[[nodiscard]] std::string seconds_text(const problems::JudgeLimits& limits);

/// An accepted solution should be this many times faster than the time limit.
inline constexpr int kTimeMargin = 2;

struct PackageFacts {
  PackageFormat format = PackageFormat::legacy;
  Comparison comparison;
  std::uint64_t output_megabytes = 0;
  /// They become comments, so that they stay with the package.
  std::span<const std::string> warnings;
};

/// problem.yaml, and the other files that hold settings. The UUID is a hash of the other files.
[[nodiscard]] std::vector<PackageFile> metadata_files(const problems::ProblemInfo& info,
                                                      const PackageFacts& facts,
                                                      std::span<const PackageFile> other_files);

}  // namespace referee::judge::exporting
