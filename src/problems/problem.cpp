#include "problems/problem.hpp"

#include <nlohmann/json.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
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

std::shared_ptr<const rules::Game> Problem::game() const {
  if (auto found = rules()) return found;
  throw text::InputError(info().name +
                         " is not a game with rules of play; 'referee solve' answers it");
}

codegen::Solution Problem::solution(const SolverOptions& /*options*/) const {
  for (const auto& [name, source] : solution_files()) {
    if (name == info_.name) return {.source = std::string(source)};
  }
  throw text::LimitError("there is no solution to emit for " + info_.name);
}

std::vector<std::string> remarks_on(const Problem& problem) {
  std::vector<std::string> remarks;
  if (const auto game = problem.rules()) remarks = game->warnings;
  const ProblemInfo& info = problem.info();
  if (!info.twins.empty()) {
    remarks.push_back(
        fmt::format("note: {} has referee's own input and output; for the judge's, use {}",
                    info.name, fmt::join(info.twins, " or ")));
  }
  return remarks;
}

}  // namespace referee::problems
