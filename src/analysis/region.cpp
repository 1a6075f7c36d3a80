// Finds bounds that hold at the positions asked about and that every move keeps. Each has the form
// `sum of state variables <= something read + offset`.

#include <algorithm>

#include "analysis/context.hpp"
#include "analysis/space.hpp"
#include "analysis/spans.hpp"

namespace referee::analysis {
namespace {

constexpr std::size_t kMostBases = 8;
constexpr Int128 kLargestGuessedOffset = 2;
constexpr int kNarrowingRounds = 3;
constexpr int kListRounds = 4;

struct Bound {
  Expr form;
  Expr base;
  Int128 asked = kInt128Min;   ///< the offset that the positions asked about need
  Int128 offset = kInt128Max;  ///< kInt128Max where none is known
  bool is_relation = false;
  int raises = 0;

  [[nodiscard]] bool holds() const { return offset < kInt128Max; }
  [[nodiscard]] bool is_numeric() const { return base->op == Op::number && !is_relation; }
  [[nodiscard]] Expr condition() const { return at_most(form, plus(base, offset)); }
};

class RegionFinder {
 public:
  RegionFinder(Flat& flat, bool is_shared, rules::Budget& budget)
      : flat_(flat),
        game_(flat.game),
        given_(flat.bounds(budget)),
        constants_(game_.constants()),
        is_shared_(is_shared),
        extents_(game_.state.size()) {
    for_each_asked_part(game_, Bounds(game_, budget), [&](const Expr& part, const Bounds& there) {
      asked_.push_back({0, part, there});
    });
  }

  Region find() {
    if (flat_.game.has_list_in_state()) bound_lists();
    propose();
    while (raise_offsets()) continue;
    for (int round = 0; round < kNarrowingRounds && lower_offsets();) ++round;
    bound_by_growth();
    if (flat_.game.has_list_in_state()) {
      given_ = known();
      bound_lists();
    }
    return region();
  }

 private:
  [[nodiscard]] Bounds known() const {
    Bounds bounds = given_;
    for (const bool numeric : {true, false}) {
      for (const Bound& bound : bounds_) {
        if (bound.holds() && bound.is_numeric() == numeric) bounds.assume(bound.condition());
      }
    }
    return bounds;
  }

  void bound_lists() {
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      const Expr list = game_.variable_at(game_.state[index]);
      if (!list->type.is_list()) continue;
      const Interval allowed = list->type.base == rules::Type::Base::character ? Interval{0, 127}
                               : game_.variables[list->slot].is_signed         ? Interval{}
                                                                               : Interval{.low = 0};
      Extent& extent = extents_[index];
      extent = {.values = {1, 0}, .most_items = 0};
      take_in(extent, list, index, asked_, allowed);
      for (int round = 0; true; ++round) {
        given_.slot(list->slot) = extent.values.is_empty() ? Interval{0, 0} : extent.values;
        given_.set_most_members(list->slot, extent.most_items);
        const Extent before = extent;
        take_in(extent, list, index, steps_of(flat_, given_), allowed);
        const bool falls = extent.values.low != before.values.low;
        const bool rises = extent.values.high != before.values.high;
        if (!falls && !rises && extent.most_items == before.most_items) break;
        if (extent.most_items != before.most_items) extent.most_items = rules::kMostItemsMade;
        if (round < kListRounds) continue;
        extent.values = {falls ? allowed.low : extent.values.low,
                         rises ? allowed.high : extent.values.high};
      }
      extent.values = given_.slot(list->slot);
    }
  }

  static void take_in(Extent& extent, const Expr& list, std::size_t index,
                      const std::vector<Step>& steps, Interval allowed) {
    for (const auto& [move, part, bounds] : steps) {
      const Expr& value = part->operands[index];
      const Interval items = bounds.of(value);
      extent.values = hull(extent.values,
                           {std::max(items.low, allowed.low), std::min(items.high, allowed.high)});
      if (!depends_on(value, list->slot) ||
          !bounds.is_at_most(bounds.length_of(value), make(Op::length, {list})))
        extent.most_items = std::max(extent.most_items,
                                     std::min(bounds.most_members(value), rules::kMostItemsMade));
    }
  }

