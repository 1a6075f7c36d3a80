#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "rules/evaluation/interval.hpp"
#include "rules/evaluator.hpp"

namespace referee::rules {

/// One value for each state variable.
using Part = std::span<const Int128>;

/// Parts that lie side by side. One that repeats is held once, with its count.
struct Sum {
  std::vector<Int128> values;  ///< part after part
  std::vector<Int128> counts;

  [[nodiscard]] std::size_t size() const { return counts.size(); }
  [[nodiscard]] Part part(std::size_t index) const {
    const std::size_t width = values.size() / counts.size();
    return Part(values).subspan(index * width, width);
  }
  [[nodiscard]] bool is_one_part() const { return counts.size() == 1 && counts[0] == 1; }
  void add(Part added, Int128 count = 1) {
    for (const Int128 value : added) values.push_back(value);
    counts.push_back(count);
  }
  void clear() {
    values.clear();
    counts.clear();
  }

  friend bool operator==(const Sum&, const Sum&) = default;
};

/// The moves to `first + i * step` for i in 0..count - 1. Each leaves the same number of parts,
/// and `first` holds their values part after part.
struct Run {
  std::span<const Int128> first;
  std::span<const Int128> step;
  Int128 count = 0;
};

/// Hears of moves. Each function gives false to hear no more. It must not ask the same generator
/// anything in the meantime, and what it is shown lasts only for the call.
class MoveVisitor {
 public:
  virtual ~MoveVisitor() = default;
  virtual bool visit(Part option) = 0;
  virtual bool visit(const Sum& option) = 0;
  virtual bool visit(const Run& options) = 0;
};

/// Lists what the rules allow in a part. Moves that would make a value negative are left out, and
/// long stretches of them cost next to nothing.
class MoveGenerator {
 public:
  /// Both must outlive it.
  MoveGenerator(const Game& game, Budget& budget);

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] Budget& budget() { return evaluator_.budget(); }
  [[nodiscard]] Evaluator& evaluator() { return evaluator_; }

  /// The case must last as long as its moves are asked for.
  void bind(const format::Case& inputs) { evaluator_.bind(inputs); }

  /// Throws InputError if it has a negative value.
  [[nodiscard]] Sum opening();

  /// The first of the game's endings that the part meets, or null.
  [[nodiscard]] const Ending* ending(Part part) {
    return endings_.empty() ? nullptr : find_ending(part);
  }

  /// False if the visitor stopped it. Endings are not looked at.
  bool visit_moves(Part part, Player mover, MoveVisitor& visitor);

  /// The same, one move at a time, for callers that need not be fast.
  bool for_each_move(Part part, Player mover, const std::function<bool(const Sum&)>& visit);

  /// The rule whose moves are being visited.
  [[nodiscard]] const MoveRule& current_rule() const { return *family_->rule; }

 private:
  struct Family {
    const MoveRule* rule = nullptr;
    std::vector<ClauseCode> clauses;
    const Code* position = nullptr;
    /// The values of all its parts, if their number is fixed.
    std::optional<std::vector<const Code*>> values;
    /// The clause of the last loop, if its moves form runs.
    std::size_t run_clause = SIZE_MAX;
  };

  [[nodiscard]] Family compile(const MoveRule& rule);
  [[nodiscard]] const Ending* find_ending(Part part);
  bool visit_from(std::size_t clause);
  bool visit_loop(std::size_t clause);
  bool visit_range(std::size_t clause, Int128 first, Int128 last);
  [[nodiscard]] bool may_have_moves(std::size_t clause, Interval range);
  bool visit_runs(std::size_t clause, Int128 first, Int128 last);
  bool visit_position();
  bool visit_sum();
  void append_parts(const Code& position, Int128 count, Sum& sum);

  const Game& game_;
  std::size_t width_;
  Evaluator evaluator_;
  std::vector<Family> families_;
  std::vector<const Code*> endings_;
  const Family* family_ = nullptr;
  MoveVisitor* visitor_ = nullptr;
  std::vector<Int128> values_;
  std::vector<Int128> steps_;
  std::vector<Int128> run_start_;
  std::vector<Int128> holes_;
  std::vector<Interval> intervals_;
  Sum sum_;
};

/// Whether a move's last loop is a range on which its conditions and its parts depend linearly.
/// Gives that loop's clause.
[[nodiscard]] std::optional<std::size_t> run_clause_of(const MoveRule& rule);

/// The values of a position's parts, part after part, if it always has the same number of them.
[[nodiscard]] std::optional<std::vector<Expr>> fixed_values_of(const Expr& position);

}  // namespace referee::rules
