#pragma once

#include <optional>
#include <set>

#include "patterns/synthesis/case_splits.hpp"

// Each method gives a formula that fits every example of a task, or null.
namespace referee::patterns::synthesis {

/// What the methods share while they work on one question.
struct Desk {
  rules::Budget& budget;
  /// A formula must cost less.
  int bound = 0;
  /// Examples that have refuted a guess. Every small sample takes them in.
  Rows hard_rows;
  /// Formulas that were right on a sample or told much about it, for lack of better.
  std::vector<Term> near_misses;
  /// The texts of formulas that are wrong or of no use, though no example shows it.
  std::set<std::string> ruled_out;
  /// Features that decide the answer on all the examples.
  std::vector<Term> deciders;
};

using Method = Term (*)(const Task&, Desk&);

/// How much an enumeration takes on.
struct Effort {
  std::size_t terms = 0;
  std::size_t rows = 0;
  Splitting splitting;
  int restarts = 0;
  bool is_plain = false;
};
inline constexpr Effort kGlance{1200, 128, {0, 3'000'000}, 5};
inline constexpr Effort kPlain{4000, 256, {1, 12'000'000}, 5, true};
inline constexpr Effort kModest{5000, 320, {2, 40'000'000}, 5};
inline constexpr Effort kManyCases{3000, RowSet::kMost, {3, 60'000'000}, 5, true};
inline constexpr Effort kDeep{50'000, 256, {2, 150'000'000}, 3};

/// At most `count` examples: the hard ones, and each kind of answer and size of case in its share.
[[nodiscard]] Task sample_of(const Task& task, std::size_t count, const Desk& desk);
/// Fits a sample, and starts again with the examples that refute the result.
[[nodiscard]] Fitting enumerated(const Task& task, const Effort& effort, Desk& desk);

template <const Effort& kEffort>
[[nodiscard]] Term by_enumeration(const Task& task, Desk& desk) {
  return enumerated(task, kEffort, desk).formula;
}

[[nodiscard]] Term by_one_term(const Task& task, Desk& desk);
[[nodiscard]] Term by_late_examples(const Task& task, Desk& desk);
[[nodiscard]] Term by_slopes(const Task& task, Desk& desk);
[[nodiscard]] Term by_linear_laws(const Task& task, Desk& desk);
[[nodiscard]] Term by_deciders(const Task& task, Desk& desk);
[[nodiscard]] Term by_residual(const Task& task, Desk& desk);
[[nodiscard]] Term by_values(const Task& task, Desk& desk);
[[nodiscard]] Term by_classes(const Task& task, Desk& desk);
[[nodiscard]] Term by_recurrence(const Task& task, Desk& desk);
[[nodiscard]] Term by_neighbours(const Task& task, Desk& desk);
[[nodiscard]] Term by_scan(const Task& task, Desk& desk);
[[nodiscard]] Term by_telling_terms(const Task& task, Desk& desk);

/// The first formula that one of the methods gives.
[[nodiscard]] inline Term by_any(std::initializer_list<Method> methods, const Task& task,
                                 Desk& desk) {
  for (const Method method : methods) {
    if (Term found = method(task, desk)) return found;
  }
  return {};
}

}  // namespace referee::patterns::synthesis
