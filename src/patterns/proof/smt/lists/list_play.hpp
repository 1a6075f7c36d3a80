#pragma once

#include <array>
#include <map>

#include "patterns/proof/smt/lists/clauses.hpp"
#include "patterns/proof/smt/lists/fold_terms.hpp"

namespace referee::patterns::smt {

/// The positions that a proof is about.
struct ListDomain {
  std::vector<ListLimits> lists;
  Region constants;

  /// By slot, for an Encoder of the summary.
  [[nodiscard]] std::vector<rules::Interval> box_for(const Summary& summary) const;
};

struct ListState {
  Totals totals;
  z3::expr first;
  z3::expr last;

  /// They mean nothing in an empty list.
  [[nodiscard]] std::array<Cell, 2> ends() const;
};

/// A position, as far as a summary sees it.
struct Situation {
  std::vector<ListState> lists;
  std::vector<z3::expr> numbers;
};

/// Values for some of a summary's variables.
struct Binding {
  std::vector<z3::expr> names;
  std::vector<z3::expr> values;
};

/// A cell that a list is known to have.
struct KnownCell {
  std::size_t list;
  Cell cell;
};

/// The lists with what a move touches or cuts taken out, in new variables.
struct Taking {
  z3::expr is_placed;  ///< its places are in their lists, and differ
  z3::expr facts;      ///< if so, true for some values of the new variables
  std::vector<Cell> cells;
  std::vector<Totals> rests;
};

struct Step {
  const ListMove* move;
  std::vector<Cell> before;  ///< for each touch
  std::vector<KnownCell> after;
  z3::expr exists;
  z3::expr fails;
  z3::expr score;
  Situation next;
};

/// Any move by one rule. What it chooses and touches are new variables.
struct OpenStep {
  Step step;
  z3::expr is_made;
  z3::expr fails;
};

/// The positions and moves of a summary, for the solver. It throws Inexpressible. A condition that
/// it gives may hold new variables, so a query must assert it and never deny it.
class ListPlay {
 public:
  /// The summary and the domain must outlive it.
  ListPlay(const Numbers& numbers, const Summary& summary, const ListDomain& domain);

  [[nodiscard]] const Numbers& numbers() const { return numbers_; }
  [[nodiscard]] const Summary& summary() const { return summary_; }
  [[nodiscard]] const FoldTerms& terms(std::size_t list) const { return terms_[list]; }

  /// Any position of the domain, which the second says that it is.
  [[nodiscard]] const Situation& root() const { return root_; }
  [[nodiscard]] z3::expr is_root() const;
  [[nodiscard]] z3::expr has_constants() const { return has_constants_; }

  /// From now on, the totals of any items are taken to keep these. They must outlive it.
  void assume(std::size_t list, const Clauses& facts) { facts_[list] = &facts; }
  [[nodiscard]] z3::expr is_list(std::size_t list, const Totals& totals) const;
  /// It fits only if it is a list.
  [[nodiscard]] Rest without(std::size_t list, const Totals& whole, const Totals& taken) const;
  /// What is true of the ends of a position's lists, if their items are in the domain.
  [[nodiscard]] z3::expr has_ends(const Situation& situation) const;

  [[nodiscard]] Binding binding_of(const Situation& situation) const;
  void bind(const rules::Expr& variable, const z3::expr& value, Binding& binding) const;
  [[nodiscard]] z3::expr value_in(const Binding& binding, const rules::Expr& expression);
  [[nodiscard]] Term term_in(const Binding& binding, const rules::Expr& expression);

  /// Those that the player to move has.
  [[nodiscard]] std::vector<const ListMove*> moves_at(const Situation& situation);
  /// The binding has the choices that places depend on. It gains what the move touches and cuts.
  [[nodiscard]] Taking take(const ListMove& move, const Situation& situation, Binding& binding,
                            std::vector<KnownCell> known);
  /// The binding has all the choices.
  [[nodiscard]] Step step_of(const ListMove& move, const Situation& situation,
                             const Binding& binding, const Taking& taking);
  [[nodiscard]] std::vector<OpenStep> open_steps(const Situation& situation);

 private:
  void bind_what_is_taken(const ListMove& move, Binding& binding) const;
  void cut(const Segment& segment, const Binding& binding, std::span<const KnownCell> known,
           Totals& taken, Taking& taking);
  [[nodiscard]] z3::expr end_after(const Step& step, const Binding& binding, std::size_t list,
                                   const Cell& end);

  Numbers numbers_;
  const Summary& summary_;
  Encoder encoder_;
  std::map<rules::Expr, Term> encoded_;
  std::vector<FoldTerms> terms_;
  std::vector<const Clauses*> facts_;
  z3::expr has_constants_;
  Situation root_;
};

}  // namespace referee::patterns::smt
