#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "analysis/loops/loops.hpp"

namespace referee::analysis {

/// What finding a representation and its plans may take.
inline constexpr std::uint64_t kStepsForPlanning = 100'000'000;

enum class Loop {
  sweep,       ///< every position of the region, options first
  marking,     ///< the same with a bit for each, marking forward from the lost ones
  descent,     ///< depth first from the positions asked about
  retrograde,  ///< back from the ends of the game
};

enum class Storage {
  array,
  hash,  ///< by the place that a position would have in an array
  tree,  ///< by the position itself
};

/// One rule, as a table goes through it.
struct PlannedMove {
  MoveRule rule;
  std::optional<Window> window;
  /// It must be tried even in a position that is won already, as the interpreter might try it.
  bool may_fail = false;
};

/// One way to make a table of a game.
struct Plan {
  std::shared_ptr<const Model> model;
  Loop loop = Loop::sweep;
  Storage storage = Storage::array;
  std::vector<PlannedMove> moves;
  std::optional<Marking> marking;
  /// If not empty, a retrograde analysis finds the moves to a position by these, and stores none.
  std::vector<MoveRule> inverses;

  bool has_draws = false;
  bool counts_moves = false;  ///< `output` asks for the length of play
  /// Some position of the region may be an error, whether or not play reaches it.
  bool may_fail = false;
  /// The Grundy values of a position's options are the bits of one word. A value that does not fit
  /// there makes the table give up.
  bool has_small_nimbers = false;
  /// A sweep may keep only this many rows, if nothing but the opening is asked about. 0 for all.
  Int128 rows_needed = 0;
  Interval values;  ///< of the scores or the Grundy values
  int cell_bytes = 1;

  // For each position, in nanoseconds and bytes.
  double most_work = 0;
  double least_work = 0;
  double bytes = 0;

  [[nodiscard]] const Flat& flat() const { return model->flat; }
  [[nodiscard]] const Game& game() const { return model->flat.game; }
  [[nodiscard]] bool visits_whole_region() const {
    return loop == Loop::sweep || loop == Loop::marking || !inverses.empty();
  }
  /// Of the box round the region, in the largest case. Infinite if the state has lists.
  [[nodiscard]] double positions() const;
  /// Those of the rows that are needed.
  [[nodiscard]] double positions_kept() const;
};

struct PlanOptions {
  Valuation valuation = Valuation::outcome;
  /// The table will serve every case that has the same constants.
  bool is_shared = false;
  /// For native search, which can give up on a plan and try the next. A program cannot.
  bool is_native = false;
  double most_bytes = 0;
};

/// The best first. Throws LimitError if there is none.
[[nodiscard]] std::vector<Plan> plans_for(const Representation& representation,
                                          const PlanOptions& options, rules::Budget& budget);

/// Whether the output needs nothing but the opening, with the opener or any impartial player to
/// move.
[[nodiscard]] bool asks_only_about_opening(const Game& game);

[[nodiscard]] const char* name_of(Loop loop);

}  // namespace referee::analysis
