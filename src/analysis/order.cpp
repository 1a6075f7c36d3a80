// Finds measures such that each move makes progress in one, and respects those before it.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "analysis/rewrites/rewrites.hpp"
#include "analysis/space.hpp"

namespace referee::analysis {
namespace {

struct Measure {
  std::optional<Axis> axis;
  double range = 0;
  /// For each step: 1 if it may go against the measure, -1 if it always makes progress, or else 0.
  std::vector<int> setbacks;
};

class OrderFinder {
 public:
  OrderFinder(Flat& flat, const Region& region, rules::Budget& budget)
      : flat_(flat), game_(flat.game), region_(region) {
    Bounds bounds(game_, budget);
    region.describe(game_, bounds);
    steps_ = steps_of(flat, bounds);
    Expr total = number(0);
    double total_range = 0;
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      const Expr each = game_.variable_at(game_.state[index]);
      const Extent& extent = region.extents[index];
      if (each->type.is_list()) {
        add_measures_of_list(each, index, extent);
      } else if (each->slot != flat.turn) {
        add_measures(each, index, extent.size());
        // What has no bound can go on for ever.
        if (extent.is_open) measures_.resize(measures_.size() - (extent.values.low < 0 ? 2 : 1));
        if (extent.is_open) continue;
        total = plus(total, each);
        total_range += extent.size();
      }
    }
    if (linear(total).terms.size() > 1) add_measures(total, std::nullopt, total_range);
  }

  Order find() {
    Order order{.axes_needed = std::vector<std::size_t>(game_.moves.size())};
    std::vector<std::size_t> left(steps_.size());
    std::iota(left.begin(), left.end(), 0);
    order.most_moves = most_moves(left);
    bool has_loops =
        !flat_.game.has_list_in_state() && std::ranges::none_of(region_.extents, &Extent::is_open);
    while (!left.empty()) {
      const Measure* next = best_measure(left);
      if (next == nullptr) {
        order.play = flat_.most_moves         ? Order::Play::ends
                     : only_stand_still(left) ? Order::Play::may_stand_still
                                              : Order::Play::may_cycle;
        return {.play = order.play, .most_moves = order.most_moves};
      }
      has_loops = has_loops && next->axis;
      order.axes.push_back(next->axis.value_or(Axis{}));
      std::erase_if(left, [&](std::size_t step) {
        order.axes_needed[steps_[step].move] = order.axes.size();
        return next->setbacks[step] < 0;
      });
    }
    order.play = Order::Play::ends;
    if (!has_loops) return {.play = order.play, .most_moves = order.most_moves};
    add_free_axes(order.axes);
    order.has_wavefront = order.axes.size() > 1 && std::ranges::max(measure_of(order.axes[1])) <= 0;
    order.reach = 0;
    const Expr outer = rules::variable(game_.state[order.axes[0].index]);
    for (const auto& [move, part, bounds] : steps_) {
      const Expr& after = part->operands[order.axes[0].index];
      order.reach = std::max(order.reach, order.axes[0].ascends ? bounds.largest_gap(outer, after)
                                                                : bounds.largest_gap(after, outer));
    }
    return order;
  }

 private:
  template <class After>
  void add_measures(const Expr& form, std::optional<std::size_t> index, double range,
                    const After& after) {
    for (const bool falls : {true, false}) {
      Measure& measure = measures_.emplace_back(Measure{.range = range});
      if (index) measure.axis = {*index, falls};
      for (const Step& step : steps_) {
        const Expr next = after(step);
        const Int128 gap = !next   ? 1
                           : falls ? step.bounds.largest_gap(next, form, -1)
                                   : step.bounds.largest_gap(form, next, -1);
        measure.setbacks.push_back(static_cast<int>(std::clamp<Int128>(gap, -1, 1)));
      }
    }
  }

  void add_measures(const Expr& form, std::optional<std::size_t> index, double range) {
    add_measures(form, index, range,
                 [&](const Step& step) { return in_part(form, step.part, game_); });
  }

