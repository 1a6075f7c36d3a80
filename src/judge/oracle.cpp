#include "judge/oracle.hpp"

#include <algorithm>
#include <utility>

#include "format/case_writer.hpp"
#include "format/generating/cases.hpp"

namespace referee::judge {
namespace {

constexpr std::uint64_t kStepsForEasiest = 10'000;
// Even a question that needs no search takes time to put.
constexpr std::uint64_t kStepsToAsk = 150;

bool is_plain_problem(const problems::Problem& problem) {
  const std::shared_ptr<const rules::Game> game = problem.rules();
  const format::InputFormat& format = problem.format();
  return !game ||
         (game->is_plain() && game->outputs.empty() && !format.promises &&
          !format.shares_first_line && std::ranges::none_of(format.fields, format::is_ranked));
}

}  // namespace

Oracle::Oracle(const problems::Problem& problem, const problems::SolverOptions& options,
               Basis basis)
    : problem_(problem),
      basis_(basis),
      stop_(options.limits.stop),
      solver_(basis == Basis::none ? nullptr : problem.make_solver(options)),
      is_plain_(is_plain_problem(problem)) {}

void Oracle::allow(std::uint64_t steps, std::uint64_t steps_for_each) {
  steps_left_ = steps;
  steps_for_each_ = steps_for_each;
}

template <class Question>
auto Oracle::ask(const format::Case& asked, const Question& question) {
  const std::uint64_t allowed = std::min(steps_left_, steps_for_each_) + kStepsForEasiest;
  std::uint64_t steps = allowed;
  decltype(question(asked, steps)) answer;
  try {
    answer = question(asked, steps);
  } catch (const text::InputError& error) {
    if (!fault_) fault_ = error;
  }
  steps_left_ -= std::min(steps_left_, allowed - steps + kStepsToAsk);
  return answer;
}

std::optional<Solved> Oracle::guess(format::Case asked) {
  if (has_no_guess_) return std::nullopt;
  try {
    std::string line(solver_->unnumbered_answer(asked));
    return Solved{std::move(asked), std::move(line)};
  } catch (const text::Error&) {
    // Each further case would wait as long.
    has_no_guess_ = true;
    return std::nullopt;
  }
}

std::optional<Solved> Oracle::solve(std::optional<format::Case> asked) {
  if (stop_.stop_requested()) throw rules::Cancelled();
  if (!asked) return std::nullopt;
  if (basis_ == Basis::none) return Solved{std::move(*asked)};
  if (basis_ == Basis::guess) return guess(std::move(*asked));
  const auto line = ask(*asked, std::bind_front(&problems::Solver::answer_within, solver_.get()));
  if (!line) return std::nullopt;
  return Solved{std::move(*asked), std::string(*line)};
}

std::vector<Solved> Oracle::solve_each(std::vector<format::Case> cases) {
  std::vector<Solved> answered;
  for (format::Case& asked : cases) {
    if (auto solved = solve(std::move(asked))) answered.push_back(std::move(*solved));
  }
  return answered;
}

std::optional<Solved> Oracle::beside(const Solved& moved, const Solved& other) {
  if (can_share_file(format(), moved.asked, other.asked)) return moved;
  return solve(with_shared_values(format(), moved.asked, other.asked));
}

std::optional<Int128> Oracle::grundy_value(const format::Case& asked) {
  return ask(asked, std::bind_front(&problems::Solver::grundy_within, solver_.get()));
}

TestFile Oracle::file_of(std::vector<Solved> cases) const {
  TestFile file{.cases = std::move(cases), .basis = basis_};
  std::vector<format::Case> written;
  written.reserve(file.cases.size());
  for (Solved& solved : file.cases) {
    solved.asked.number = written.size() + 1;
    written.push_back(solved.asked);
    if (basis_ == Basis::none) continue;
    if (written.size() > 1 && problem_.info().empty_line_between_answers) file.expected += '\n';
    file.expected += solver_->numbered_output(solved.asked, solved.line);
    file.answer_ends.push_back(file.expected.size());
  }
  file.input = write_cases(format(), written);
  return file;
}

}  // namespace referee::judge
