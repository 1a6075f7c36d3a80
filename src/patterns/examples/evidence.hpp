#pragma once

#include <string>
#include <vector>

#include "patterns/examples/source.hpp"

namespace referee::patterns {

/// Exact answers to a question: examples to fit formulas to, and tests that they are never fitted
/// to. A test that refutes a formula becomes an example, and new ones take its place.
class Evidence {
 public:
  struct Refutation {
    /// The places of the examples that are wrong, smallest first.
    std::vector<std::size_t> wrong;
    /// Or else a point that search cannot reach, at which the formula contradicts itself, and how.
    std::optional<Point> point;
    std::string contradiction;

    explicit operator bool() const { return !wrong.empty() || point; }
  };

  /// With `past_limits`, small limits do not keep the examples few.
  Evidence(Question& question, bool past_limits);

  /// They only ever grow at the end.
  [[nodiscard]] const std::vector<Sample>& examples() const { return examples_; }
  /// Adds the larger tier. False if it is there already.
  bool enlarge();
  std::size_t add(Sample sample);

  /// Tries the examples of both tiers, and more beside the numbers in the rules and the formula.
  [[nodiscard]] Refutation test_quickly(const rules::Expr& formula, PointFunction& function);
  /// Tries that many draws of the last tier, and looks one move ahead at the judge's sizes.
  [[nodiscard]] Refutation test_hard(PointFunction& function, int draws = 1);
  /// The smallest point that it finds at which the formula is wrong, as it is at that example.
  [[nodiscard]] Sample smallest_like(std::size_t wrong, PointFunction& function);

  /// What the last formula to pass both tests was tried on, and what it was not.
  [[nodiscard]] std::string describe() const;

 private:
  [[nodiscard]] Refutation wrong_from(std::size_t first, PointFunction& function) const;
  [[nodiscard]] Refutation test_on(std::vector<Sample> more, PointFunction& function);
  [[nodiscard]] Refutation look_ahead(PointFunction& function);

  Question& question_;
  std::unique_ptr<Source> source_;
  std::vector<Sample> examples_;
  bool is_enlarged_ = false;
  std::vector<Sample> last_tier_;
  int last_tier_draws_ = 0;
  std::size_t looked_ahead_ = 0;
};

/// How far some examples reach beside the limits, and where they are thin: "up to n = 9; not tried:
/// n up to 1e5".
[[nodiscard]] std::string describe_reach(const Question& question,
                                         std::span<const Sample* const> examples);

}  // namespace referee::patterns