  void add_measures_of_list(const Expr& list, std::size_t index, const Extent& extent) {
    const auto items = static_cast<double>(extent.most_items);
    add_measures(make(Op::length, {list}), std::nullopt, items, [&](const Step& step) {
      return step.bounds.length_of(step.part->operands[index]);
    });
    if (extent.most_items == rules::kMostItemsMade) measures_.pop_back();
    if (list->type != rules::Type::integers || extent.values.low < 0) return;
    const Expr total = total_of(list, game_);
    add_measures(total, std::nullopt, items * static_cast<double>(extent.values.high),
                 [&](const Step& step) { return sum_of_items(step.part->operands[index], total); });
    if (extent.most_items == rules::kMostItemsMade || !extent.values.is_bounded())
      measures_.pop_back();
  }

  static bool is_respected(const Measure& measure, const std::vector<std::size_t>& steps) {
    return std::ranges::all_of(steps,
                               [&](std::size_t step) { return measure.setbacks[step] <= 0; });
  }

  static std::size_t settled_by(const Measure& measure, const std::vector<std::size_t>& steps) {
    if (!is_respected(measure, steps)) return 0;
    return std::ranges::count_if(steps,
                                 [&](std::size_t step) { return measure.setbacks[step] < 0; });
  }

  /// An axis that settles every step leaves the loops inside it free of dependences.
  [[nodiscard]] const Measure* best_measure(const std::vector<std::size_t>& left) const {
    for (const std::size_t least : {left.size(), std::size_t{1}}) {
      for (const Measure& measure : measures_) {
        if (measure.axis && settled_by(measure, left) >= least) return &measure;
      }
    }
    const auto found = std::ranges::find_if(
        measures_, [&](const Measure& each) { return settled_by(each, left) > 0; });
    return found == measures_.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool only_stand_still(const std::vector<std::size_t>& left) const {
    std::size_t monotonic = 0;
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      monotonic += std::ranges::any_of(measures_, [&](const Measure& measure) {
        return measure.axis && measure.axis->index == index && is_respected(measure, left);
      });
    }
    return monotonic == game_.state.size();
  }

  [[nodiscard]] std::vector<int> measure_of(Axis axis) const {
    const auto found = std::ranges::find_if(measures_, [&](const Measure& measure) {
      return measure.axis && measure.axis->index == axis.index &&
             measure.axis->ascends == axis.ascends;
    });
    return found == measures_.end() || steps_.empty() ? std::vector{1} : found->setbacks;
  }

  /// The longest goes innermost.
  void add_free_axes(std::vector<Axis>& axes) const {
    const auto needed = std::ssize(axes);
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      if (std::ranges::count(axes, index, &Axis::index) == 0) axes.push_back({index});
    }
    std::ranges::sort(axes.begin() + needed, axes.end(), {}, [&](Axis axis) {
      return std::pair(region_.extents[axis.index].size(), axis.index);
    });
  }

  [[nodiscard]] double most_moves(const std::vector<std::size_t>& all) const {
    double most = flat_.game.has_list_in_state() ? INFINITY : 1;
    double one_after_another = 0;
    std::vector<std::size_t> left = all;
    for (const Extent& extent : region_.extents) most *= extent.size();
    for (const Measure& measure : measures_) {
      const std::size_t settled = settled_by(measure, all);
      if (settled == all.size()) most = std::min(most, measure.range);
      if (settled == 0) continue;
      one_after_another += measure.range;
      std::erase_if(left, [&](std::size_t step) { return measure.setbacks[step] < 0; });
    }
    if (left.empty()) most = std::min(most, one_after_another);
    if (flat_.most_moves && !steps_.empty())
      most = std::min(most, static_cast<double>(steps_[0].bounds.of(flat_.most_moves).high));
    return most;
  }

  Flat& flat_;
  Game& game_;
  const Region& region_;
  std::vector<Step> steps_;
  std::vector<Measure> measures_;
};

}  // namespace

Order order_of(Flat& flat, const Region& region, rules::Budget& budget) {
  return OrderFinder(flat, region, budget).find();
}

}  // namespace referee::analysis
