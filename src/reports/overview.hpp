#pragma once

#include <optional>
#include <string>

#include "figures/figure.hpp"
#include "problems/games/small_cases.hpp"
#include "problems/problem.hpp"
#include "reports/survey_text.hpp"

namespace referee::reports {

/// A workbench that only searches, so that a table owes nothing to a formula.
[[nodiscard]] problems::Workbench bench_for_overview(const problems::Problem& problem,
                                                     problems::SolverOptions options);

/// What a contestant first looks at: a table of a game's small positions where it has one, and its
/// smallest cases where no table shows its output.
class Overview {
 public:
  enum class Values { usual, outcomes, grundy };

  struct Wishes {
    search::Settings settings;
    /// Along each axis, or how many small cases.
    std::optional<std::size_t> size;
    Values values = Values::usual;
    /// What the user's own formula is about, if there is one.
    std::optional<patterns::Subject> claimed;
  };

  /// The workbench is of the problem's game, and both must outlive the overview. It leaves the
  /// workbench with the table's case, if there is a table.
  Overview(problems::Workbench& bench, const problems::Problem& problem, Wishes wishes);

  [[nodiscard]] const std::optional<search::Survey>& survey() const { return survey_; }

  [[nodiscard]] std::string text();
  [[nodiscard]] problems::Json json();
  /// The same with what a map needs: a longer line of cells, and how to show them.
  [[nodiscard]] problems::Json map_json();
  /// With the finding's caption, unless that is null.
  [[nodiscard]] figures::Figure figure(const patterns::Finding* finding);

 private:
  [[nodiscard]] problems::SmallCases small_cases(bool has_table);
  [[nodiscard]] problems::Json filled_json() const;
  [[nodiscard]] bool maps_grundy_values() const;
  SurveyStyle fill(bool may_lengthen_runs);

  problems::Workbench& bench_;
  const problems::Problem& problem_;
  Wishes wishes_;
  std::optional<problems::SmallCases> cases_;
  std::optional<search::Survey> survey_;
};

}  // namespace referee::reports
