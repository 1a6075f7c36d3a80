#pragma once

#include <functional>
#include <string>
#include <vector>

#include "codegen/solution.hpp"
#include "codegen/translator.hpp"

namespace referee::codegen {

/// The part of a program that depends on how the game is solved.
struct Strategy {
  /// Paragraphs for the comment at the top.
  std::vector<std::string> description;
  std::vector<std::string> notes;
  /// The functions and tables that the rest uses.
  std::string code;
  /// Statements that come before a case's first question.
  std::string preparation;
  /// Statements that return whether the player to move wins at a position or, if there are draws,
  /// kWin, kLoss or kDraw.
  std::function<std::string(const Expr& position)> outcome;
  bool has_draws = false;
  /// The function that gives a part's Grundy value; empty if there is none.
  std::string grundy;
  /// Like `outcome`, for what the player to move gains and for the length of play. Either may be
  /// null.
  std::function<std::string(const Expr& position)> score;
  std::function<std::string(const Expr& position)> length;
  double work_for_part = 0;  ///< in nanoseconds, where `output` asks about one
  /// Of all but the output.
  Estimate estimate;
};

/// Puts the comment, the support functions, the input and the output round a strategy.
[[nodiscard]] Solution assemble(Translator& translator, const Heading& heading, Strategy strategy);

/// For each state variable, its values in the parts of any position that the output asks about.
[[nodiscard]] std::vector<Interval> asked_box(const rules::Game& game, rules::Budget& budget);

/// Gives the statement that adds a part to the variable. `is_odd` is a condition on the part's
/// count, or empty if that is 1.
using AddPart = std::function<std::string(const std::string& variable, const std::string& value,
                                          const std::string& is_odd)>;

[[nodiscard]] std::string add_by_xor(const std::string& variable, const std::string& value,
                                     const std::string& is_odd);

/// Statements that declare a variable, add up a function over a position's parts in it, and then
/// `use` it.
[[nodiscard]] std::string over_parts(Translator& translator, const Expr& position,
                                     const std::string& function, const std::string& type,
                                     const std::function<std::string(const std::string&)>& use,
                                     const AddPart& add = add_by_xor);

/// Strategy::outcome where the function gives Grundy values of that type.
[[nodiscard]] std::function<std::string(const Expr&)> outcome_by_grundy(Translator& translator,
                                                                        std::string function,
                                                                        std::string type);

}  // namespace referee::codegen
