#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "problems/problem.hpp"

namespace referee::judge {

/// A case and its answer, as Solver::answer_within() gives it.
struct Solved {
  format::Case asked;
  std::string line;
};

/// Where an expected output comes from.
enum class Basis {
  exact,
  trusted,  ///< the user's own program
  guess,    ///< a formula that is only checked
  none,     ///< nothing is expected
};

/// One input file, valid under --strict, and its output.
struct TestFile {
  std::vector<Solved> cases;
  std::string input;
  std::string expected;
  /// Where each case's part of `expected` ends.
  std::vector<std::size_t> answer_ends;
  /// Of an example that is out of reach. It has no `cases`, and `expected` is the statement's.
  std::size_t unsolved_cases = 0;
  Basis basis = Basis::exact;

  /// A guess is none.
  [[nodiscard]] bool has_answers() const {
    return basis == Basis::exact || basis == Basis::trusted;
  }
  [[nodiscard]] std::size_t case_count() const { return cases.size() + unsolved_cases; }
};

/// Gives the exact answers that come cheaply. Its allowance is counted in steps, so it answers the
/// same cases on a slow machine as on a fast one.
class Oracle {
 public:
  /// The problem must outlive it. On another basis it has no allowance, and with none no solver.
  Oracle(const problems::Problem& problem, const problems::SolverOptions& options,
         Basis basis = Basis::exact);

  [[nodiscard]] Basis basis() const { return basis_; }

  [[nodiscard]] const problems::Problem& problem() const { return problem_; }
  [[nodiscard]] const format::InputFormat& format() const { return problem_.format(); }
  [[nodiscard]] problems::Solver& solver() { return *solver_; }

  /// Whether the problem is built in, or a game of numbers alone that prints who wins. The others
  /// are explored in more ways.
  [[nodiscard]] bool is_plain() const { return is_plain_; }

  /// Sets the steps for the questions that follow, in all and for each. Once they are spent, only
  /// the easiest are answered.
  void allow(std::uint64_t steps, std::uint64_t steps_for_each);
  [[nodiscard]] bool is_spent() const { return steps_left_ == 0; }

  [[nodiscard]] std::optional<Solved> solve(std::optional<format::Case> asked);
  /// Those of the cases that get an answer.
  [[nodiscard]] std::vector<Solved> solve_each(std::vector<format::Case> cases);
  /// The case, changed if need be to have the values that it must share with the other in a file.
  [[nodiscard]] std::optional<Solved> beside(const Solved& moved, const Solved& other);
  [[nodiscard]] std::optional<Int128> grundy_value(const format::Case& asked);

  /// The first fault of the rules, such as a division by zero, that left a case with no answer.
  [[nodiscard]] const std::optional<text::InputError>& fault() const { return fault_; }

  [[nodiscard]] TestFile file_of(std::vector<Solved> cases) const;

 private:
  [[nodiscard]] std::optional<Solved> guess(format::Case asked);
  template <class Question>
  [[nodiscard]] auto ask(const format::Case& asked, const Question& question);

  const problems::Problem& problem_;
  Basis basis_;
  std::stop_token stop_;
  std::unique_ptr<problems::Solver> solver_;
  bool is_plain_;
  std::uint64_t steps_left_ = 0;
  std::uint64_t steps_for_each_ = 0;
  std::optional<text::InputError> fault_;
  bool has_no_guess_ = false;
};

}  // namespace referee::judge
