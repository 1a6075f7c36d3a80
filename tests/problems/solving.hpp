#pragma once

#include <string>

#include "problems/registry.hpp"
#include "problems/solve_run.hpp"
#include "text/error.hpp"

namespace referee::testing {

/// What `solve` prints for an input, followed by "bad: MESSAGE" or "limit: MESSAGE" if it fails.
inline std::string solved(const problems::Problem& problem, text::Source source,
                          const problems::SolveOptions& options = {},
                          const problems::SolverOptions& solver_options = {}) {
  std::string printed;
  text::Output output([&](std::string_view piece) { printed += piece; });
  try {
    const auto solver = problem.make_solver(solver_options);
    problems::SolveRun(problem, *solver, output, options).solve(std::move(source));
  } catch (const text::InputError& error) {
    output.write(std::string("bad: ") + error.what());
  } catch (const text::LimitError& error) {
    output.write(std::string("limit: ") + error.what());
  }
  output.flush();
  return printed;
}

inline std::string solved(const std::string& problem, const std::string& input,
                          const problems::SolveOptions& options = {}) {
  return solved(*problems::find_problem(problem), text::string_source("in", input), options);
}

inline const problems::SolveOptions kStrict{.strictness = format::Strictness::judge};

}  // namespace referee::testing
