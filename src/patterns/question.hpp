#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "patterns/finding.hpp"
#include "patterns/walker.hpp"
#include "search/report.hpp"

namespace referee::patterns {

/// What a formula must say: the points that it is about, and the exact value at each.
class Question {
 public:
  /// A number, or a list, that the answer may depend on.
  struct Variable {
    std::size_t slot = 0;
    std::string name;
    rules::Type type;
    rules::Interval limits;  ///< holds every value within the judge's limits
  };

  /// How much of the points to list.
  struct Box {
    Int128 side = kInt128Max;  ///< how many values each variable takes
    bool past_limits = false;  ///< a variable that is more than a flag may pass its upper limit
  };

  /// `mentioned`, if not null, is a claim, whose variables then matter too.
  Question(std::shared_ptr<const rules::Game> game, Aim aim, rules::Budget& budget,
           const rules::Expr& mentioned = nullptr);

  [[nodiscard]] const rules::Game& game() const { return *game_; }
  [[nodiscard]] const std::shared_ptr<const rules::Game>& shared_game() const { return game_; }
  [[nodiscard]] const Aim& aim() const { return aim_; }
  [[nodiscard]] Subject subject() const { return aim_.subject; }
  [[nodiscard]] rules::Budget& budget() const { return budget_; }
  /// Those of the output that a formula would answer.
  [[nodiscard]] const std::vector<Asking>& askings() const { return askings_; }
  /// State variables come first.
  [[nodiscard]] const std::vector<Variable>& variables() const { return variables_; }
  [[nodiscard]] const rules::Value& held_by(const Variable& variable, const Point& point) const;
  [[nodiscard]] Spelling spell(const Point& point) const;
  /// "n = 1, a = 2,3".
  [[nodiscard]] std::string text_of(const Point& point) const;
  /// The same for points that the formula cannot tell apart, and almost never for others.
  [[nodiscard]] std::uint64_t fingerprint(const Point& point) const;

  /// A condition's 1 or 0, an outcome's sign, or a number. Nothing where the rules fail, a promise
  /// is broken or there is no such value. Throws OutOfBudget.
  [[nodiscard]] std::optional<Int128> answer(const Point& point);
  /// The same for the position after a move, which need be no point.
  [[nodiscard]] std::optional<Int128> answer_after(const rules::Case& inputs, const Parts& parts);
  /// Whether a condition for losing has been asked of a drawn game.
  [[nodiscard]] bool has_met_a_draw() const { return has_met_a_draw_; }
  /// False for a part that differs in a variable which a formula may leave out.
  [[nodiscard]] bool is_covered(const State& part) const;
  /// The same as a condition; null if no variable is left out.
  [[nodiscard]] rules::Expr covered_parts() const;
  /// False for a part that is smaller than any in an opening.
  [[nodiscard]] bool can_open_with(const Point& point) const;
  /// "a in 0..50, b = 0": the parts that openings hold, if a part has several variables. With
  /// `only_fixed`, just the variables that have one value.
  [[nodiscard]] std::string describe_parts(bool only_fixed) const;

  /// Whether the points are the integers in some box. The rest is only for such a question.
  [[nodiscard]] bool is_numeric() const { return is_numeric_; }

  /// Has the values of whatever does not vary.
  [[nodiscard]] const Point& origin() const { return origin_; }
  [[nodiscard]] Int128 value_of(const Variable& variable, const Point& point) const {
    return std::get<Int128>(held_by(variable, point));
  }
  void set(const Variable& variable, Int128 value, Point& point) const;
  /// Calls `visit` for each point of the box until it gives false, and then gives false too.
  bool for_each_point(const Box& box, const std::function<bool(const Point&)>& visit);
  /// A point within the limits whose values have up to that many bits.
  [[nodiscard]] std::optional<Point> random_point(int bits, format::Random& random);
  [[nodiscard]] bool is_within_limits(const Point& point);
  [[nodiscard]] bool keeps_promises(const Point& point);
  /// Holds everywhere but at the point.
  [[nodiscard]] rules::Expr is_other_than(const Point& point) const;
  /// Holds where the numbers are within their limits and keep the promises.
  [[nodiscard]] rules::Expr limits_as_condition() const;
  /// The Grundy values of single heaps, if the only variable is such a heap.
  [[nodiscard]] search::HeapSequence* heap_sequence();

 private:
  using Chooser = std::function<bool(rules::Interval, const std::function<bool(Int128)>& take)>;

  void add_state_variables(const rules::Expr& mentioned);
  void add_inputs(const rules::Expr& mentioned);
  void add_promises(const std::function<bool(std::size_t)>& is_used);
  [[nodiscard]] std::optional<Int128> answer_at(const search::Position& position);

  // numeric_question.cpp
  bool walk(bool past_limits, const Chooser& choose,
            const std::function<bool(const Point&)>& visit);
  [[nodiscard]] rules::Interval limits_of(const Variable& variable, const Point& so_far);

  std::shared_ptr<const rules::Game> game_;
  Aim aim_;
  rules::Budget& budget_;
  Walker walker_;
  rules::Game searched_;
  search::Engine engine_;
  search::Report report_;
  std::vector<Asking> askings_;
  std::vector<Variable> variables_;
  bool is_numeric_ = true;
  Point origin_;
  std::vector<rules::Interval> opening_parts_;  // for each state variable, if they are plain
  std::vector<rules::Expr> promises_;
  bool has_met_a_draw_ = false;
};

}  // namespace referee::patterns
