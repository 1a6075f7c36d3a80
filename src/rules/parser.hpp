#pragma once

#include <cstddef>
#include <string>

#include "rules/game.hpp"
#include "text/source.hpp"

namespace referee::rules {

// Past these, rules are refused with a LimitError. Sizes count each use of a `let` in full.
inline constexpr std::size_t kMaxRulesBytes = std::size_t{1} << 20;
inline constexpr std::size_t kMaxDepth = 200;
inline constexpr std::size_t kMaxTerms = 200'000;
inline constexpr std::size_t kMaxStateVariables = 32;
inline constexpr std::size_t kMaxVariables = 4096;
inline constexpr std::size_t kMaxNames = 16'384;
inline constexpr int kMaxListDepth = 8;

/// Rules with no `state` line describe only an input.
enum class Play { required, optional };

/// The rules in their normal form. Throws InputError at the first mistake.
[[nodiscard]] Game parse_game(text::Source source, Play play = Play::required);
[[nodiscard]] Game parse_game(std::string rules, std::string name = "<rules>");

/// Which names an expression outside the rules can use.
enum class Vocabulary {
  opening,  ///< what is read
  part,     ///< the state variables, and what is read under other names
};

/// An expression about a game, such as a claim, which `let`s may lead. The game gains the slots of
/// its loops.
[[nodiscard]] Expr parse_expression(Game& game, const SourceText& source, Type type,
                                    Vocabulary vocabulary);

/// Integers as the rules language writes them, apart by spaces, commas or brackets.
[[nodiscard]] std::vector<Int128> parse_integers(const std::string& text,
                                                 const std::string& source_name);

}  // namespace referee::rules
