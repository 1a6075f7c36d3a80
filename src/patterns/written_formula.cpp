#include "patterns/written_formula.hpp"

#include "patterns/point.hpp"
#include "patterns/wording/wording.hpp"
#include "rules/printer.hpp"

namespace referee::patterns {

rules::Expr written_formula(const synthesis::Term& term, rules::Vocabulary vocabulary,
                            rules::Type type, rules::Game& game) {
  constexpr std::size_t kLongestFormula = 400;
  return unless_faulty([&]() -> rules::Expr {
    rules::Game draft = game;
    const rules::Expr tidy =
        tidied(parse_expression(draft, {"<formula>", term.text()}, type, vocabulary), draft);
    name_loops(tidy, draft);
    if (with_names(tidy, draft).in_one_line().size() > kLongestFormula) return nullptr;
    return parse_expression(game, {"<formula>", to_text(tidy, draft)}, type, vocabulary);
  });
}

}  // namespace referee::patterns
