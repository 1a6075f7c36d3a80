#pragma once

#include <optional>
#include <vector>

#include "rules/evaluator.hpp"

namespace referee::patterns {

/// A value for each state variable.
using State = std::vector<rules::Value>;

/// Values for all that a formula can name.
struct Point {
  rules::Case inputs;
  State part;  ///< empty unless the formula names the state
};

struct Sample {
  Point point;
  Int128 value = 0;
};

/// Orders points from the simplest on: by how many values they hold, and then by their sum.
[[nodiscard]] std::pair<std::size_t, double> size_of(const Point& point);

/// Gives the state variables those values, and drops the lists that the evaluator has made.
void load_state(const State& state, rules::Evaluator& evaluator);

/// An expression about a game, ready to be evaluated at points.
class PointFunction {
 public:
  /// The game and the budget must outlive it. With `gives_sign`, its values are -1, 0 and 1.
  PointFunction(const rules::Game& game, const rules::Expr& expression, rules::Budget& budget,
                bool gives_sign = false, const rules::SourceText* source = nullptr)
      : evaluator_(game, budget, source),
        code_(evaluator_.compile(expression)),
        gives_sign_(gives_sign) {}

  /// Throws what the evaluator throws.
  [[nodiscard]] Int128 at(const rules::Case& inputs, const State& part);
  /// Nothing where the expression has no value. Only OutOfBudget gets through.
  [[nodiscard]] std::optional<Int128> try_at(const rules::Case& inputs, const State& part);
  [[nodiscard]] std::optional<Int128> try_at(const Point& point) {
    return try_at(point.inputs, point.part);
  }

 private:
  rules::Evaluator evaluator_;
  const rules::Code& code_;
  bool gives_sign_;
};

/// What the work gives, which is an optional, or nothing where the rules fail. Only OutOfBudget
/// gets through.
template <class Work>
[[nodiscard]] auto unless_faulty(const Work& work) -> decltype(work()) {
  try {
    return work();
  } catch (const rules::OutOfBudget&) {
    throw;
  } catch (const text::Error&) {
    return {};
  }
}

}  // namespace referee::patterns
