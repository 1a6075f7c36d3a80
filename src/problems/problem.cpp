#include "problems/problem.hpp"

#include <nlohmann/json.hpp>

#include "problems/explanation.hpp"
#include "problems/solve_run.hpp"
#include "text/embedded_file.hpp"
#include "text/error.hpp"

namespace referee::problems {

/// The files of src/problems/solutions, which the build embeds.
std::span<const text::EmbeddedFile> solution_files();

Explanation Solver::explain(const format::Case& asked) {
  return {std::string(answer(asked)),
          {.words = {"This problem gives no reasons in words. Its witness is " +
                     json_line(witness(asked))}}};
}

codegen::Solution Problem::solution(const SolverOptions& /*options*/) const {
  for (const auto& [name, source] : solution_files()) {
    if (name == info_.name) return {.source = std::string(source)};
  }
  throw text::LimitError("there is no solution to emit for " + info_.name);
}

}  // namespace referee::problems