  void add_base(std::vector<Expr>& bases, const Expr& fixed) const {
    LinearSum sum = linear(fixed);
    sum.constant = 0;
    const Expr base = to_expression(sum);
    const auto is_constant = [&](std::size_t slot) {
      return std::ranges::count(constants_, slot) > 0;
    };
    if (bases.size() <= kMostBases && game_.is_fixed(base) && !contains(base, Op::current) &&
        (!is_shared_ || std::ranges::all_of(base->free_slots, is_constant)) &&
        std::ranges::none_of(bases, [&](const Expr& each) { return are_same(each, base); }) &&
        !may_fail(base, given_))
      bases.push_back(base);
  }

  void add_bases_in(std::vector<Expr>& bases, const Expr& node) const {
    if (game_.is_fixed(node) && node->type == rules::Type::integer) return add_base(bases, node);
    if (node->op == Op::variable && game_.variables[node->slot].is_input_list()) {
      const rules::Input& input = game_.input_at(node->slot);
      if (input.high) add_base(bases, input.high);
      return;
    }
    if (game_.is_fixed(node) && node->op != Op::range && node->type != rules::Type::position)
      return;
    for (const Expr& operand : node->operands) add_bases_in(bases, operand);
    for (const Clause& clause : node->clauses) add_bases_in(bases, clause.expression);
  }

  void add_bound(const Expr& form, const Expr& base, bool is_relation) {
    Bound bound{form, base, kInt128Min, kInt128Max, is_relation};
    for (const Step& asked : asked_)
      bound.asked =
          std::max(bound.asked, asked.bounds.largest_gap(in_part(form, asked.part, game_), base));
    if (asked_.empty()) bound.asked = 0;
    if (bound.is_numeric() || bound.asked <= kLargestGuessedOffset) bound.offset = bound.asked;
    if (bound.holds() || (bound.asked < kInt128Max && !is_relation)) bounds_.push_back(bound);
  }

  void propose() {
    std::vector<Expr> numbers;
    for (const std::size_t slot : game_.state) {
      if (!game_.variables[slot].type.is_list() && slot != flat_.turn)
        numbers.push_back(rules::variable(slot));
    }
    std::vector<Expr> bases{number(0)};
    Expr total = number(0);
    Expr greatest;
    for (const Expr& each : numbers) {
      total = plus(total, each);
      if (asked_.size() != 1) continue;
      const Expr value = in_part(each, asked_[0].part, game_);
      add_base(bases, value);
      if (value->op != Op::number) greatest = greatest_of(greatest, value);
    }
    for_each_expression(game_, [&](const Expr& each) { add_bases_in(bases, each); });
    for (const auto& [items, clauses] : game_.outputs) {
      for (const Expr& item : items) {
        if (item->asks) add_bases_in(bases, item);
      }
      for (const Clause& clause : clauses) add_bases_in(bases, clause.expression);
    }

    first_steps_ = steps_of(flat_, given_);
    const bool some_rise =
        std::ranges::any_of(numbers, [&](const Expr& each) { return may_rise(each); });
    if (some_rise && numbers.size() > 1) {
      if (greatest) add_base(bases, greatest);
      std::vector<Expr> totals;
      if (asked_.size() == 1) add_base(totals, in_part(total, asked_[0].part, game_));
      if (!may_rise(total)) {
        if (totals.empty()) totals.push_back(number(0));
        add_bound(total, totals[0], /*is_relation=*/false);
        if (!bounds_.empty())
          bounds_.back() = {total, totals[0], bounds_.back().asked, bounds_.back().asked, true};
        if (!is_number(totals[0], 0)) bases.push_back(totals[0]);
      }
    }
    for (const Expr& each : numbers) {
      // A variable that never rises is bounded by where it starts.
      const bool is_plain = !may_rise(each) && asked_.size() == 1 && !is_shared_ &&
                            game_.is_fixed(in_part(each, asked_[0].part, game_));
      std::vector<Expr> own{number(0)};
      if (is_plain) add_base(own, in_part(each, asked_[0].part, game_));
      for (const Expr& base : is_plain ? own : bases) add_bound(each, base, false);
      for (const Expr& base :
           game_.variables[each->slot].is_signed ? bases : std::vector{number(0)})
        add_bound(times(each, -1), base, false);
      for (const Expr& other : numbers) {
        if (other != each && numbers.size() <= 3) add_bound(minus(each, other), number(0), true);
      }
    }
  }

