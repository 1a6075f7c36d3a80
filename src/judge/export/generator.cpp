#include "judge/export/generator.hpp"

#include <fmt/format.h>

namespace referee::judge::exporting {

std::vector<PackageFile> generator_files(const problems::Problem& problem, PackageFormat format,
                                         std::uint64_t seed) {
  // In a legacy package, problemtools warns of the later format's folder.
  const std::string folder = format == PackageFormat::legacy ? "generator/" : "generators/";
  const bool is_built_in = !problem.info().statement.output.empty();
  const std::string& name = problem.info().name;
  std::vector<PackageFile> files{
      {folder + "generate.sh",
       fmt::format(
           "#!/bin/sh\n"
           "# sh generate.sh SEED [K]: prints a valid input. README.txt says more.\n"
           "exec referee generate {} --seed \"${{1:?give a seed}}\" ${{2:+--test \"$2\"}}\n",
           is_built_in ? name : R"("$(dirname "$0")/problem.game")")},
      {folder + "README.txt",
       fmt::format(
           "The tests were made by referee, which must be on the PATH for these commands.\n\n"
           "sh generate.sh SEED\n    prints a random input with mixed answers.\n\n"
           "sh generate.sh SEED K\n    prints test K of that seed. Later tests are larger.\n\n"
           "referee solve {0} FILE\n    prints the exact answers for an input.\n\n"
           "referee export {0} FOLDER --format {1} --seed {2}\n"
           "    makes all the tests of this package again.\n",
           is_built_in ? name : "problem.game", name_of(format), seed)}};
  if (is_built_in) return files;
  const std::string& rules = problem.rules()->source.text;
  files.push_back({folder + "problem.game", rules.ends_with('\n') ? rules : rules + '\n'});
  return files;
}

}  // namespace referee::judge::exporting
