#include "analysis/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "analysis/context.hpp"
#include "analysis/simplify.hpp"
#include "analysis/work.hpp"

namespace referee::analysis {
namespace {

using Play = Order::Play;

// In nanoseconds.
constexpr double kSweptLookUp = 1.5;
constexpr double kScatteredLookUp = 8;
constexpr double kHashedLookUp = 60;
constexpr double kTreeLookUp = 500;
constexpr double kWindowStep = 6;

constexpr double kLargestValue = 0x1p120;
constexpr double kNodeBytes = 9;
constexpr double kMostKeys = 0x1p62;
// An array that play may leave nearly empty is worth no more than this.
constexpr double kMostScatteredBytes = 1 << 28;
constexpr double kMostSparseBytes = 1 << 26;
constexpr double kFewValuesBesideMask = 32;
constexpr Int128 kMostRowsKept = 1 << 12;
constexpr Int128 kLargestSmallNimber = 63;

class Planner {
 public:
  Planner(std::shared_ptr<Model> model, const PlanOptions& options, rules::Budget& budget)
      : model_(*model),
        game_(model_.flat.game),
        options_(options),
        budget_(budget),
        in_play_(past_endings(game_, model_.in_position(budget))),
        common_{.model = std::move(model)} {
    const Failures counted = options.is_native ? Failures::in_play : Failures::all;
    Bounds there = model_.in_position(budget);
    common_.may_fail = game_.objective && may_fail(game_.objective->at_end, there, counted);
    for (const rules::Ending& ending : game_.endings) {
      common_.may_fail = common_.may_fail || may_fail(ending.condition, there, counted);
      common_.has_draws = common_.has_draws || ending.outcome == rules::Outcome::draw;
      there.assume(ending.condition, false);
    }
    for (const MoveRule& move : game_.moves) {
      PlannedMove& planned =
          common_.moves.emplace_back(PlannedMove{move, {}, may_fail(move, in_play_, counted)});
      if (!planned.may_fail) planned.rule = without_mirrored_cuts(clipped(move, in_play_));
      common_.may_fail = common_.may_fail || planned.may_fail;
    }
    common_.counts_moves = options.valuation == Valuation::outcome && game_.asks_for_length();
    bound_values();
  }

  std::vector<Plan> plans() {
    const Play play = model_.order.play;
    const bool is_outcome = options_.valuation == Valuation::outcome;
    const bool can_descend = play == Play::ends || options_.is_native ||
                             options_.valuation == Valuation::score ||
                             (play == Play::may_stand_still && is_outcome);
    const bool prefers_graph = is_outcome && play == Play::may_cycle && !model_.flat.is_sparse &&
                               model_.flat.masks.empty() &&
                               storage_for(Loop::retrograde) == Storage::array;
    const bool descends_first = model_.flat.is_sparse || has_sparse_mask();
    if (!common_.counts_moves) {
      if (descends_first && can_descend) add_descent();
      if (!model_.order.axes.empty() && (options_.is_native || !common_.may_fail)) add_sweeps();
      if (!descends_first && can_descend && !prefers_graph) add_descent();
    }
    if (is_outcome && (play == Play::may_cycle || common_.counts_moves)) add_retrograde();
    if (!plans_.empty()) return std::move(plans_);
    throw text::LimitError(play == Play::ends ? "its positions would not fit in memory"
                                              : "the rules do not show that every move makes "
                                                "progress, so play may go round in a cycle");
  }

 private:
  /// A search for outcomes leaves most masks out, and so does any search beside a wide axis.
  [[nodiscard]] bool has_sparse_mask() const {
    double others = 1;
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      if (std::ranges::count(model_.flat.masks, game_.state[index]) == 0)
        others *= model_.region.extents[index].size();
    }
    return !model_.flat.masks.empty() &&
           (options_.valuation == Valuation::outcome || others > kFewValuesBesideMask);
  }

