#include "rules/moves.hpp"

#include <algorithm>

#include "rules/evaluation/arithmetic.hpp"
#include "rules/printer.hpp"

namespace referee::rules {
namespace {

// A range shorter than this is walked; a longer one is first tested as a whole, and then in halves.
constexpr UInt128 kLongRange = 48;

bool is_negative(Int128 value) {
  return value < 0;
}

/// Whether some value of some part is negative for all values of the variables.
bool is_always_negative(const Expression& position, std::span<Interval> slots) {
  return std::ranges::any_of(position.operands, [&](const Expr& operand) {
    if (position.op == Op::part) return interval_of(*operand, slots).high < 0;
    return position.op == Op::side_by_side && is_always_negative(*operand, slots);
  });
}

class OneAtATime : public MoveVisitor {
 public:
  OneAtATime(MoveGenerator& generator, const std::function<bool(const Sum&)>& visit)
      : generator_(generator), visit_(visit) {}

  bool visit(Part option) override { return visit(Run{option, option, 1}); }
  bool visit(const Sum& option) override { return visit_(option); }
  bool visit(const Run& options) override {
    sum_.values.assign(options.first.begin(), options.first.end());
    sum_.counts.assign(options.first.size() / generator_.width(), 1);
    for (Int128 left = options.count; visit_(sum_); generator_.budget().spend()) {
      if (--left == 0) return true;
      for (std::size_t index = 0; index < sum_.values.size(); ++index)
        sum_.values[index] += options.step[index];
    }
    return false;
  }

