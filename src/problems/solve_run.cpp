#include "problems/solve_run.hpp"

#include <nlohmann/json.hpp>
#include <utility>

#include "text/error.hpp"

namespace referee::problems {

SolveRun::SolveRun(const Problem& problem, Solver& solver, text::Output& output,
                   SolveOptions options)
    : problem_(problem), solver_(solver), output_(output), options_(std::move(options)) {}

void SolveRun::solve(text::Source source) {
  const std::string name = source.name;
  source.read = [this, read = std::move(source.read)](std::span<char> buffer) {
    output_.flush();
    return read(buffer);
  };
  format::CaseReader reader(problem_.format(), std::move(source), options_.strictness);
  format::Case asked{.number = 0};
  const bool spaced = !options_.json && problem_.info().empty_line_between_answers;
  while (reader.read(asked)) {
    std::string_view line;
    try {
      line = line_for(asked, name);
    } catch (const text::LimitError& error) {
      throw text::LimitError(name, asked.start, error.what());
    } catch (const text::InputError& error) {
      if (!error.names_a_place()) throw text::InputError(name, asked.start, error.what());
      throw;
    }
    if (std::exchange(answered_any_, true) && spaced) output_.write("\n");
    output_.write_line(line);
  }
  if (!options_.warn) return;
  if (asked.number == 0) options_.warn(text::Error(name, {}, "warning: found no case").what());
  if (reader.ignored_text()) {
    options_.warn(text::Error(name, *reader.ignored_text(),
                              "warning: what follows the 0 that ends the input was not read")
                      .what());
  }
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
