#include "patterns/by_automata.hpp"

#include "patterns/proof/words/word_proof.hpp"
#include "patterns/proof_plan.hpp"
#include "patterns/wording/wording.hpp"

namespace referee::patterns {
namespace {

rules::Expr read_back(const std::string& text, rules::Type type, const Aim& aim,
                      rules::Game& game) {
  rules::Expr expression = unless_faulty(
      [&] { return parse_expression(game, {"<formula>", text}, type, aim.vocabulary()); });
  if (expression) name_loops(expression, game);
  return expression;
}

}  // namespace

std::optional<Finding> finding_from(AutomatonAnswer answer, rules::Game game, const Aim& aim) {
  const rules::Expr formula = read_back(answer.formula, aim.type(), aim, game);
  if (!formula) return std::nullopt;
  Finding finding{.game = std::make_shared<const rules::Game>(std::move(game)),
                  .aim = aim,
                  .formula = formula,
                  .mona = std::move(answer.mona),
                  .automaton = std::move(answer.drawing)};
  accept(std::move(answer.proof), finding);
  return finding;
}

std::optional<Finding> find_lost_words(rules::Game game, const Aim& aim, Persistence persistence,
                                       rules::Budget& budget) {
  std::optional<WordAnswer> found = learn_lost_words(game, aim, persistence, budget);
  if (!found) return std::nullopt;
  found->answer.proof.domain = read_back(found->domain, rules::Type::condition, aim, game);
  if (!found->answer.proof.domain) return std::nullopt;
  return finding_from(std::move(found->answer), std::move(game), aim);
}

}  // namespace referee::patterns
