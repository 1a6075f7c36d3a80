#pragma once

#include "patterns/answers/formula_solver.hpp"

namespace referee::patterns {

/// Finds a move of some kind among more than could be listed. It tries the ends of each range, and
/// then what the position's own numbers suggest, and then bisects where a gauge changes its sign.
class MoveFinder {
 public:
  struct Wanted {
    std::function<bool(const Option&)> accepts;
    /// Numbers that are 0 at or beside such a move. As many for each option.
    std::function<std::vector<Int128>(const Option&)> gauges;
    /// Numbers that the move's own may be made of.
    std::vector<Int128> numbers;
    /// If all else fails, every move is tried, however many there are.
    bool tries_all = true;
    /// So many values from the start of a long loop are tried with the suggestions.
    Int128 firsts = 0;
  };
  struct Found {
    Option option;
    bool again = false;
  };

  /// Both must outlive it.
  MoveFinder(const rules::Game& game, rules::Budget& budget)
      : walker_(game, budget), budget_(budget) {}

  /// Nothing if there is none, or if it has tried all that it can think of.
  [[nodiscard]] std::optional<Found> find(const format::Case& asked, const State& part,
                                          rules::Player mover, const Wanted& wanted);

 private:
  using Take = std::function<bool(Int128)>;

  bool try_suggestions(Int128 first, Int128 last, const Take& take) const;
  bool try_bisecting(Int128 first, Int128 last, const Take& take);

  Walker walker_;
  rules::Budget& budget_;
  std::vector<Int128> numbers_;
  std::vector<Int128> own_numbers_;  // of the part
  std::vector<Int128> gauges_;       // at the last option
};

/// A move that keeps the outcome or the value that the formulas give. It is as sure as they are:
/// they confirm it. Nothing if none was found. The engine is bound to the case.
[[nodiscard]] std::optional<search::Move> move_by_formula(FormulaSolver& solver,
                                                          search::Engine& engine,
                                                          const format::Case& asked,
                                                          const search::Position& position,
                                                          Trust trust, rules::Budget& budget);

/// A move to a lost position in a heap game with that certified period, which the engine confirms.
[[nodiscard]] std::optional<search::Move> move_by_period(search::Engine& engine,
                                                         const format::Case& asked,
                                                         const search::Position& position,
                                                         search::Period period,
                                                         rules::Budget& budget);

/// A move of one part to just those values, however many others it has.
[[nodiscard]] std::optional<search::Move> move_to_values(
    search::Engine& engine, const format::Case& asked, const search::Position& position,
    std::size_t part, const std::vector<Int128>& values, rules::Budget& budget);

[[nodiscard]] Parts parts_of(const rules::Sum& sum, search::Engine& engine);

}  // namespace referee::patterns
