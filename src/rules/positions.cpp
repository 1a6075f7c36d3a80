#include "rules/positions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "rules/evaluation/arithmetic.hpp"
#include "rules/parser.hpp"
#include "rules/printer.hpp"

namespace referee::rules {
namespace {

Word in_ascending_order(Word list, int item_depth, Evaluator& evaluator) {
  const List from = unpacked(list);

  const std::span<Word> items = evaluator.arena().allocate(from.size());
  copy_words(from, items.data());
  sort_items(items, item_depth, evaluator.budget());
  return packed(items);
}

}  // namespace

PositionMaker::PositionMaker(Evaluator& evaluator)
    : evaluator_(evaluator),
      is_plain_(evaluator.game().has_plain_state()),
      own_store_(evaluator.budget()),
      keys_(evaluator.budget()) {
  for (const std::size_t slot : evaluator.game().state)
    variables_.push_back(evaluator.game().variables[slot]);
}

void PositionMaker::load_stored(Int128 number) {
  Arena& arena = evaluator_.arena();
  if (number == loaded_) return arena.release(after_loaded_);
  loaded_ = -1;
  arena.clear();
  const char* bytes = store_->key_of(static_cast<std::size_t>(number));
  Word* slot = evaluator_.state();
  for (const Variable& variable : variables_)
    *slot++ = PartKeys::take(bytes, variable.type.depth, arena);
  loaded_ = number;
  after_loaded_ = arena.mark();
}

std::vector<Value> PositionMaker::values_of(Part part) {
  if (is_plain_) return {part.begin(), part.end()};
  Arena arena(evaluator_.budget());
  const char* bytes = store_->key_of(static_cast<std::size_t>(part.front()));
  std::vector<Value> values;
  values.reserve(variables_.size());
  for (const Variable& variable : variables_)
    values.push_back(to_value(PartKeys::take(bytes, variable.type.depth, arena), variable.type));
  return values;
}

bool PositionMaker::add_key(const Code& part) {
  // A value may ask a question, which makes parts of its own, so the key waits for all of them.
  std::array<Word, kMaxStateVariables> values;
  const std::size_t count = variables_.size();
  for (std::size_t index = 0; index < count; ++index) {
    values[index] = evaluator_.value(*part.operands[index]);
    if (variables_[index].is_sorted && !part.operands[index]->is_ascending)
      values[index] =
          in_ascending_order(values[index], variables_[index].type.depth - 1, evaluator_);
  }
  keys_.truncate(queue_end());
  for (std::size_t index = 0; index < count; ++index) {
    const bool has_negative = keys_.add(values[index], variables_[index].type.depth);
    if (!has_negative || variables_[index].is_signed) continue;
    if (first_negative_ != nullptr && first_negative_->empty())
      *first_negative_ = fmt::format("with {} = {}", variables_[index].name,
                                     brief_text(values[index], variables_[index].type));
    return false;
  }
  keys_.finish_key();
  return true;
}

Int128 PositionMaker::number_of(const Code& part) {
  if (!add_key(part)) return -1;
  const PartKey key = keys_.between(queue_end(), keys_.size());
  return store_->number_of(key, PartStore::hash_of(key));
}

bool PositionMaker::enqueue(const Code& part) {
  if (!add_key(part)) return false;
  const std::uint32_t hash = PartStore::hash_of(keys_.between(queue_end(), keys_.size()));
  store_->prefetch_slot(hash);
  queue_.push_back({keys_.size(), hash});
  return true;
}

void PositionMaker::prefetch_queued(std::span<Int128> numbers) const {
  for (std::size_t index = 0; index < queue_.size(); ++index)
    numbers[index] = store_->prefetch_key(queue_[index].hash);
}

void PositionMaker::number_queued(std::span<Int128> numbers) {
  for (std::size_t index = 0, first = 0; index < queue_.size(); first = queue_[index++].end)
    numbers[index] = store_->number_of(keys_.between(first, queue_[index].end), queue_[index].hash);
  queue_.clear();
}

void PositionMaker::append_parts(const Code& any_position, Int128 count, Sum& sum) {
  const Code& position = evaluator_.chosen(any_position);
  if (position.op == Op::part) {
    if (is_plain_) {
      for (const Code* value : position.operands) sum.values.push_back(evaluator_.value(*value));
    } else {
      sum.values.push_back(number_of(position));
    }
    evaluator_.budget().make_room(sum.values, width());
    sum.counts.push_back(count);
    return;
  }
  if (position.op == Op::side_by_side) {
    for (const Code* inner : position.operands) append_parts(*inner, count, sum);
    return;
  }
  // A last loop whose variable the element ignores only repeats the element.
  const Clause& last = position.source->clauses.back();
  const bool repeats = last.slot && last.expression->op == Op::range &&
                       !depends_on(position.left->source, *last.slot);
  evaluator_.for_each(
      std::span(position.clauses).first(position.clauses.size() - (repeats ? 1 : 0)), [&] {
        Int128 times = 1;
        if (repeats) {
          const Code& range = *position.clauses.back().code;
          const Int128 low = evaluator_.value(*range.left);
          const Int128 high = evaluator_.value(*range.right);
          if (high < low) return true;
          if (__builtin_sub_overflow(high, low, &times) || __builtin_add_overflow(times, 1, &times))
            evaluator_.overflow(range);
        }
        if (!try_multiply(times, count, times)) evaluator_.overflow(position);
        append_parts(*position.left, times, sum);
        return true;
      });
}

void PositionMaker::existing(const Code& position, std::string_view what, Sum& sum) {
  std::string negative;
  struct Restore {
    std::string*& place;
    std::string* outer;
    ~Restore() { place = outer; }
  } const restore{first_negative_, std::exchange(first_negative_, &negative)};
  sum.clear();
  append_parts(position, 1, sum);
  for (std::size_t index = 0; index < sum.size(); ++index) {
    if (std::ranges::min(sum.part(index)) >= 0) continue;
    throw text::InputError(
        fmt::format("found {} {}, expected one with no negative value; 'state signed' allows them",
                    what, is_plain_ ? part_text(sum.part(index)) : negative));
  }
}

bool is_always_negative(const Game& game, const Expression& position, std::span<Interval> slots) {
  for (std::size_t index = 0; index < position.operands.size(); ++index) {
    const Expression& operand = *position.operands[index];
    if (position.op == Op::side_by_side && is_always_negative(game, operand, slots)) return true;
    if (position.op != Op::part || game.variables[game.state[index]].is_signed) continue;
    // Of a list, only the item that a change has just written is known to be there.
    const Expression* written = &operand;
    while (written->op == Op::with_item) written = written->operands[2].get();
    if (!written->type.is_list() && interval_of(*written, slots).high < 0) return true;
  }
  return false;
}

}  // namespace referee::rules
