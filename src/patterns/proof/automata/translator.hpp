#pragma once

#include <functional>
#include <set>

#include "patterns/proof/automata/decider.hpp"
#include "rules/evaluation/interval.hpp"
#include "rules/game.hpp"

namespace referee::patterns::automata {

// These have constructors because g++ 12 destroys a nested aggregate twice if a later initialiser
// throws.

/// One way through some choices.
struct Way {
  Way(Sentence its_guard = verum(), Tracks its_hidden = {})
      : guard(std::move(its_guard)), hidden(std::move(its_hidden)) {}

  Sentence guard;
  Tracks hidden;  ///< the guard gives them their values
};

[[nodiscard]] Way both_ways(const Way& one, const Way& other);

struct Case {
  Case(Way its_way, Linear its_value = {}) : way(std::move(its_way)), value(std::move(its_value)) {}

  Way way;
  Linear value;
};

/// The values that a number, or a member of a list, can take. It is exact unless `fails` holds.
struct Cases {
  std::vector<Case> all;
  Sentence fails = verum(false);
};

struct Truth {
  Sentence holds;
  Sentence fails = verum(false);
};

/// What a position can be.
struct Layout {
  Layout(Way its_way = {}, std::vector<std::vector<Linear>> its_parts = {})
      : way(std::move(its_way)), parts(std::move(its_parts)) {}

  Way way;
  std::vector<std::vector<Linear>> parts;  ///< a part that repeats stands once or twice, by parity
};

struct Layouts {
  std::vector<Layout> all;
  Sentence fails = verum(false);
};

/// `factor * base ** 2`.
struct ScaledSquare {
  Int128 factor = 1;
  rules::Expr base;
};
[[nodiscard]] std::optional<ScaledSquare> scaled_square_in(const rules::Expr& integer);

/// Turns a game's expressions into sentences about one track for each slot. Everything here throws
/// Inexpressible rather than approximate.
class Translator {
 public:
  /// The slots get the tracks 0, 1, and so on, so the logic must be new. `box` bounds them; a value
  /// outside of it that matters makes a term fail.
  Translator(const rules::Game& game, std::span<const std::size_t> slots,
             std::vector<rules::Interval> box, Logic& logic, Decider& decider);

  [[nodiscard]] Track track_of(std::size_t slot) const;
  [[nodiscard]] Truth truth(const rules::Expr& condition);
  [[nodiscard]] Cases number(const rules::Expr& integer);
  /// The same where the state has those values. It holds only sums and `abs`.
  [[nodiscard]] Cases number_at(const rules::Expr& integer, std::span<const Linear> part);
  [[nodiscard]] Layouts position(const rules::Expr& position);
  /// Every move of every rule, whether or not an ending holds.
  [[nodiscard]] Layouts moves();

  /// That the sentence holds on that way, for some values of what it hides.
  [[nodiscard]] Sentence along(const Way& way, const Sentence& sentence);
  /// The same for a sentence about some sums, which `about` gets as tracks.
  [[nodiscard]] Sentence along(Way way, std::span<const Linear> sums,
                               const std::function<Sentence(const Tracks&)>& about);

 private:
  using Step = std::function<void(const Case& left, const Case& right, const Way& both, Cases&)>;

  [[nodiscard]] rules::Interval range_of(const rules::Expr& expression);
  [[nodiscard]] Cases members(const rules::Expr& list);
  [[nodiscard]] Truth comparison(const rules::Expression& node);
  [[nodiscard]] Cases pairwise(const Cases& left, const Cases& right, const Step& step);
  /// Calls `pass` with each way through the clauses, and gives where they fail.
  [[nodiscard]] Sentence walk(std::span<const rules::Clause> clauses, const Way& way,
                              const std::function<Sentence(const Way&)>& pass);
  [[nodiscard]] Layouts copies(const rules::Expr& comprehension);

  // arithmetic.cpp
  [[nodiscard]] Cases call_of(const rules::Expr& call);
  /// The same with a constant in each case.
  [[nodiscard]] Cases by_value(const rules::Expr& integer);
  [[nodiscard]] Cases product_of(const rules::Expr& one, const rules::Expr& other);
  [[nodiscard]] Cases divided(const Cases& dividend, rules::Interval range, const Cases& divisor,
                              bool wants_remainder);
  /// Nothing unless the divisor is a loop's power of the base, times a fixed one.
  [[nodiscard]] std::optional<Cases> remainder_by_place(const rules::Expression& call);
  [[nodiscard]] Cases extreme(const Cases& one, const Cases& other, bool wants_least);
  [[nodiscard]] Cases bitwise(const rules::Expression& call);
  [[nodiscard]] Cases digits_of(const rules::Expr& integer);
  [[nodiscard]] Cases root_of(const rules::Expr& radicand);
  [[nodiscard]] Cases power_of(const rules::Expression& call);
  [[nodiscard]] Cases item_of(const rules::Expression& call);
  /// The numbers that the predicate relates to those before them. A negative one fails.
  [[nodiscard]] Cases related(const PredicateRef& relation, const std::vector<Cases>& operands);
  [[nodiscard]] PredicateRef relation(const std::string& name,
                                      const std::function<Automaton()>& make);
  void require_base(Int128 base) const;

  const rules::Game& game_;
  std::vector<rules::Interval> box_;
  Logic& logic_;
  Decider& decider_;
  std::map<std::size_t, Linear> values_;  // by slot
  std::set<std::size_t> loops_over_places_;
  std::map<std::string, PredicateRef> relations_;
  /// One that is written twice needs only one track.
  std::vector<std::pair<rules::Expr, Cases>> divisions_;
};

}  // namespace referee::patterns::automata