  void bound_values() {
    double most = 0;
    for (const PlannedMove& move : common_.moves) {
      Bounds inside = in_play_;
      double count = 1;
      for (const Clause& clause : move.rule.clauses) {
        if (clause.slot) count *= static_cast<double>(inside.most_members(clause.expression));
        inside.enter(clause);
      }
      if (options_.valuation == Valuation::grundy) most += count;
      if (move.rule.score)
        most = std::max(most, static_cast<double>(largest_magnitude(inside.of(move.rule.score))));
    }
    if (options_.valuation == Valuation::outcome) return;
    if (options_.valuation == Valuation::score) {
      const Interval at_end = model_.in_position(budget_).of(game_.objective->at_end);
      // No search lasts for longer play.
      most = most * (std::min(model_.order.most_moves, 0x1p36) + 1) +
             static_cast<double>(largest_magnitude(at_end));
      if (most > kLargestValue)
        throw text::LimitError(
            "within the 'read' limits, the game's value may not fit in 128 bits");
    } else {
      most = std::min({most, common_.positions(), 0x1p29});
    }
    const auto largest = static_cast<Int128>(std::ceil(most));
    common_.values = {options_.valuation == Valuation::score ? -largest : 0, largest};
    widen_cell(common_, most);
    common_.has_small_nimbers = can_use_word() && largest <= kLargestSmallNimber;
  }

  /// Spare bits hold the marks of a search, and the stand-in for no move.
  void widen_cell(Plan& plan, double most) const {
    const double spare = options_.valuation == Valuation::score ? 8 : 2;
    while (spare * (most + 2 * static_cast<double>(game_.endings.size()) + 8) >
           std::ldexp(1, 8 * plan.cell_bytes))
      plan.cell_bytes *= 2;
  }

  /// The two shares of a score can be far larger than their sum.
  [[nodiscard]] double largest_share(const Window& window) const {
    Bounds inside = in_play_;
    inside.enter(window.conditions);
    inside.enter({window.slot, range(window.first, window.last)});
    return static_cast<double>(std::max(largest_magnitude(inside.of(window.score_by_option)),
                                        largest_magnitude(inside.of(window.score_by_position))));
  }

  [[nodiscard]] bool can_use_word() const {
    return options_.valuation == Valuation::grundy && !model_.flat.endings_stop_sums;
  }

  [[nodiscard]] Storage storage_for(Loop loop) const {
    const double positions = common_.positions();
    if (positions > kMostKeys ||
        std::ranges::any_of(model_.region.extents, [](const Extent& extent) {
          return largest_magnitude(extent.values) > static_cast<Int128>(kMostKeys);
        }))
      return Storage::tree;
    const double bytes = positions * (loop == Loop::retrograde ? kNodeBytes : common_.cell_bytes);
    const double most = model_.flat.is_sparse || (has_sparse_mask() && game_.state.size() > 1)
                            ? kMostSparseBytes
                            : kMostScatteredBytes;
    return bytes <= std::min(most, options_.most_bytes / 2) ? Storage::array : Storage::hash;
  }

  [[nodiscard]] double work_of_move(const PlannedMove& move, double look_up) const {
    if (move.window) return kWindowStep;
    const Costs costs{look_up, true};
    return work_of(move.rule.clauses, move.rule.position, in_play_, costs) +
           (move.rule.score ? work_of(move.rule.clauses, move.rule.score, in_play_, costs) : 0);
  }

  [[nodiscard]] double work_of_position(const Plan& plan, double look_up) const {
    double work = 1 + look_up;
    for (const rules::Ending& ending : game_.endings)
      work += work_of(ending.condition, in_play_, {0, true});
    for (const PlannedMove& move : plan.moves) work += work_of_move(move, look_up);
    return work;
  }

