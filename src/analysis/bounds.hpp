#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "analysis/terms.hpp"
#include "rules/budget.hpp"
#include "rules/evaluation/interval.hpp"

namespace referee::analysis {

using rules::hull;
using rules::Interval;

/// What is known of the variables at one place in the rules, in any case within the `read` limits:
/// an interval for each, and the conditions that must hold for that place to be reached.
class Bounds {
 public:
  /// Both must outlive it. A state variable starts as anything that its signedness allows.
  Bounds(const Game& game, rules::Budget& budget);

  [[nodiscard]] const Game& game() const { return *game_; }
  [[nodiscard]] rules::Budget& budget() const { return *budget_; }
  [[nodiscard]] Interval& slot(std::size_t index);

  /// Of the numbers that `output` gets for that kind of question.
  void set_answers(Op question, Interval values) { answers_[question] = values; }
  /// Of a list in the state.
  void set_most_members(std::size_t slot, Int128 count) { most_members_[slot] = count; }

  /// Holds every value of a number, or every innermost item of a list.
  [[nodiscard]] Interval of(const Expr& expression) const;
  /// The most that `one - other` can be. Unlike `of`, it knows that x - k is below x. It looks no
  /// further once it has shown `enough`.
  [[nodiscard]] Int128 largest_gap(const Expr& one, const Expr& other,
                                   Int128 enough = kInt128Min) const;
  [[nodiscard]] bool is_at_most(const Expr& lesser, const Expr& greater, int gap = 0) const {
    return largest_gap(lesser, greater, -gap) <= -gap;
  }
  [[nodiscard]] bool may_be_negative(const Expr& integer) const;
  /// Whether the condition is sure to have that value, if it has any.
  [[nodiscard]] bool proves(const Expr& condition, bool holds = true) const;

  [[nodiscard]] Int128 most_members(const Expr& set) const;
  /// `len(list)` in the plainest terms that are known.
  [[nodiscard]] Expr length_of(const Expr& list) const;
  /// Whether the list is sure to have an item there.
  [[nodiscard]] bool is_index(const Expr& list, const Expr& index) const;

  void assume(const Expr& condition, bool holds = true);
  void enter(const Clause& clause);
  void enter(std::span<const Clause> clauses);
  [[nodiscard]] Bounds given(const Expr& condition, bool holds = true) const;

  /// Calls `visit` with each `part` that is written in a position, and what is known there.
  void for_each_part(const Expr& position,
                     const std::function<void(const Expr&, const Bounds&)>& visit) const;

 private:
  friend class GapSearch;

  void assume_below(const Expr& lesser, const Expr& greater, int gap);
  void narrow(const Expr& expression, Interval values);
  /// Enters the clauses, and gives the most ways through them.
  Int128 enter_and_count(std::span<const Clause> clauses);
  /// The input that the list is, or is a row of; or null.
  [[nodiscard]] const rules::Input* input_behind(const Expr& list) const;
  /// What the `read` line says of the item, which is one of the list's.
  [[nodiscard]] std::vector<LinearSum> facts_about_item(const Expr& item, const Expr& list) const;
  /// The length of every list that the list holds, or null.
  [[nodiscard]] Expr length_of_items(const Expr& list) const;
  [[nodiscard]] Interval of_fold(const Expr& fold) const;
  /// Of a scan or a climb.
  [[nodiscard]] Interval of_carried(const Expr& fold) const;
  [[nodiscard]] Interval of_operator(const Expr& expression) const;

  const Game* game_;
  rules::Budget* budget_;
  std::vector<Interval> slots_;
  std::map<Op, Interval> answers_{{Op::grundy, {0, INT32_MAX}}};
  std::map<std::size_t, Int128> most_members_;
  std::vector<LinearSum> facts_;  // each is at most 0
  std::vector<std::pair<Expr, bool>> assumed_;
};

}  // namespace referee::analysis
