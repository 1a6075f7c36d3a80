#pragma once

#include <functional>

#include "format/generating/random.hpp"
#include "patterns/point.hpp"
#include "rules/positions.hpp"

namespace referee::patterns {

/// Parts side by side, as plain values.
struct Parts {
  std::vector<State> states;
  std::vector<Int128> counts;

  [[nodiscard]] bool is_one() const { return counts.size() == 1 && counts[0] == 1; }
};

/// The position with one part replaced.
[[nodiscard]] Parts with_option(Parts whole, std::size_t moved, const Parts& option);

/// What one part becomes by a move.
struct Option {
  Parts parts;
  Int128 score = 0;
};

/// Goes through a game's moves and loops at any size, by sampling them where they are many. It
/// stores nothing, and searches nothing. Faults in the rules are thrown.
class Walker {
 public:
  /// Gives false to hear no more.
  using Visit = std::function<bool()>;
  /// Tries values of one loop, from `first` to `last`, until `take` gives false; and then gives
  /// false too. A list is gone through by its places.
  using Chooser = std::function<bool(Int128 first, Int128 last, bool is_innermost,
                                     const std::function<bool(Int128)>& take)>;

  /// Both must outlive it.
  Walker(const rules::Game& game, rules::Budget& budget);

  [[nodiscard]] rules::Evaluator& evaluator() { return evaluator_; }
  /// The case must last as long as it is used. The state may be empty.
  void stand_at(const rules::Case& inputs, const State& state,
                rules::Player mover = rules::Player::first);

  // These are about where it stands.

  /// False if the visitor stopped it.
  bool walk(std::span<const rules::Clause> clauses, const Chooser& choose, const Visit& visit);
  bool walk_moves(const Chooser& choose,
                  const std::function<bool(const rules::MoveRule&, const Option&)>& visit);
  /// Nothing if a value is negative and may not be.
  [[nodiscard]] std::optional<Parts> parts_of(const rules::Expr& position);
  [[nodiscard]] const rules::Ending* ending();
  [[nodiscard]] bool has_move();

  /// For an engine with that store, which is bound to the same case. It then stands nowhere.
  [[nodiscard]] rules::Sum stored(const Parts& parts, rules::PartStore& store);

  [[nodiscard]] static Chooser every_value();
  /// Takes every value of a loop of up to `all_up_to`. Of a longer one it takes the ends and some
  /// more at random, and then clears `is_complete`.
  [[nodiscard]] static Chooser sampling(Int128 all_up_to, int samples, format::Random& random,
                                        bool& is_complete);

 private:
  [[nodiscard]] bool add_parts(const rules::Expr& position, Int128 count, Parts& parts);

  const rules::Game& game_;
  rules::Evaluator evaluator_;
  rules::PositionMaker positions_;
  rules::Expr whole_state_;
  rules::Player mover_ = rules::Player::first;
};

}  // namespace referee::patterns
