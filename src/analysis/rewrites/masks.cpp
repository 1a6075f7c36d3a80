#include <algorithm>
#include <numeric>

#include "analysis/rewrites/rewrites.hpp"

namespace referee::analysis {
namespace {

class MaskRewrite {
 public:
  MaskRewrite(Game& game, std::size_t slot, Expr whole, Expr length)
      : game_(game),
        list_(game.variable_at(slot)),
        whole_(std::move(whole)),
        length_(std::move(length)),
        mask_(new_state_variable(game, game.name_of(slot) + "_mask")) {}

  [[nodiscard]] const Expr& mask() const { return mask_; }
  [[nodiscard]] Expr full_mask() const { return plus(bit(length_), -1); }

  [[nodiscard]] Expr meaning() {
    const Expr place = new_variable(game_, "i");
    return fold(Op::collect, item_at(place), {{place->slot, places()}});
  }

  /// Makes each loop over indices of the list one over bits. False if the move cannot follow.
  bool loop_over_bits(MoveRule& move, Bounds bounds) {
    const auto removes_badly = [&](const Expr& node) {
      return node->op == Op::without && are_same(node->operands[0], list_) &&
             may_fail(node, bounds);
    };
    std::vector<Clause> clauses;
    for (const Clause& clause : move.clauses) {
      const Expr& set = clause.expression;
      const Expr last_index = plus(make(Op::length, {list_}), -1);
      const bool is_of_indices = clause.slot && set->op == Op::range && !may_fail(set, bounds) &&
                                 !bounds.may_be_negative(set->operands[0]) &&
                                 bounds.is_at_most(set->operands[1], last_index);
      bounds.enter(clause);
      if (!is_of_indices) {
        clauses.push_back(clause);
        continue;
      }
      const Expr index = rules::variable(*clause.slot);
      bits_[index->slot] = new_variable(game_, game_.name_of(index->slot));
      Expr among = mask_;
      std::vector<Clause> conditions;
      for (const bool is_last : {false, true}) {
        const Expr& end = set->operands[is_last ? 1 : 0];
        if (const Expr narrowed = beside_index(among, end, is_last)) {
          among = narrowed;
        } else if (constant_difference(end, is_last ? last_index : number(0)) != 0) {
          conditions.push_back(condition(is_last ? at_most(index, end) : at_most(end, index)));
        }
      }
      clauses.push_back({bits_[index->slot]->slot, make(Op::set_bits, {among, length_})});
      clauses.insert(clauses.end(), conditions.begin(), conditions.end());
    }
    if (any_node(move.position, removes_badly)) return false;
    move.clauses = std::move(clauses);
    return true;
  }

  /// The mask of a list that a move leaves, or null.
  [[nodiscard]] Expr mask_of(const Expr& list) {
    const auto& operands = list->operands;
    if (list->op == Op::members && operands.empty()) return note_removed(std::nullopt), number(0);
    if (are_same(list, list_)) return note_removed(0), mask_;
    if (list->op == Op::without && are_same(operands[0], list_)) {
      note_removed(operands.size() - 1);
      Expr left = mask_;
      for (const Expr& index : std::span(operands).subspan(1))
        left = make(Op::subtract, {left, bit(place_of(index))});
      return left;
    }
    if (list->op != Op::collect || !list->clauses[0].slot) return nullptr;
    const std::size_t item = *list->clauses[0].slot;
    const auto filters = std::span(list->clauses).subspan(1);
    if (!are_same(list->clauses[0].expression, list_) || operands[0]->op != Op::variable ||
        operands[0]->slot != item ||
        std::ranges::any_of(filters, [](const Clause& each) { return each.slot.has_value(); }))
      return nullptr;
    note_removed(std::nullopt);
    const Expr place = new_variable(game_, "i");
    Expr stays = rules::truth(true);
    for (const Clause& filter : filters) stays = both(stays, filter.expression);
    return make(Op::subtract, {mask_, fold(Op::sum, bit(place),
                                           {{place->slot, places()},
                                            binding(item, item_at(place)),
                                            condition(negation(stays))})});
  }

  /// Looks up what would otherwise need the list, and gives the indices their meaning.
  [[nodiscard]] Expr in_terms_of_bits(const Expr& expression) {
    const Expr looked_up = rewritten(expression, [&](const Expr& node) {
      const auto& operands = node->operands;
      if (is_comparison(node->op) && has_bit_of_its_own(operands[0]) &&
          has_bit_of_its_own(operands[1]))
        return make(node->op, {place_of(operands[0]), place_of(operands[1])});
      if (node->op == Op::element && are_same(operands[0], list_) &&
          has_bit_of_its_own(operands[1]))
        return item_at(place_of(operands[1]));
      if (node->op != Op::member || !are_same(operands[1], list_) ||
          whole_->type != rules::Type::integers)
        return node;
      const Expr place = new_variable(game_, "i");
      return fold(Op::any, has_bit(mask_, place),
                  {{place->slot, make(Op::where, {whole_, operands[0]})}});
    });
    return substitute(looked_up, [&](std::size_t slot) {
      return bits_.contains(slot)
                 ? make(Op::popcount, {make(Op::bit_and, {mask_, plus(bit(bits_[slot]), -1)})})
                 : nullptr;
    });
  }