  void add(Plan plan) {
    const bool fits =
        plan.storage != Storage::array || plan.positions_kept() * plan.bytes <= options_.most_bytes;
    if (fits && (plan.storage != Storage::tree || !options_.is_native))
      plans_.push_back(std::move(plan));
  }

  void add_sweeps() {
    if (storage_for(Loop::sweep) == Storage::tree) return;
    Plan sweep = common_;
    bool has_window = false;
    for (PlannedMove& move : sweep.moves) {
      if (!sweep.may_fail && !model_.flat.endings_stop_sums)
        move.window = window_of(move.rule, model_, in_play_);
      // Counts of each Grundy value are too large to keep for each line.
      if (move.window && options_.valuation == Valuation::grundy &&
          move.window->axis.index != model_.order.axes.back().index)
        move.window.reset();
      if (move.window && largest_share(*move.window) > kLargestValue) move.window.reset();
      if (move.window && move.rule.score)
        widen_cell(sweep, static_cast<double>(sweep.values.high) + largest_share(*move.window));
      has_window = has_window || move.window;
    }
    sweep.has_small_nimbers = sweep.has_small_nimbers && !has_window;
    sweep.most_work = work_of_position(sweep, kSweptLookUp);
    sweep.least_work = 0.3;
    sweep.bytes = sweep.cell_bytes;

    const bool can_mark =
        options_.valuation == Valuation::outcome && !sweep.has_draws && !sweep.may_fail;
    if (options_.is_native && can_mark) add_marking(sweep);
    const Plan whole = sweep;
    const Int128 rows = model_.order.reach < kMostRowsKept
                            ? std::bit_ceil(static_cast<std::uint64_t>(model_.order.reach) + 1)
                            : 0;
    if (!has_window && asks_only_about_opening(game_) && game_.start &&
        game_.start->op == Op::part && !game_.has_sums() &&
        4 * static_cast<double>(rows) < model_.region.extents[model_.order.axes[0].index].size())
      sweep.rows_needed = rows;
    // A program is plainer with the whole table.
    if (options_.is_shared ||
        (!options_.is_native && whole.positions() * whole.bytes <= options_.most_bytes / 2))
      sweep.rows_needed = 0;
    if (options_.is_native && can_use_word() && !has_window && !sweep.has_small_nimbers) {
      Plan hopeful = sweep;
      hopeful.has_small_nimbers = true;
      hopeful.bytes = hopeful.cell_bytes = 1;
      add(std::move(hopeful));
    }
    add(std::move(sweep));
    if (!options_.is_native && can_mark) add_marking(whole);
  }

  void add_marking(Plan plan) {
    plan.marking = marking_of(model_, budget_);
    if (!plan.marking) return;
    constexpr double kBits = 64;
    plan.loop = Loop::marking;
    plan.bytes = 1.0 / 8;
    plan.least_work = 1 / kBits;
    plan.most_work = plan.marking->short_moves ? 0.5 : 3;
    for (const Shift& shift : plan.marking->shifts) {
      plan.most_work += work_of(shift.clauses, shift.part, in_play_, {kSweptLookUp, true}) / kBits;
      if (!shift.ray.empty()) plan.bytes += 1.0 / 8;
    }
    for (MoveRule inverse : plan.marking->inverses) {
      if (plan.marking->short_moves) break;
      if (is_along_row(inverse, model_)) inverse.clauses.pop_back();
      plan.most_work += work_of(inverse.clauses, inverse.position, in_play_, {kSweptLookUp, true});
    }
    for (const std::size_t index : plan.marking->looked_back)
      plan.most_work += work_of_move(plan.moves[index], kSweptLookUp);
    if (!game_.endings.empty()) plan.most_work += 1;
    add(std::move(plan));
  }