  [[nodiscard]] bool may_rise(const Expr& form, const Step& step) const {
    return !step.bounds.is_at_most(in_part(form, step.part, game_), form);
  }
  [[nodiscard]] bool may_rise(const Expr& form) const {
    return std::ranges::any_of(first_steps_,
                               [&](const Step& step) { return may_rise(form, step); });
  }

  /// The offset that the positions asked about need, and those that the steps lead to.
  [[nodiscard]] Int128 needed_offset(const Bound& bound, const std::vector<Step>& steps,
                                     Int128 enough) {
    auto rising = std::ranges::find(rising_steps_, bound.form,
                                    &std::pair<Expr, std::vector<std::size_t>>::first);
    if (rising == rising_steps_.end()) {
      rising = rising_steps_.insert(rising, {bound.form, {}});
      for (std::size_t index = 0; index < steps.size(); ++index) {
        if (may_rise(bound.form, first_steps_[index])) rising->second.push_back(index);
      }
    }
    Int128 needed = std::max(bound.asked, enough);
    for (const std::size_t index : rising->second) {
      const Step& step = steps[index];
      needed = std::max(needed, step.bounds.largest_gap(in_part(bound.form, step.part, game_),
                                                        bound.base, needed));
    }
    return needed;
  }

  /// False once all the bounds that are left hold after every move.
  bool raise_offsets() {
    const std::vector<Step> steps = steps_of(flat_, known());
    bool changed = false;
    for (Bound& bound : bounds_) {
      const Int128 needed =
          bound.holds() ? needed_offset(bound, steps, bound.offset) : bound.offset;
      if (needed == bound.offset) continue;
      changed = true;
      ++bound.raises;
      if (bound.is_numeric()) {
        bound.offset = bound.raises == 1 ? next_threshold(bound, needed) : kInt128Max;
      } else {
        bound.offset = needed <= kLargestGuessedOffset && bound.raises <= 3
                           ? std::max<Int128>(needed, -1)
                           : kInt128Max;
      }
    }
    return changed;
  }

  /// An ending such as `x == 100` stops a variable only if that is assumed to be its bound.
  [[nodiscard]] Int128 next_threshold(const Bound& bound, Int128 needed) const {
    const Int128 sign = bound.form->op == Op::variable ? 1 : -1;
    Int128 found = needed;
    const auto look_in = [&](const Expr& test) {
      return any_node(test, [&](const Expr& node) {
        if ((node->op == Op::equal || node->op == Op::not_equal) &&
            node->operands[1]->op == Op::number &&
            node->operands[0]->free_slots == bound.form->free_slots &&
            fits_int64(node->operands[1]->value))
          found = std::max(found, sign * node->operands[1]->value);
        return false;
      });
    };
    std::ranges::for_each(game_.endings, look_in, &rules::Ending::condition);
    for (const MoveRule& move : game_.moves)
      std::ranges::for_each(move.clauses, look_in, &Clause::expression);
    return found;
  }

  bool lower_offsets() {
    const Bounds before = known();
    const std::vector<Step> steps = steps_of(flat_, before);
    bool changed = false;
    for (Bound& bound : bounds_) {
      if (bound.offset == bound.asked || (bound.is_relation && !bound.holds())) continue;
      const Int128 needed = needed_offset(bound, steps, kInt128Min);
      const bool is_far =
          !bound.is_numeric() && needed > kLargestGuessedOffset &&
          rules::plus(before.of(bound.base), {needed, needed}).high > before.of(bound.form).high;
      if (needed >= bound.offset || is_far) continue;
      bound.offset = needed;
      changed = true;
    }
    return changed;
  }

