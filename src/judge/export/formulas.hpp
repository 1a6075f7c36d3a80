#pragma once

#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "judge/export/markup.hpp"
#include "judge/export/variable_names.hpp"
#include "rules/builtins/builtin.hpp"
#include "rules/game.hpp"

namespace referee::judge::exporting {

inline constexpr std::string_view kLoopOrder =
    "A name that runs through a range goes upwards. One that runs through a list takes its items "
    "in order, repeats included.";

/// Writes a game's expressions in the notation of mathematics, for readers who have never seen the
/// rules language. Each result is ready to stand in a sentence.
class Formulas {
 public:
  /// The game must outlive it.
  Formulas(const rules::Game& game, Markup markup);

  [[nodiscard]] const rules::Game& game() const { return game_; }
  [[nodiscard]] const Markup& markup() const { return markup_; }
  /// Whether a position is a sum of single numbers that are never negative.
  [[nodiscard]] bool has_piles() const;
  [[nodiscard]] std::string part_noun() const { return has_piles() ? "pile" : "part"; }
  /// Whether the state variable starts at the input of its name, which is then the same name.
  [[nodiscard]] bool starts_as_read(std::size_t index) const {
    return names_.starts_as_read(index);
  }

  /// A value of any type, or a position.
  [[nodiscard]] std::string of(const rules::Expr& expression);
  [[nodiscard]] std::string of_slot(std::size_t slot) { return of(game_.variable_at(slot)); }
  [[nodiscard]] std::string of_tuple(std::span<const rules::Expr> values);
  /// A list of which only the members matter.
  [[nodiscard]] std::string of_set(const rules::Expr& list);
  /// "slot = value".
  [[nodiscard]] std::string equation(std::size_t slot, const rules::Expr& value);
  /// "low <= middle <= high".
  [[nodiscard]] std::string between(const rules::Expr& low, const rules::Expr& middle,
                                    const rules::Expr& high);
  /// "if n > 0, ", then any loops between `before` and `after`, as in "k with 1 <= k <= n". It
  /// names their variables, so it must be called before anything that stands under them is written.
  [[nodiscard]] std::string of_lead_in(std::span<const rules::Clause> all, std::string_view before,
                                       std::string_view after, bool are_choices = false);
  /// The same for what a player chooses, as in "choose a prime p of at most n, and ".
  [[nodiscard]] std::string of_choices(std::span<const rules::Clause> all) {
    return of_lead_in(all, "choose ", ", and ", /*are_choices=*/true);
  }

  /// Adds a sentence of plain text to the legend, unless it is there.
  void explain(std::string_view sentence);
  /// A sentence for each `let` that has been written so far, and for those that they use.
  [[nodiscard]] std::vector<std::string> definitions();
  /// A sentence for each less common sign that has been written so far.
  [[nodiscard]] std::vector<std::string> legend() const;

 private:
  /// Part of a formula, which Markup::math has yet to finish.
  struct Piece {
    std::string text;
    rules::Binding binding = rules::Binding::atom;
  };
  using Operands = std::function<Piece(std::size_t)>;

  [[nodiscard]] Piece piece(const rules::Expr& expression);
  [[nodiscard]] Piece written_out(const rules::Expression& node);
  [[nodiscard]] Piece literal(const rules::Expression& node);
  [[nodiscard]] Piece number(Int128 value) const;
  [[nodiscard]] Piece variable(std::size_t slot);
  [[nodiscard]] Piece call(const rules::Expression& node);
  [[nodiscard]] Piece question(const rules::Expression& node);
  [[nodiscard]] Piece fold(const rules::Expression& node);
  [[nodiscard]] Piece fold_of_list(const rules::Expression& node);
  [[nodiscard]] Piece list(const rules::Expression& node);
  [[nodiscard]] Piece set(const rules::Expr& list);
  [[nodiscard]] Piece position(const rules::Expression& node);
  [[nodiscard]] std::string parts_under_clauses(const rules::Expression& node);
  [[nodiscard]] Piece by_notation(const rules::Notation& notation, const Operands& operands);

  [[nodiscard]] std::string at_least(rules::Binding loosest, const rules::Expr& expression);
  [[nodiscard]] std::string named_call(std::string_view name, std::string_view arguments) const;
  [[nodiscard]] std::string words(std::string_view phrase) const;
  [[nodiscard]] std::string chain(const rules::Expr& low, const rules::Expr& middle,
                                  const rules::Expr& high);
  [[nodiscard]] std::string clauses(std::span<const rules::Clause> all,
                                    std::span<const std::size_t> outer, bool are_choices = false);
  [[nodiscard]] std::string loop(std::size_t slot, const rules::Expr& list);
  [[nodiscard]] std::string choice(std::size_t slot, const rules::Expr& list);
  /// "n is odd" and the like.
  [[nodiscard]] std::optional<Piece> divisibility(const rules::Expression& node);
  [[nodiscard]] std::string with_commas(std::span<const rules::Expr> expressions);

  const rules::Game& game_;
  Markup markup_;
  VariableNames names_;
  std::map<const rules::Expression*, std::size_t> lets_;  // indices in Game::lets
  std::set<std::size_t> used_lets_;
  std::vector<std::string> legend_;
  bool has_sums_;
  bool is_in_braces_ = false;  // as in an exponent, where TeX cannot leave the formula
};

}  // namespace referee::judge::exporting
