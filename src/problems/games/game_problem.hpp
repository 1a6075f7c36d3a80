#pragma once

#include <memory>

#include "problems/problem.hpp"
#include "rules/parser.hpp"
#include "text/source.hpp"

namespace referee::problems {

/// What the catalogue knows of a game that its file does not say.
struct CataloguePlace {
  std::string name;
  bool has_own_format = false;
  std::vector<std::string> twins;
};

/// The problem that a rules file states. Its title, judges and statement come from the comment that
/// opens the file, if that reads `# Title (Judge 1, Judge 2): the game.`
[[nodiscard]] std::unique_ptr<Problem> game_problem(text::Source rules,
                                                    const CataloguePlace& place = {},
                                                    rules::Play play = rules::Play::required);

/// What messages call rules that are in no file.
inline constexpr const char* kTypedRulesName = "<rules>";

/// The problem of such rules.
[[nodiscard]] std::unique_ptr<Problem> typed_problem(std::string rules,
                                                     rules::Play play = rules::Play::required);

}  // namespace referee::problems
