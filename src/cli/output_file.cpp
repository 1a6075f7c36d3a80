#include "cli/output_file.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <utility>

#include "processes/files.hpp"
#include "text/display.hpp"
#include "text/error.hpp"

namespace referee::cli {

OutputFile::OutputFile(std::string path, const problems::Problem& problem, const std::string& input)
    : path_(std::move(path)) {
  if (path_ == "-") throw text::InputError("found '-', expected the name of a file to write");
  const auto refuse = [&](const std::string& source, const char* role) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(path_, ignored) &&
        std::filesystem::equivalent(path_, source, ignored)) {
      throw text::InputError(
          fmt::format("will not overwrite {}, which holds {}", text::printable(path_), role));
    }
  };
  refuse(input == "-" ? "/dev/stdin" : input, "the input");
  if (const auto game = problem.rules()) refuse(game->source.name, "the rules");
}

void OutputFile::write(std::string_view content) const {
  processes::replace_file(path_, content);
}

}  // namespace referee::cli
