#pragma once

#include <functional>
#include <string>
#include <vector>

#include "rules/game.hpp"

// Turns a formula that was found into one that a person would write, and says it in words.
namespace referee::patterns {

/// The same condition or number wherever the first has a value: with no needless list, sort or
/// negation, and with terms on the side where they need no sign.
[[nodiscard]] rules::Expr tidied(const rules::Expr& formula, rules::Game& game);

/// Gives the formula's loops the names that a person would, which hide nothing that they use.
void name_loops(const rules::Expr& formula, rules::Game& game);

/// A formula of one game's openings, tidied and said of those of another that has the same names.
[[nodiscard]] rules::Expr restated(const rules::Expr& formula, rules::Game& from, rules::Type type,
                                   rules::Game& to);

/// A formula with its repeated terms named.
struct NamedFormula {
  std::vector<std::pair<std::string, std::string>> lets;  ///< each may use those before it
  std::string text;
  std::string words;

  /// "let a = ...; ...", which a claim may be.
  [[nodiscard]] std::string in_one_line() const;
};

[[nodiscard]] NamedFormula with_names(const rules::Expr& formula, const rules::Game& game);

/// A condition as a clause, and anything else as a noun. What words would obscure stays as it is.
[[nodiscard]] std::string in_words(const rules::Expr& expression, const rules::Game& game);

}  // namespace referee::patterns
