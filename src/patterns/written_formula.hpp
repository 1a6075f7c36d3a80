#pragma once

#include "patterns/synthesis/term.hpp"
#include "rules/parser.hpp"

namespace referee::patterns {

/// The term, tidied and read back from the text that the user will see. The game gains the slots of
/// its loops. Null if that text is too long.
[[nodiscard]] rules::Expr written_formula(const synthesis::Term& term, rules::Vocabulary vocabulary,
                                          rules::Type type, rules::Game& game);

}  // namespace referee::patterns
