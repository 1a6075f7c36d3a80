#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "analysis/representation.hpp"
#include "patterns/analysis.hpp"
#include "rules/budget.hpp"

// Each program is one C++17 file that reads a game's input and prints its answers. Where there can
// be none, LimitError says why.
namespace referee::codegen {

/// What the rules show about a program's worst file. Work is in nanoseconds on a judge's machine.
struct Estimate {
  double least_work = 0;
  double most_work = 0;
  /// If the totals leave room for only so many cases of the largest size.
  double likely_work = 0;
  double most_bytes = 0;
};

struct Solution {
  std::string source;
  /// What the user should hear before submitting it.
  std::vector<std::string> notes;
  Estimate estimate;
  /// The formulas that it rests on, if any.
  patterns::Findings findings;
};

struct TrialResult {
  std::optional<std::string> objection;
  double seconds = 0;  ///< of the longest run
};

/// Runs a program on the largest inputs.
using Trial = std::function<TrialResult(const std::string& source)>;

/// Why the program cannot fit the judge's limits, if that is plain without running it.
[[nodiscard]] std::optional<std::string> sure_objection_to(const Solution& program,
                                                           const rules::Game& game);
/// Why it does not fit them, or may not. Where the estimate is unsure the trial decides, and may
/// add a note. With no trial, the estimate does.
[[nodiscard]] std::optional<std::string> objection_to(Solution& program, const rules::Game& game,
                                                      const Trial& trial);

/// Among the notes where the heading says so.
inline constexpr const char* kOwnFormatNote =
    "the input and output are referee's own, not the judge's; adapt them before you submit";

/// What a program's comment says of its problem.
struct Heading {
  std::string title;
  /// The game is a judge's, but its input and output are not.
  bool has_own_format = false;
};

/// Looks for formulas, for at most that many seconds.
using Analyse = std::function<patterns::Findings(patterns::Thoroughness, double seconds)>;

/// The first of these that fits the judge's limits: a proved formula, a certified period, a table,
/// and a formula that is only checked.
[[nodiscard]] Solution solution_for(const rules::Game& game, const Heading& heading,
                                    rules::Budget& budget, const Trial& trial,
                                    const Analyse& analyse);

/// The findings must answer all the questions of the output.
[[nodiscard]] Solution formula_program(std::span<const patterns::Finding> findings,
                                       const Heading& heading, rules::Budget& budget);

/// Nothing unless the game's Grundy values have a short certified period.
[[nodiscard]] std::optional<Solution> periodic_program(const rules::Game& game,
                                                       const Heading& heading,
                                                       rules::Budget& budget);

/// Each searches the positions as the rules give them, however long that takes. Recursion comes
/// first.
[[nodiscard]] std::vector<Solution> search_programs(const rules::Game& game, rules::Budget& budget);

/// Each works out the value of each position from the rules. The best comes first.
[[nodiscard]] std::vector<Solution> table_programs(const analysis::Representation& representation,
                                                   const Heading& heading, rules::Budget& budget);

}  // namespace referee::codegen
