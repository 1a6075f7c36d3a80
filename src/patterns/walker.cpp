#include "patterns/walker.hpp"

#include <algorithm>

#include "analysis/terms.hpp"

namespace referee::patterns {

using rules::Expr;
using rules::Op;

Parts with_option(Parts whole, std::size_t moved, const Parts& option) {
  if (--whole.counts[moved] == 0) {
    whole.states.erase(whole.states.begin() + static_cast<std::ptrdiff_t>(moved));
    whole.counts.erase(whole.counts.begin() + static_cast<std::ptrdiff_t>(moved));
  }
  whole.states.insert(whole.states.end(), option.states.begin(), option.states.end());
  whole.counts.insert(whole.counts.end(), option.counts.begin(), option.counts.end());
  return whole;
}

Walker::Walker(const rules::Game& game, rules::Budget& budget)
    : game_(game),
      evaluator_(game, budget),
      positions_(evaluator_),
      whole_state_(game.whole_state()) {}

void Walker::stand_at(const rules::Case& inputs, const State& state, rules::Player mover) {
  evaluator_.bind(inputs);
  load_state(state, evaluator_);
  evaluator_.set_mover(mover_ = mover);
}

bool Walker::walk(std::span<const rules::Clause> clauses, const Chooser& choose,
                  const Visit& visit) {
  if (clauses.empty()) return visit();
  const auto& [slot, list] = clauses.front();
  const auto rest = clauses.subspan(1);
  if (!slot) return evaluator_.value(list) == 0 || walk(rest, choose, visit);

  const bool is_range = list->op == Op::range;
  const rules::List items = is_range ? rules::List() : rules::unpacked(evaluator_.value(list));
  const Int128 first = is_range ? evaluator_.value(list->operands[0]) : 0;
  const Int128 last = is_range ? evaluator_.value(list->operands[1]) : std::ssize(items) - 1;
  const rules::Arena::Mark mark = evaluator_.arena().mark();
  const bool is_innermost =
      std::ranges::none_of(rest, [](const rules::Clause& each) { return each.slot.has_value(); });
  return first > last || choose(first, last, is_innermost, [&, target = *slot](Int128 chosen) {
           evaluator_.budget().spend(8);
           evaluator_.arena().release(mark);
           evaluator_.put(target, is_range ? chosen : items[static_cast<std::size_t>(chosen)]);
           return walk(rest, choose, visit);
         });
}

bool Walker::walk_moves(const Chooser& choose,
                        const std::function<bool(const rules::MoveRule&, const Option&)>& visit) {
  return std::ranges::all_of(game_.moves, [&](const rules::MoveRule& move) {
    return (move.only_for && move.only_for != mover_) || walk(move.clauses, choose, [&] {
             std::optional<Parts> parts = parts_of(move.position);
             return !parts ||
                    visit(move, {std::move(*parts), move.score ? evaluator_.value(move.score) : 0});
           });
  });
}

bool Walker::add_parts(const Expr& position, Int128 count, Parts& parts) {
  const std::vector<Expr>& operands = position->operands;
  if (position->op == Op::choose)
    return add_parts(operands[evaluator_.value(operands[0]) != 0 ? 1 : 2], count, parts);
  if (position->op == Op::side_by_side)
    return std::ranges::all_of(operands,
                               [&](const Expr& each) { return add_parts(each, count, parts); });
  if (position->op == Op::comprehension) {
    const Expr copies = analysis::repeating_range(position);
    return walk(std::span(position->clauses).first(position->clauses.size() - (copies ? 1 : 0)),
                every_value(), [&] {
                  Int128 times = copies ? evaluator_.value(copies->operands[1]) -
                                              evaluator_.value(copies->operands[0]) + 1
                                        : 1;
                  if (times <= 0) return true;
                  if (__builtin_mul_overflow(times, count, &times))
                    evaluator_.overflow(evaluator_.compile(copies));
                  return add_parts(operands[0], times, parts);
                });
  }
  State state;
  for (std::size_t index = 0; index < operands.size(); ++index) {
    const rules::Variable& holder = game_.variables[game_.state[index]];
    rules::Word value = evaluator_.value(operands[index]);
    if (holder.is_sorted) {
      const std::span<rules::Word> items =
          evaluator_.arena().allocate(rules::unpacked(value).size());
      rules::copy_words(rules::unpacked(value), items.data());
      sort_items(items, holder.type.depth - 1, evaluator_.budget());
      value = rules::packed(items);
    }
    evaluator_.budget().spend(holder.type.is_list() ? 20 + 2 * rules::unpacked(value).size() : 10);
    const rules::Interval values = hull_of(state.emplace_back(to_value(value, holder.type)));
    if (!holder.is_signed && !values.is_empty() && values.low < 0) return false;
  }
  evaluator_.budget().make_room(parts.states);
  parts.states.push_back(std::move(state));
  parts.counts.push_back(count);
  return true;
}

std::optional<Parts> Walker::parts_of(const Expr& position) {
  Parts parts;
  return add_parts(position, 1, parts) ? std::optional(std::move(parts)) : std::nullopt;
}

const rules::Ending* Walker::ending() {
  const auto met = std::ranges::find_if(game_.endings, [&](const rules::Ending& each) {
    return evaluator_.value(each.condition) != 0;
  });
  return met == game_.endings.end() ? nullptr : &*met;
}

bool Walker::has_move() {
  return !walk_moves(every_value(), [](const rules::MoveRule&, const Option&) { return false; });
}

rules::Sum Walker::stored(const Parts& parts, rules::PartStore& store) {
  rules::Sum sum;
  positions_.use_store(store);
  for (std::size_t index = 0; index < parts.states.size(); ++index) {
    load_state(parts.states[index], evaluator_);
    positions_.forget_loaded();
    positions_.append_parts(evaluator_.compile(whole_state_), parts.counts[index], sum);
  }
  return sum;
}

Walker::Chooser Walker::every_value() {
  return [](Int128 first, Int128 last, bool, const std::function<bool(Int128)>& take) {
    for (Int128 value = first; take(value); ++value) {
      if (value == last) return true;
    }
    return false;
  };
}

Walker::Chooser Walker::sampling(Int128 all_up_to, int samples, format::Random& random,
                                 bool& is_complete) {
  return [=, &random, &is_complete](Int128 first, Int128 last, bool is_innermost,
                                    const std::function<bool(Int128)>& take) {
    if (last / 2 - first / 2 <= all_up_to / 2)
      return every_value()(first, last, is_innermost, take);
    is_complete = false;
    const Int128 span = last / 2 - first / 2;
    for (int count = 0; count < samples; ++count) {
      const Int128 offset = count < 2       ? 0
                            : count % 4 < 2 ? random.between(0, span)
                                            : random.of_any_size(span);
      if (!take(count % 2 == 0 ? first + offset : last - offset)) return false;
    }
    return true;
  };
}

}  // namespace referee::patterns
