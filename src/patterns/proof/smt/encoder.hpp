#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "patterns/proof/smt/numbers.hpp"
#include "rules/game.hpp"

namespace referee::patterns::smt {

inline constexpr Int128 kLongestUnrolling = 256;

[[nodiscard]] bool has_at_most(rules::Interval range, Int128 count);

/// A loop's variable that is left for the solver to pick.
struct Choice {
  z3::expr variable;
  z3::expr first;
  z3::expr last;
};

/// A move, or a family of them if it has choices.
struct Option {
  std::vector<Choice> choices;
  z3::expr exists;
  std::vector<std::vector<z3::expr>> parts;
  std::optional<z3::expr> score;
};

struct Options {
  std::vector<Option> all;
  z3::expr fails;
};

/// Turns a game's expressions into terms over one solver variable for each slot. Everything here
/// throws Inexpressible rather than approximate.
class Encoder {
 public:
  /// `box` says, by slot, over which values functions such as `ilog` are to be written out.
  Encoder(const Numbers& numbers, const rules::Game& game, std::vector<rules::Interval> box);

  [[nodiscard]] z3::expr variable(std::size_t slot) const;
  [[nodiscard]] std::vector<z3::expr> variables(std::span<const std::size_t> slots) const;
  [[nodiscard]] const std::vector<rules::Interval>& box() const { return box_; }
  [[nodiscard]] rules::Interval range_of(const rules::Expr& expression);

  /// An integer or a condition.
  [[nodiscard]] Term encode(const rules::Expr& expression);

  /// Every move of every rule, whether or not an ending holds.
  [[nodiscard]] Options moves();

  /// Options of one part each, among which is every part of the opening. What is taken from a list
  /// stands as a new variable, which `element_limits` holds to the list's interval.
  [[nodiscard]] Options opening_parts();
  [[nodiscard]] const z3::expr& element_limits() const { return element_limits_; }

 private:
  struct Member {
    z3::expr is_present;
    z3::expr value;
  };
  struct Listing {
    std::vector<Member> members;
    z3::expr fails;
  };
  /// What to do on the way through some clauses.
  struct Walk {
    std::function<void(const z3::expr& reached)> pass;
    std::function<void(const z3::expr& condition)> fail;
    /// Whether the solver is to pick that loop's variable. If empty, every loop is unrolled.
    std::function<bool(const rules::Clause&)> is_choice;
  };

  [[nodiscard]] Term encode_call(const rules::Expr& call);
  [[nodiscard]] Term encode_operator(const rules::Expression& expression);
  [[nodiscard]] Term encode_member(const rules::Expr& element, const rules::Expr& set);
  [[nodiscard]] Term encode_fold(const rules::Expression& fold);
  [[nodiscard]] Listing list_members(const rules::Expr& set);
  [[nodiscard]] Listing list_range(const rules::Expr& range);
  [[nodiscard]] Listing list_powers(const rules::Expr& powers);
  [[nodiscard]] z3::expr new_variable(std::size_t slot);
  [[nodiscard]] z3::expr any_element(std::size_t list);
  void walk(std::span<const rules::Clause> clauses, const z3::expr& reached, const Walk& how);
  [[nodiscard]] Options encode_position(const rules::Expr& position);
  void add_opening_parts(const rules::Expr& position, const z3::expr& reached, Options& parts);

  Numbers numbers_;
  const rules::Game& game_;
  std::vector<rules::Interval> box_;
  std::vector<std::optional<z3::expr>> loop_values_;
  std::vector<Choice> choices_;
  z3::expr element_limits_;
  bool reads_lists_ = false;
  std::size_t new_variables_ = 0;
  std::size_t terms_ = 0;
};

}  // namespace referee::patterns::smt
