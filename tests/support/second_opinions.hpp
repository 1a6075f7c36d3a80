#pragma once

#include <sstream>
#include <string>

#include "processes/files.hpp"
#include "processes/launcher.hpp"
#include "processes/runner.hpp"

// Other programs' verdicts on proofs.
namespace referee::testing {

inline std::string verdict_of(std::vector<std::string> command, const char* file_name,
                              const std::string& proof) {
  const processes::TemporaryFolder folder;
  processes::save_file(folder.path() / file_name, proof);
  command.insert(command.begin(), "/usr/bin/env");
  command.push_back(folder.path() / file_name);
  return processes::Runner(command)
      .run("", {.seconds = 120, .bytes = std::uint64_t{4} << 30})
      .output;
}

inline bool cvc5_confirms(const std::string& script) {
  std::istringstream answers(verdict_of({"cvc5"}, "proof.smt2", script));
  int count = 0;
  for (std::string line; std::getline(answers, line); ++count) {
    if (line != "unsat") return false;
  }
  return count > 0;
}

inline bool cvc5_refutes(const std::string& script) {
  return ("\n" + verdict_of({"cvc5"}, "proof.smt2", script)).find("\nsat\n") != std::string::npos;
}

/// "Formula is valid", "Formula is unsatisfiable", or else what went wrong.
inline std::string mona_says(const std::string& program) {
  const std::string output = verdict_of({"mona", "-q"}, "proof.mona", program);
  return output.substr(0, output.find('\n'));
}

}  // namespace referee::testing
