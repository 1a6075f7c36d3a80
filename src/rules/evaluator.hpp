#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "format/case.hpp"
#include "rules/budget.hpp"
#include "rules/evaluation/interval.hpp"
#include "rules/evaluation/primes.hpp"
#include "rules/game.hpp"

namespace referee::rules {

class Evaluator;
struct Code;

/// A value that does not fit in 128 bits.
class TooLarge : public text::LimitError {
 public:
  using text::LimitError::LimitError;
};

struct ClauseCode {
  Int128* variable = nullptr;  ///< null for a condition
  const Code* code = nullptr;
};

/// An expression made ready to run: each node holds the function for its operator.
struct Code {
  Int128 (*run)(const Code&, Evaluator&) = nullptr;
  /// A number, a variable, or a variable plus a number is `*place + offset`, and needs no call.
  const Int128* place = nullptr;
  Int128 offset = 0;
  /// A condition `*above > *below` between two numbers or variables needs no call either.
  const Int128* above = nullptr;
  const Int128* below = nullptr;
  const Code* left = nullptr;
  const Code* right = nullptr;
  std::vector<const Code*> operands;
  std::vector<ClauseCode> clauses;
  Expr source;
};

/// Evaluates a game's expressions exactly, for the values that its variables hold at the moment.
/// A failure is an InputError, or TooLarge, that shows the rule and those values.
class Evaluator {
 public:
  /// Both must outlive it. `source` is where the expressions were written, if not in the rules.
  Evaluator(const Game& game, Budget& budget, const SourceText* source = nullptr);
  Evaluator(const Evaluator&) = delete;
  Evaluator& operator=(const Evaluator&) = delete;

  [[nodiscard]] const Game& game() const { return game_; }
  [[nodiscard]] Budget& budget() { return budget_; }
  [[nodiscard]] Primes& primes() { return primes_; }

  /// Gives the inputs the values of a case, which must last as long as they are used. A case that
  /// is still being read will do.
  void bind(const format::Case& inputs);
  void set_state(std::span<const Int128> part) {
    // The state's slots are neighbours.
    Int128* slot = &slots_[first_state_slot_];
    for (const Int128 value : part) *slot++ = value;
    shows_state_ = true;
  }
  [[nodiscard]] Int128& slot(std::size_t index) { return slots_[index]; }
  [[nodiscard]] const format::IntegerList& list(std::size_t slot) const {
    return inputs_->list(game_.variables[slot].index);
  }

  /// What each slot holds at the moment; for a list, the least and the greatest of its values.
  [[nodiscard]] std::vector<Interval> intervals() const;

  /// The code lasts as long as the evaluator.
  [[nodiscard]] const Code& compile(const Expr& expression);
  [[nodiscard]] std::vector<ClauseCode> compile(std::span<const Clause> clauses);

  /// An integer's value, or 0 or 1 for a condition.
  [[nodiscard]] Int128 value(const Code& code) {
    Int128 sum = 0;
    if (code.place != nullptr && !__builtin_add_overflow(*code.place, code.offset, &sum))
      return sum;
    return code.run(code, *this);
  }
  [[nodiscard]] bool holds(const Code& condition) {
    return condition.above != nullptr ? *condition.above > *condition.below : value(condition) != 0;
  }
  [[nodiscard]] Int128 value(const Expr& expression) { return value(compile(expression)); }

  /// Calls `visit` with each member of a set until it gives false, and then gives false too.
  template <class Visit>
  bool for_each_member(const Code& set, const Visit& visit);

  /// Calls `visit` for each way through the clauses, in the same manner.
  template <class Visit>
  bool for_each(std::span<const ClauseCode> clauses, const Visit& visit);

  /// The branch that a set or position takes, if it is a choice, and otherwise itself.
  [[nodiscard]] const Code& chosen(const Code& code) {
    return code.source->op != Op::choose ? code
                                         : chosen(*code.operands[value(*code.left) != 0 ? 1 : 2]);
  }

  [[noreturn]] void fail(const Code& at, const std::string& cause) const;
  [[noreturn]] void overflow(const Code& at) const;

 private:
  /// Pushes the members of any set but a range or a list.
  void push_members(const Code& set);
  [[nodiscard]] std::string describe_values(const Expr& failed) const;

  const Game& game_;
  Budget& budget_;
  const SourceText& source_;
  Primes primes_;
  std::vector<Int128> slots_;
  std::size_t first_state_slot_;
  const format::Case* inputs_ = nullptr;
  bool shows_state_ = false;  // a position has been set since the case was bound
  std::deque<Code> codes_;
  std::unordered_map<const Expression*, const Code*> compiled_;
  std::vector<Int128> members_;  // a stack, with the members of each set being walked
};

template <class Visit>
bool Evaluator::for_each_member(const Code& any_set, const Visit& visit) {
  const Code& set = chosen(any_set);
  if (set.source->op == Op::range) {
    const Int128 first = value(*set.left);
    const Int128 last = value(*set.right);
    for (Int128 member = first; member <= last; ++member) {
      budget_.spend();
      if (!visit(member)) return false;
      if (member == last) break;
    }
    return true;
  }
  if (set.source->op == Op::list) {
    const format::IntegerList& values = list(set.source->slot);
    budget_.spend(values.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
      if (!visit(values[index])) return false;
    }
    return true;
  }
  struct PopMembers {
    std::vector<Int128>& members;
    std::size_t first;
    ~PopMembers() { members.resize(first); }
  } const pushed{members_, members_.size()};
  push_members(set);
  const std::size_t end = members_.size();
  budget_.spend(end - pushed.first);
  for (std::size_t index = pushed.first; index < end; ++index) {
    if (!visit(Int128{members_[index]})) return false;
  }
  return true;
}

template <class Visit>
bool Evaluator::for_each(std::span<const ClauseCode> clauses, const Visit& visit) {
  if (clauses.empty()) return visit();
  const ClauseCode& clause = clauses.front();
  if (clause.variable == nullptr)
    return value(*clause.code) == 0 || for_each(clauses.subspan(1), visit);
  return for_each_member(*clause.code, [&](Int128 member) {
    *clause.variable = member;
    return for_each(clauses.subspan(1), visit);
  });
}

}  // namespace referee::rules