  /// Bounds what has no bound by how far so many moves can take it that no search makes as many.
  void bound_by_growth() {
    constexpr Int128 kMostMoves = Int128{1} << 36;
    for (Bound& bound : bounds_) {
      if (bound.holds() || !bound.is_numeric()) continue;
      const Bounds before = known();
      if (before.of(bound.form).high < kInt128Max) continue;
      Int128 start = bound.asked;
      Int128 growth = 0;
      for (const Step& step : steps_of(flat_, before)) {
        const Expr next = in_part(bound.form, step.part, game_);
        const Int128 reached = step.bounds.largest_gap(next, number(0));
        start = reached < kInt128Max ? std::max(start, reached) : start;
        growth = reached < kInt128Max ? growth
                                      : std::max(growth, step.bounds.largest_gap(next, bound.form));
      }
      bound.offset =
          rules::plus({start, start}, rules::times({growth, growth}, {kMostMoves, kMostMoves}))
              .high;
      extents_[std::ranges::find(game_.state, bound.form->free_slots[0]) - game_.state.begin()]
          .is_open = true;
    }
  }

  Region region() {
    Region found{extents_};
    const Bounds all = known();
    std::vector<Expr> conditions = flat_.invariants;
    for (const Bound& bound : bounds_) {
      if (bound.holds() && !bound.is_numeric()) conditions.push_back(bound.condition());
    }
    Bounds box = Bounds(game_, given_.budget());
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      const std::size_t slot = game_.state[index];
      if (game_.variables[slot].type.is_list()) continue;
      Extent& extent = found.extents[index];
      const Expr each = rules::variable(slot);
      extent.values = {all.of(each).low,
                       std::min(all.of(each).high, all.largest_gap(each, number(0)))};
      if (!extent.values.is_bounded())
        throw text::LimitError("there is no known bound on how large " + game_.name_of(slot) +
                               " can grow");
      extent.values.high = std::max(extent.values.high, extent.values.low);
      for (const Expr& test : conditions) {
        const auto limits = limits_in(test, slot);
        if (!limits || !game_.is_fixed(limits->front().bound)) continue;
        const auto& [bound, is_upper] = limits->front();
        Expr& end = is_upper ? extent.high : extent.low;
        end = end ? extreme_of(is_upper ? Op::min : Op::max, end, bound, box) : bound;
      }
      const Expr low = number(extent.values.low);
      const Expr high = number(extent.values.high);
      extent.low = extent.low ? extreme_of(Op::max, extent.low, low, box) : low;
      extent.high = extent.high ? extreme_of(Op::min, extent.high, high, box) : high;
    }
    found.describe(game_, box);
    for (const Expr& test : conditions) {
      if (!game_.uses_position(test) || box.proves(test)) continue;
      found.relations.push_back(test);
      box.assume(test);
    }
    return found;
  }

  Flat& flat_;
  Game& game_;
  Bounds given_;
  std::vector<std::size_t> constants_;
  bool is_shared_;
  std::vector<Extent> extents_;
  std::vector<Step> asked_;
  std::vector<Step> first_steps_;  // with no bound assumed
  std::vector<Bound> bounds_;
  std::vector<std::pair<Expr, std::vector<std::size_t>>> rising_steps_;
};

}  // namespace

std::vector<Step> steps_of(const Flat& flat, const Bounds& in_position) {
  const Game& game = flat.game;
  const Bounds in_play = past_endings(game, in_position);
  std::vector<Step> steps;
  for (std::size_t move = 0; move < game.moves.size(); ++move) {
    Bounds inside = in_play;
    inside.enter(game.moves[move].clauses);
    inside.for_each_part(game.moves[move].position, [&](const Expr& part, const Bounds& there) {
      steps.push_back({move, part, there});
    });
  }
  return steps;
}

std::vector<Expr> Region::conditions(const Game& game) const {
  std::vector<Expr> all;
  for (std::size_t index = 0; index < extents.size(); ++index) {
    if (!extents[index].low) continue;
    const Expr each = rules::variable(game.state[index]);
    all.insert(all.end(), {at_most(extents[index].low, each), at_most(each, extents[index].high)});
  }
  all.insert(all.end(), relations.begin(), relations.end());
  return all;
}

void Region::describe(const Game& game, Bounds& bounds) const {
  for (std::size_t index = 0; index < extents.size(); ++index) {
    const std::size_t slot = game.state[index];
    bounds.slot(slot) = extents[index].values;
    if (!extents[index].low) bounds.set_most_members(slot, extents[index].most_items);
  }
  for (const Expr& test : conditions(game)) bounds.assume(test);
}

Region region_of(Flat& flat, bool is_shared, rules::Budget& budget) {
  return RegionFinder(flat, is_shared, budget).find();
}

}  // namespace referee::analysis