  bool always_removes = true;
  bool always_removes_odd = true;
  /// Every move removes a multiple of this many items.
  std::size_t unit = 0;

 private:
  [[nodiscard]] Expr places() const { return make(Op::set_bits, {mask_, length_}); }
  [[nodiscard]] Expr item_at(const Expr& place) const { return make(Op::element, {whole_, place}); }
  [[nodiscard]] bool has_bit_of_its_own(const Expr& index) const {
    return index->op == Op::variable && bits_.contains(index->slot);
  }
  [[nodiscard]] Expr place_of(const Expr& index) {
    return has_bit_of_its_own(index) ? bits_[index->slot] : make(Op::element, {places(), index});
  }
  /// The bits that lie before another index, or after it, if the end of a loop is next to one.
  [[nodiscard]] Expr beside_index(const Expr& mask, const Expr& end, bool is_last) const {
    for (const auto& [slot, place] : bits_) {
      if (constant_difference(end, rules::variable(slot)) != (is_last ? -1 : 1)) continue;
      return make(Op::bit_and,
                  {mask, is_last ? plus(bit(place), -1) : times(bit(plus(place, 1)), -1)});
    }
    return nullptr;
  }
  void note_removed(std::optional<std::size_t> count) {
    always_removes = always_removes && count.value_or(0) > 0;
    always_removes_odd = always_removes_odd && count.value_or(0) % 2 == 1;
    unit = std::gcd(unit, count.value_or(1));
  }

  Game& game_;
  Expr list_;
  Expr whole_;
  Expr length_;
  Expr mask_;
  std::map<std::size_t, Expr> bits_;  // by the slot of an index
};

// Equal sublists play alike, so each item may take the first place that is left for it.
Encoder mask_encoder(std::size_t index, Expr whole, std::size_t unit) {
  return [index, unit, whole = std::move(whole)](Encoding& part, rules::Evaluator& evaluator) {
    const rules::List all = rules::unpacked(evaluator.value(whole));
    rules::List wanted = rules::unpacked(part.state[index]);
    if (unit > 1 && (all.size() - wanted.size()) % unit != 0) return false;
    rules::Word mask = 0;
    for (std::size_t place = 0; place < all.size() && !wanted.empty(); ++place) {
      if (compare(all[place], wanted[0], whole->type.depth - 1, evaluator.budget()) != 0) continue;
      mask |= rules::Word{1} << place;
      wanted = wanted.subspan(1);
    }
    part.state[index] = mask;
    return wanted.empty();
  };
}

}  // namespace

Rewritten with_list_as_mask(const Representation& from, std::size_t index, rules::Budget& budget) {
  const std::size_t slot = from.game.state[index];
  const rules::Variable& variable = from.game.variables[slot];
  Expr whole = only_asked_value(from, index, budget);
  const Bounds before = from.bounds(budget);
  if (!whole || whole->type != variable.type || before.most_members(whole) > kMostItemsInMask)
    return std::nullopt;
  if (variable.is_sorted) whole = make(Op::sorted, {whole});

  Representation changed = from;
  Game& game = changed.game;
  const Expr length = before.length_of(whole);
  MaskRewrite rewrite(game, slot, whole, length);
  for (MoveRule& move : game.moves) {
    if (!rewrite.loop_over_bits(move, past_endings(game, before))) return std::nullopt;
  }
  const auto as_mask = [](const Expr& mask) {
    return mask ? std::optional(std::vector{mask}) : std::nullopt;
  };
  if (!convert_variable(
          changed, index, std::array{rewrite.mask()},
          [&](const Expr&, const Bounds&) { return as_mask(rewrite.full_mask()); },
          [&](const Expr& list, const Bounds&) { return as_mask(rewrite.mask_of(list)); }, budget))
    return std::nullopt;
  for_each_expression(game, [&](Expr& each) { each = rewrite.in_terms_of_bits(each); });
  changed.invariants.push_back(at_most(rewrite.mask(), rewrite.full_mask()));
  write_out(changed, slot, rewrite.meaning(), budget);

  changed.masks.push_back(rewrite.mask()->slot);
  if (rewrite.always_removes) changed.most_moves = length;
  if (rewrite.unit > 1 && !game.has_sums()) {
    // Play never reaches these, and so a sweep need not spend time on them.
    const Expr removed = minus(length, make(Op::popcount, {rewrite.mask()}));
    game.endings.insert(game.endings.begin(),
                        {.condition = negation(
                             equal(make(Op::modulo, {removed, number(rewrite.unit)}), number(0)))});
  }
  if (rewrite.always_removes_odd) changed.clocks.push_back(make(Op::popcount, {rewrite.mask()}));
  changed.changes.push_back(variable.name + " as a bit mask");
  changed.encoders.push_back(mask_encoder(index, whole, rewrite.unit));
  return changed;
}

}  // namespace referee::analysis
