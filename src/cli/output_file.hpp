#pragma once

#include <string>
#include <string_view>

#include "problems/problem.hpp"

namespace referee::cli {

/// A file that an option names, to be written once its whole content is known.
class OutputFile {
 public:
  /// Throws InputError if it is the problem's rules file or `input`, where "-" is standard input.
  OutputFile(std::string path, const problems::Problem& problem, const std::string& input = "");

  [[nodiscard]] const std::string& path() const { return path_; }

  /// Whole or not at all. Throws InputError if that fails.
  void write(std::string_view content) const;

 private:
  std::string path_;
};

}  // namespace referee::cli
