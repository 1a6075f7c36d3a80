#pragma once

#include <string>
#include <vector>

#include "codegen/solution.hpp"
#include "codegen/translator.hpp"

namespace referee::codegen {

/// The part of a program that depends on how the game is solved.
struct Method {
  /// Paragraphs for the comment at the top.
  std::vector<std::string> description;
  std::vector<std::string> notes;
  /// Defines `bool opener_wins()` for the case that has been read or, if there are draws,
  /// `opener_outcome()`, which gives kWin, kLoss or kDraw.
  std::string code;
  bool has_draws = false;
};

/// Puts the comment, the support functions, the reading and the printing round a method.
[[nodiscard]] Solution assemble(Translator& translator, const Heading& heading, Method method);

/// For each state variable, its values in the parts of any opening.
[[nodiscard]] std::vector<Interval> opening_box(const rules::Game& game, const Bounds& bounds);

/// Statements that leave in `nimber` the xor of a function over the opening's parts.
[[nodiscard]] std::string xor_over_opening(Translator& translator, const std::string& function,
                                           Width width);

}  // namespace referee::codegen
