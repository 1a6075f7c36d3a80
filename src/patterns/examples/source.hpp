#pragma once

#include <absl/container/flat_hash_set.h>

#include <memory>

#include "patterns/question.hpp"

namespace referee::patterns {

/// Each reaches further than the one before.
enum class Tier { first, larger, last };

/// Makes points of a question, and solves those that search can reach. No example is given twice.
class Source {
 public:
  virtual ~Source() = default;

  /// The last tier can be drawn again and again.
  [[nodiscard]] virtual std::vector<Sample> draw(Tier tier) = 0;
  /// Examples where the formula is likeliest to be wrong.
  [[nodiscard]] virtual std::vector<Sample> draw_against(const rules::Expr& /*formula*/) {
    return {};
  }
  /// Those just around a point that has been solved.
  [[nodiscard]] virtual std::vector<Sample> draw_beside(const Point& /*point*/) { return {}; }
  /// A point within the limits, which search may not reach. Sizes grow with `scale`, from 0 to 1.
  [[nodiscard]] virtual std::optional<Point> probe(double scale) = 0;
  /// A point as small as it can find, of those that `keeps` accepts. `start` is one.
  [[nodiscard]] virtual Point shrunk(Point start,
                                     const std::function<bool(const Point&)>& keeps) = 0;
  /// How the examples were chosen, if there is a pattern to it.
  [[nodiscard]] virtual std::string describe() const { return ""; }
};

/// For a numeric question. With `past_limits`, small limits do not keep the examples few.
[[nodiscard]] std::unique_ptr<Source> box_source(Question& question, bool past_limits);
/// For any other: valid cases of many shapes.
[[nodiscard]] std::unique_ptr<Source> case_source(Question& question);

}  // namespace referee::patterns
