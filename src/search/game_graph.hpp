#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <utility>

#include "rules/moves.hpp"

namespace referee::search {

using rules::Outcome;
using rules::Part;
using rules::Player;

/// Hears that a move of the rule leaves the position, which holds that part, as it was.
using StandstillHandler = std::function<void(const rules::MoveRule&, Part)>;

/// A game whose every position is a fixed number of integers, so that no move gives a Sum.
class GameGraph {
 public:
  GameGraph(rules::MoveGenerator& generator, std::size_t width, StandstillHandler on_standstill)
      : generator_(generator),
        on_standstill_(std::move(on_standstill)),
        width_(width),
        partizan_(generator.game().is_partizan()) {}
  virtual ~GameGraph() = default;

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const rules::Game& game() const { return generator_.game(); }
  [[nodiscard]] rules::Budget& budget() const { return generator_.budget(); }

  /// Where both players have the same moves, every position counts as the first player's.
  [[nodiscard]] Player next_mover(Player mover) const {
    return partizan_ ? opponent_of(mover) : mover;
  }
  [[nodiscard]] Player as_stored(Player mover) const { return partizan_ ? mover : Player::first; }
  [[nodiscard]] Outcome outcome_with_no_move() const {
    return generator_.game().outcome_with_no_move();
  }

  [[nodiscard]] virtual const rules::Ending* ending(Part position, Player mover) = 0;
  virtual bool visit_moves(Part position, Player mover, rules::MoveVisitor& visitor) = 0;

  /// Of the move that is being visited.
  [[nodiscard]] virtual const rules::MoveRule& current_rule() const = 0;
  [[nodiscard]] virtual Int128 current_score() = 0;
  /// A scoring game's value where play ends, before the scores are counted.
  [[nodiscard]] virtual Int128 value_at_end(Part position, Player mover) = 0;

  /// Call while visiting a move that leads back to its own position.
  virtual void report_standstill(Part position) = 0;

 protected:
  rules::MoveGenerator& generator_;
  StandstillHandler on_standstill_;

 private:
  std::size_t width_;
  bool partizan_;
};

/// A game in which no move splits a part: a position is the part itself.
class PartGraph final : public GameGraph {
 public:
  PartGraph(rules::MoveGenerator& generator, StandstillHandler on_standstill)
      : GameGraph(generator, generator.width(), std::move(on_standstill)) {}

  const rules::Ending* ending(Part position, Player mover) override {
    return generator_.ending(position, mover);
  }
  const rules::MoveRule& current_rule() const override { return generator_.current_rule(); }
  Int128 current_score() override { return generator_.current_score(); }
  Int128 value_at_end(Part position, Player mover) override {
    generator_.positions().load(position);
    return generator_.value_at_end(mover);
  }
  bool visit_moves(Part position, Player mover, rules::MoveVisitor& visitor) override {
    return generator_.visit_moves(position, mover, visitor);
  }
  void report_standstill(Part position) override {
    on_standstill_(generator_.current_rule(), position);
  }
};

/// For the visitors of a GameGraph.
class PositionVisitor : public rules::MoveVisitor {
 public:
  using rules::MoveVisitor::visit;
  bool visit(const rules::Sum& /*option*/) final { throw std::logic_error("a graph gave a sum"); }
};

}  // namespace referee::search
