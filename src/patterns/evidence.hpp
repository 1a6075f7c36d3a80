#pragma once

#include <optional>
#include <random>
#include <string>
#include <vector>

#include "patterns/question.hpp"

namespace referee::patterns {

struct Sample {
  Point point;
  Int128 value = 0;
};

/// Exact values of a question: a table to fit formulas to, and other points to test them on.
class Evidence {
 public:
  /// With `past_limits`, small limits do not keep the table small.
  Evidence(Question& question, bool past_limits);

  [[nodiscard]] const std::vector<Sample>& table() const { return table_; }

  /// The points at which the formula is wrong or fails, smallest first. Besides the table they come
  /// from a larger box, from random points of every size that search can reach, and from either
  /// side of each number written in the rules or the formula.
  [[nodiscard]] std::vector<Sample> counterexamples(const rules::Game& game,
                                                    const rules::Expr& formula);

  /// Makes further guesses fit these too.
  void add_to_table(const std::vector<Sample>& samples);

  /// Adds the far places at which the answer changes. False unless one variable has few of them.
  [[nodiscard]] bool add_far_edges_to_table();

  /// Lets a proved formula answer where search cannot. Both functions must outlive the evidence.
  void trust(PointFunction& formula, PointFunction& domain);

  /// "true on N positions: ...".
  [[nodiscard]] std::string describe() const;

 private:
  [[nodiscard]] std::optional<std::vector<Sample>> solve_box(Int128 side, std::uint64_t steps);
  [[nodiscard]] std::optional<Int128> try_answer(const Point& point);
  bool add_far(const Point& point, std::vector<Sample>& samples);
  void gather_held_out();
  void scatter();
  void find_far_edges();
  [[nodiscard]] std::vector<Sample> near_numbers(const rules::Expr& formula);

  Question& question_;
  bool past_limits_;
  Int128 side_ = 0;
  Int128 held_out_side_ = 0;
  std::vector<Sample> table_;
  std::vector<Sample> held_out_;
  std::mt19937_64 random_{1};
  bool has_held_out_ = false;
  bool has_far_edges_ = false;
  PointFunction* trusted_ = nullptr;
  PointFunction* trusted_domain_ = nullptr;
};

}  // namespace referee::patterns
