#pragma once

#include "patterns/proof/lists/summary.hpp"

namespace referee::patterns {

/// Says expressions and moves without their lists, and adds the folds that this takes to a summary.
/// It throws Inexpressible.
class Summariser {
 public:
  /// The summary must outlive it. It gives each list its variables and its first two folds.
  explicit Summariser(Summary& summary);

  [[nodiscard]] rules::Expr scalar(const rules::Expr& expression);
  [[nodiscard]] ListMove move_of(rules::MoveRule rule);

 private:
  /// A list of the state, or a slice of it.
  struct View {
    std::size_t list = 0;
    rules::Expr from;  // each is null if it is left out
    rules::Expr to;
  };

  rules::Expr new_number(const std::string& name);
  const ListFold& fold_of(std::size_t list, rules::Op combines, const rules::Expr& term,
                          const rules::Expr& passes);
  [[nodiscard]] std::optional<View> view_of(const rules::Expr& list) const;
  /// The index of the list of the state that this one is, or is made from by writing items.
  [[nodiscard]] std::size_t list_behind(const rules::Expr& list) const;
  rules::Expr place_in(std::size_t list, const rules::Expr& written);
  rules::Expr total_of(const View& view, rules::Op combines, const rules::Expr& term,
                       rules::Expr passes);
  rules::Expr count_of(const rules::Expr& list, const rules::Expr& wanted);
  rules::Expr summarised(const rules::Expression& fold);
  rules::Expr end_of(const rules::Expr& list, const rules::Expr& place);
  rules::Expr said(const rules::Expr& node);

  // These are about the move in hand.
  Segment& segment_of(const View& view);
  std::size_t touch_at(std::size_t list, const rules::Expr& written);
  /// Null unless it compares a slice of a fixed width with a list that is written out.
  rules::Expr match_of(const rules::Expression& comparison);
  rules::Expr item_of(const rules::Expr& list, const rules::Expr& place);
  bool remove_segment(std::size_t list, const rules::Expr& rest);
  bool apply_edits(std::size_t list, const rules::Expr& edited);
  bool choose_what_is_left(rules::MoveRule& rule, std::size_t slot, const rules::Expr& set);
  void enter(rules::MoveRule& rule, const rules::Clause& clause);

  Summary& summary_;
  rules::Game& game_;
  std::optional<ListMove> move_;
  bool removes_segment_ = false;
};

/// Each name of a function's argument is replaced by what it stands for.
[[nodiscard]] rules::Expr without_bindings(const rules::Expr& expression);
[[nodiscard]] rules::Expr failing_unless(const rules::Expr& holds, const rules::Expr& value);

}  // namespace referee::patterns
