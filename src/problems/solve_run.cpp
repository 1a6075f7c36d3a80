#include "problems/solve_run.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "problems/each_case.hpp"

namespace referee::problems {

SolveRun::SolveRun(const Problem& problem, Solver& solver, text::Output& output,
                   SolveOptions options)
    : problem_(problem), solver_(solver), output_(output), options_(std::move(options)) {}

void SolveRun::solve(text::Source source) {
  const std::string name = source.name;
  const bool spaced = !options_.json && problem_.info().empty_line_between_answers;
  for_each_case(
      problem_.format(), std::move(source), options_.strictness, output_, options_.warn,
      [&](const format::Case& asked) { return line_for(asked, name); },
      [&](std::string_view line) {
        if (std::exchange(answered_any_, true) && spaced) output_.write("\n");
        output_.write_line(line);
        return true;
      });
}

std::string_view SolveRun::line_for(const format::Case& asked, const std::string& source_name) {
  const std::string_view answer = solver_.answer(asked);
  if (!options_.json) return answer;
  Json line{{"file", source_name}, {"case", asked.number}, {"answer", answer}};
  line["witness"] = solver_.witness(asked);
  return json_line_ = json_line(line);
}

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace referee::problems
