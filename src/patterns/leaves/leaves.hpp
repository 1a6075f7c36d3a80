#pragma once

#include <deque>

#include "patterns/question.hpp"
#include "patterns/synthesis/task.hpp"

namespace referee::patterns {

/// An expression in a formula's vocabulary that synthesis may start from.
struct Leaf {
  std::string text;  ///< `$` starts the names of its loops
  int cost = synthesis::kCostOfVariable;
  /// Its examples must have a value for it. Any other leaf is dropped where it has none.
  bool is_variable = false;
};

/// The variables, and the usual ways into texts, grids and words.
[[nodiscard]] std::vector<Leaf> leaves_of_variables(const Question& question);
/// Degrees, distances, and values that climb a tree.
[[nodiscard]] std::vector<Leaf> leaves_of_graphs(const Question& question);
/// What the rules themselves compute, as it stands at the opening.
[[nodiscard]] std::vector<Leaf> leaves_of_rules(const Question& question);
/// Small numbers, and the numbers and characters that the rules name.
[[nodiscard]] std::vector<synthesis::Term> constants_of(const Question& question);

/// Turns a question's examples into a task for synthesis.
class TaskMaker {
 public:
  /// The question must outlive it.
  explicit TaskMaker(const Question& question);

  /// The examples start with those of the last call. A row is an example's place.
  [[nodiscard]] synthesis::Task task_for(const std::vector<Sample>& examples);

 private:
  struct Evaluated {
    Leaf leaf;
    rules::Expr expression;
    synthesis::Column column;  // of a list of lists: a row for each inner list
    std::vector<std::uint32_t> inner_starts{0};
    bool is_dropped = false;
  };

  void evaluate(const Sample& example);
  void add_seeds(const Evaluated& leaf, synthesis::Task& task) const;
  void add_folds_of_rows(const Evaluated& leaf, synthesis::Task& task) const;

  const Question& question_;
  rules::Game game_;
  std::vector<Evaluated> leaves_;
  std::optional<rules::Evaluator> evaluator_;
  std::vector<synthesis::Term> constants_;
  bool has_long_lists_ = false;
  std::size_t evaluated_ = 0;
  std::vector<std::pair<std::pair<std::size_t, double>, std::uint32_t>> usable_;  // by size
};

}  // namespace referee::patterns
