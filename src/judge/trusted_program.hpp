#pragma once

#include "judge/oracle.hpp"
#include "judge/programs/program.hpp"

namespace referee::judge {

/// The user's own program, whose output is taken to be right.
class TrustedProgram {
 public:
  explicit TrustedProgram(Program program);

  /// Fills in what is expected. False if the program fails on that input, or is too slow.
  [[nodiscard]] bool answer(TestFile& file);
  /// Why it last did not answer, such as "RE, exit code 1".
  [[nodiscard]] const std::string& last_failure() const { return last_failure_; }

 private:
  Program program_;
  processes::Runner runner_;
  std::string last_failure_;
};

}  // namespace referee::judge