 private:
  MoveGenerator& generator_;
  const std::function<bool(const Sum&)>& visit_;
  Sum sum_;
};

}  // namespace

std::optional<std::vector<Expr>> fixed_values_of(const Expr& position) {
  if (position->op == Op::part) return position->operands;
  if (position->op != Op::side_by_side) return std::nullopt;
  std::vector<Expr> values;
  for (const Expr& operand : position->operands) {
    const auto inner = fixed_values_of(operand);
    if (!inner) return std::nullopt;
    values.insert(values.end(), inner->begin(), inner->end());
  }
  return values;
}

MoveGenerator::MoveGenerator(const Game& game, Budget& budget)
    : game_(game), width_(game.state.size()), evaluator_(game, budget) {
  for (const MoveRule& rule : game.moves) families_.push_back(compile(rule));
  for (const Ending& ending : game.endings)
    endings_.push_back(&evaluator_.compile(ending.condition));
}

MoveGenerator::Family MoveGenerator::compile(const MoveRule& rule) {
  Family family{&rule, evaluator_.compile(rule.clauses), &evaluator_.compile(rule.position)};
  if (const auto values = fixed_values_of(rule.position)) {
    family.values.emplace();
    for (const Expr& value : *values) family.values->push_back(&evaluator_.compile(value));
    for (auto* buffer : {&values_, &steps_, &run_start_})
      buffer->resize(std::max(buffer->size(), values->size()));
  }
  family.run_clause = run_clause_of(rule).value_or(SIZE_MAX);
  return family;
}

Sum MoveGenerator::opening() {
  Sum sum;
  append_parts(evaluator_.compile(game_.start), 1, sum);
  for (std::size_t index = 0; index < sum.size(); ++index) {
    if (std::ranges::none_of(sum.part(index), is_negative)) continue;
    throw text::InputError("found the opening position " + part_text(sum.part(index)) +
                           ", expected one with no negative value");
  }
  return sum;
}

const Ending* MoveGenerator::find_ending(Part part) {
  evaluator_.set_state(part);
  for (std::size_t index = 0; index < endings_.size(); ++index) {
    if (evaluator_.value(*endings_[index]) != 0) return &game_.endings[index];
  }
  return nullptr;
}

bool MoveGenerator::visit_moves(Part part, Player mover, MoveVisitor& visitor) {
  evaluator_.set_state(part);
  visitor_ = &visitor;
  budget().spend(4 + families_.size());
  for (const Family& family : families_) {
    if (family.rule->only_for.value_or(mover) != mover) continue;
    family_ = &family;
    if (!visit_from(0)) return false;
  }
  return true;
}

bool MoveGenerator::for_each_move(Part part, Player mover,
                                  const std::function<bool(const Sum&)>& visit) {
  OneAtATime visitor(*this, visit);
  return visit_moves(part, mover, visitor);
}

[[gnu::always_inline]] inline bool MoveGenerator::visit_from(std::size_t clause) {
  const std::vector<ClauseCode>& clauses = family_->clauses;
  for (; clause < clauses.size() && clauses[clause].variable == nullptr; ++clause) {
    if (!evaluator_.holds(*clauses[clause].code)) return true;
  }
  return clause == clauses.size() ? visit_position() : visit_loop(clause);
}

bool MoveGenerator::visit_loop(std::size_t clause) {
  const std::vector<ClauseCode>& clauses = family_->clauses;
  const Code& set = evaluator_.chosen(*clauses[clause].code);
  if (set.source->op != Op::range) {
    return evaluator_.for_each_member(set, [&, variable = clauses[clause].variable](Int128 member) {
      *variable = member;
      return visit_from(clause + 1);
    });
  }
  const Int128 first = evaluator_.value(*set.left);
  const Int128 last = evaluator_.value(*set.right);
  if (first > last) return true;
  return clause == family_->run_clause ? visit_runs(clause, first, last)
                                       : visit_range(clause, first, last);
}

bool MoveGenerator::visit_range(std::size_t clause, Int128 first, Int128 last) {
  const UInt128 span = static_cast<UInt128>(last) - static_cast<UInt128>(first);
  if (span >= kLongRange) {
    if (!may_have_moves(clause, {first, last})) return true;
    const Int128 middle = first + static_cast<Int128>(span / 2);
    return visit_range(clause, first, middle) && visit_range(clause, middle + 1, last);
  }
  budget().spend(2 * static_cast<std::uint64_t>(span + 1));
  for (Int128 offset = 0; offset <= static_cast<Int128>(span); ++offset) {
    *family_->clauses[clause].variable = first + offset;
    if (!visit_from(clause + 1)) return false;
  }
  return true;
}

bool MoveGenerator::may_have_moves(std::size_t clause, Interval range) {
  budget().spend(16 + game_.variables.size());
  intervals_.resize(game_.variables.size());
  for (std::size_t slot = 0; slot < intervals_.size(); ++slot) {
    const bool is_list = game_.variables[slot].role == Role::input_list;
    intervals_[slot] =
        is_list ? Interval{} : Interval{evaluator_.slot(slot), evaluator_.slot(slot)};
  }
  const MoveRule& rule = *family_->rule;
  intervals_[*rule.clauses[clause].slot] = range;
  return bound_clauses(std::span(rule.clauses).subspan(clause + 1), intervals_) &&
         !is_always_negative(*rule.position, intervals_);
}

inline bool MoveGenerator::visit_position() {
  if (family_->values && family_->values->size() == width_) {
    Int128 signs = 0;
    Int128* value = values_.data();
    for (const Code* code : *family_->values) signs |= * value++ = evaluator_.value(*code);
    return signs < 0 || visitor_->visit(Part(values_.data(), width_));
  }
  return visit_sum();
}

bool MoveGenerator::visit_sum() {
  sum_.clear();
  append_parts(*family_->position, 1, sum_);
  if (std::ranges::any_of(sum_.values, is_negative)) return true;
  return sum_.is_one_part() ? visitor_->visit(sum_.part(0)) : visitor_->visit(sum_);
}

void MoveGenerator::append_parts(const Code& any_position, Int128 count, Sum& sum) {
  const Code& position = evaluator_.chosen(any_position);
  if (position.source->op == Op::part) {
    for (const Code* value : position.operands) sum.values.push_back(evaluator_.value(*value));
    budget().make_room(sum.values, width_);
    sum.counts.push_back(count);
    return;
  }
  if (position.source->op == Op::side_by_side) {
    for (const Code* inner : position.operands) append_parts(*inner, count, sum);
    return;
  }
  // A last loop whose variable the element ignores only repeats the element.
  const Clause& last = position.source->clauses.back();
  const bool repeats =
      last.slot && last.expression->op == Op::range && !uses(position.left->source, *last.slot);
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

}  // namespace referee::rules