  void add_search(Plan plan) {
    plan.storage = storage_for(plan.loop);
    const double look_up = plan.storage == Storage::array  ? kScatteredLookUp
                           : plan.storage == Storage::hash ? kHashedLookUp
                                                           : kTreeLookUp;
    plan.most_work = work_of_position(plan, look_up);
    plan.bytes = (plan.loop == Loop::retrograde ? kNodeBytes : plan.cell_bytes) +
                 (plan.storage == Storage::array ? 0 : 64);
    add(std::move(plan));
  }

  void add_descent() {
    Plan plan = common_;
    plan.loop = Loop::descent;
    plan.has_draws = plan.has_draws || (options_.valuation == Valuation::outcome &&
                                        model_.order.play == Play::may_stand_still);
    add_search(std::move(plan));
  }

  void add_retrograde() {
    Plan plan = common_;
    plan.loop = Loop::retrograde;
    plan.has_draws = true;
    const std::size_t first = plans_.size();
    add_search(plan);
    if (plans_.size() == first || plans_.back().storage != Storage::array || plan.may_fail) return;
    Plan inverted = plans_.back();
    for (const MoveRule& move : game_.moves) {
      auto inverse = inverse_of(move, model_, budget_);
      if (!inverse) return;
      inverted.inverses.push_back(std::move(*inverse));
    }
    inverted.least_work = 2;
    inverted.most_work = 2 * work_of_position(plan, kSweptLookUp);
    plans_.insert(plans_.begin() + static_cast<std::ptrdiff_t>(first), std::move(inverted));
  }

  Model& model_;
  Game& game_;
  const PlanOptions& options_;
  rules::Budget& budget_;
  Bounds in_play_;
  Plan common_;
  std::vector<Plan> plans_;
};

/// Within the region, a value that was kept apart because it might overflow may be seen not to.
void write_out_bindings(Model& model, rules::Budget& budget) {
  Game& game = model.flat.game;
  const Bounds in_play = past_endings(game, model.in_position(budget));
  for (MoveRule& move : game.moves) {
    if (std::ranges::none_of(move.clauses, [](const Clause& each) { return is_binding(each); }))
      continue;
    std::vector<MoveRule> plain = simplified(move, game, in_play);
    if (plain.size() == 1) move = std::move(plain[0]);
  }
}

}  // namespace

double Plan::positions() const {
  double count = flat().game.has_list_in_state() ? INFINITY : 1;
  for (const Extent& extent : model->region.extents) count *= extent.size();
  return count;
}

double Plan::positions_kept() const {
  if (rows_needed == 0) return positions();
  return positions() * static_cast<double>(rows_needed) /
         model->region.extents[model->order.axes[0].index].size();
}

std::vector<Plan> plans_for(const Representation& representation, const PlanOptions& options,
                            rules::Budget& budget) {
  auto model = std::make_shared<Model>(Model{flattened(representation, options.valuation, budget)});
  const auto analyse = [&] {
    model->region = region_of(model->flat, options.is_shared, budget);
    write_out_bindings(*model, budget);
    model->order = order_of(model->flat, model->region, budget);
  };
  // A program keeps the rules' own loops unless they hide the order of play.
  if (!options.is_native) analyse();
  if (model->order.axes.empty()) {
    Model rolled = *model;
    unroll_short_loops(model->flat, budget);
    if (options.is_native || model->flat.game.moves.size() != rolled.flat.game.moves.size())
      analyse();
    if (!options.is_native && model->order.axes.empty() && model->order.play == rolled.order.play)
      *model = std::move(rolled);
  }
  return Planner(std::move(model), options, budget).plans();
}

bool asks_only_about_opening(const Game& game) {
  return std::ranges::all_of(game.questions(), [&](const Expr& question) {
    return game.start &&
           (question->operands.empty() || are_same(question->operands[0], game.start)) &&
           (question->value == 0 || !game.is_partizan());
  });
}

const char* name_of(Loop loop) {
  constexpr std::array kNames{"sweep", "marking", "descent", "retrograde"};
  return kNames[static_cast<std::size_t>(loop)];
}

}  // namespace referee::analysis
