#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "cli/program.hpp"

namespace referee::testing {

/// C++17 source, built so that a warning fails the test and undefined behaviour stops the run.
class CompiledProgram {
 public:
  explicit CompiledProgram(const std::string& source, const std::vector<std::string>& flags = {}) {
    std::vector<std::string> command{REFEREE_COMPILER,
                                     "-std=c++17",
                                     "-Wall",
                                     "-Wextra",
                                     "-Wshadow",
                                     "-pedantic",
                                     "-Werror",
                                     "-fsanitize=signed-integer-overflow,shift,bounds",
                                     "-fsanitize-undefined-trap-on-error",
                                     "-D_GLIBCXX_ASSERTIONS",
                                     folder_.write("program.cpp", source),
                                     "-o",
                                     folder_.path("program")};
    command.insert(command.end(), flags.begin(), flags.end());
    const Result built = run_command(command);
    EXPECT_EQ(built.exit_code, 0) << built.errors;
  }

  [[nodiscard]] std::string output_for(const std::string& input) const {
    const Result result = run_command({folder_.path("program")}, input);
    EXPECT_EQ(result.exit_code, 0);
    return result.output;
  }

 private:
  Scratch folder_;
};

}  // namespace referee::testing
