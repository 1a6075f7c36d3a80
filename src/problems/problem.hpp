#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "codegen/solution.hpp"
#include "format/case.hpp"
#include "format/generating/draft.hpp"
#include "format/generating/random.hpp"
#include "format/input_format.hpp"
#include "problems/solver_options.hpp"
#include "rules/budget.hpp"
#include "rules/game.hpp"
#include "text/output.hpp"

namespace referee::problems {

using Json = nlohmann::ordered_json;

struct Explanation;

/// What a judge allows a solution for one input file.
struct JudgeLimits {
  double seconds = 2;
  std::uint64_t megabytes = 256;
  /// Or else the limit is a default, because the judge's is not known.
  bool states_seconds = false;
  bool states_megabytes = false;
};

[[nodiscard]] constexpr JudgeLimits judges_limits(double seconds, std::uint64_t megabytes) {
  return {seconds, megabytes, true, true};
}

/// A whole input file and the judge's output for it.
struct Example {
  std::string input;
  std::string output;
};

/// In plain words; what stands between double quotes is to be printed exactly. A rules file has at
/// most a story, its opening comment, and its rules tell the rest.
struct Statement {
  std::string story;
  std::string input;
  std::string output;
};

inline constexpr const char* kUntitled = "A Game for Two";

struct ProblemInfo {
  std::string name;
  std::string title;
  /// Where it was set, such as "UVa 847".
  std::vector<std::string> judges;
  JudgeLimits limits;
  Statement statement;
  std::vector<Example> examples;
  /// The judge wants an empty line between answers, and holds a solution to that layout.
  bool empty_line_between_answers = false;
  /// The game is the judges', but its input and output are not.
  bool has_own_format = false;
  /// The problems that have the same game in a judge's own format.
  std::vector<std::string> twins;
  /// The judge takes `yes` for `YES`.
  bool ignores_case = false;
};

/// Answers the cases of one problem, keeping whatever helps from one case to the next.
class Solver {
 public:
  virtual ~Solver() = default;

  /// The judge's lines for the case, without the last line end. Valid until the next call.
  /// Throws LimitError, with no place in its message, where there is no exact answer.
  [[nodiscard]] virtual std::string_view answer(const format::Case& asked) = 0;

  /// Writes the same with its line end, or nothing if the case has no line at all.
  virtual void print(const format::Case& asked, text::Output& output) {
    output.write_line(answer(asked));
  }

  /// Why the answer is what it is, as an object that docs/problems.md describes.
  [[nodiscard]] virtual Json witness(const format::Case& asked) = 0;

  /// The answer with its reasons, in words and shapes; by default, just the witness. Throws as
  /// answer() does.
  [[nodiscard]] virtual Explanation explain(const format::Case& asked);

  /// For making tests: the line, with any rules::kCaseMark left in it, unless that takes more than
  /// `steps` of search. What was used is taken from `steps`.
  [[nodiscard]] virtual std::optional<std::string_view> answer_within(const format::Case& asked,
                                                                      std::uint64_t& /*steps*/) {
    return answer(asked);
  }

  /// The same with no limit on the steps, and from any formula that the options allow. Throws as
  /// answer() does.
  [[nodiscard]] virtual std::string_view unnumbered_answer(const format::Case& asked) {
    return answer(asked);
  }

  /// What the judge expects for a case that answer_within() gave that answer for, now that it has
  /// its number in a file. Each line has its end.
  [[nodiscard]] virtual std::string numbered_output(const format::Case& asked,
                                                    const std::string& answer) {
    return rules::with_case_number(answer, asked.number) + '\n';
  }

  /// The Grundy value of the opening, if it has one, in the same manner.
  [[nodiscard]] virtual std::optional<Int128> grundy_within(const format::Case& /*asked*/,
                                                            std::uint64_t& /*steps*/) {
    return std::nullopt;
  }

  /// The case that opens where a best move from this one leads, if a proved formula gives that at
  /// once. It need not keep the limits.
  [[nodiscard]] virtual std::optional<format::Case> after_best_move(const format::Case& /*asked*/) {
    return std::nullopt;
  }

  /// For aiming tests: the numbers that stand in the rules, and in any formula found so far.
  [[nodiscard]] virtual std::vector<Int128> landmarks() { return {}; }
  /// The difference across each comparison in such a formula, where it has one.
  [[nodiscard]] virtual std::vector<std::optional<Int128>> gaps(const format::Case& /*asked*/) {
    return {};
  }
};

/// Anything that a user can ask about. Each command is written once, against this.
class Problem {
 public:
  Problem(ProblemInfo info, format::InputFormat format)
      : info_(std::move(info)), format_(std::move(format)) {}
  Problem(const Problem&) = delete;
  Problem& operator=(const Problem&) = delete;
  virtual ~Problem() = default;

  [[nodiscard]] const ProblemInfo& info() const { return info_; }
  [[nodiscard]] const format::InputFormat& format() const { return format_; }

  /// The solver must not outlive the problem.
  [[nodiscard]] virtual std::unique_ptr<Solver> make_solver(const SolverOptions& options) const = 0;

  /// The game in the rules language, or null if it is not one. Its inputs are the format's fields.
  [[nodiscard]] virtual std::shared_ptr<const rules::Game> rules() const { return nullptr; }
  /// The same for work that cannot do without them. Throws InputError if there are none.
  [[nodiscard]] std::shared_ptr<const rules::Game> game() const;

  /// Cases that catch wrong solutions and that the format alone would not suggest.
  [[nodiscard]] virtual std::vector<format::Draft> hard_cases(format::Random& /*random*/) const {
    return {};
  }

  /// One C++17 file that a judge accepts; by default the one of the problem's name in
  /// src/problems/solutions. Throws LimitError where there is none.
  [[nodiscard]] virtual codegen::Solution solution(const SolverOptions& options) const;

 private:
  ProblemInfo info_;
  format::InputFormat format_;
};

/// What a user should hear on choosing it, each as a line to show.
[[nodiscard]] std::vector<std::string> remarks_on(const Problem& problem);

using Problems = std::vector<std::unique_ptr<Problem>>;

}  // namespace referee::problems
