#include "rules/parser.hpp"

#include <algorithm>
#include <array>

#include "rules/negative_moves.hpp"
#include "rules/normalise.hpp"
#include "rules/syntax/statement_parser.hpp"
#include "text/decoder.hpp"

namespace referee::rules {

// What a state variable holds may show only at its last use. So the rules are read again with what
// the last reading learnt, until nothing is unknown.
Game parse_game(text::Source source, Play play) {
  SourceText text{source.name};
  text.text = text::read_text(std::move(source), kMaxRulesBytes);
  const TokenStream tokens(text);
  for (std::vector<Type::Base> bases;;) {
    Game game{.source = text};
    StatementParser parser(game, tokens, bases);
    parser.parse_all(play);
    if (game.state.empty()) return normalised(std::move(game));
    if (!bases.empty() && std::ranges::count(bases, Type::Base::unknown) == 0) {
      warn_of_negative_moves(game);
      return normalised(std::move(game));
    }
    const std::vector<Type::Base> learnt = parser.state_bases();
    bases.resize(learnt.size(), Type::Base::unknown);
    bool has_learnt = false;
    for (std::size_t index = 0; index < bases.size(); ++index) {
      if (bases[index] != Type::Base::unknown) continue;
      bases[index] = learnt[index];
      has_learnt = has_learnt || learnt[index] != Type::Base::unknown;
    }
    if (!has_learnt) std::ranges::replace(bases, Type::Base::unknown, Type::Base::integer);
  }
}

Game parse_game(std::string rules, std::string name) {
  return parse_game(text::string_source(std::move(name), std::move(rules)));
}

Expr parse_expression(Game& game, const SourceText& source, Type type, Vocabulary vocabulary) {
  TokenStream tokens(source);
  ExpressionParser parser(game, tokens);
  for (const Input& input : game.inputs) parser.define(input.slot);
  for (const std::size_t slot : game.state) parser.define(slot);
  parser.scope().sees_state = vocabulary == Vocabulary::part;
  while (tokens.peek().is("let") && ExpressionParser::is_name(tokens.peek(1))) {
    tokens.take();
    parser.define(parser.parse_definition(parser.take_name().text));
    if (tokens.peek().kind != Token::Kind::end_of_statement)
      tokens.fail_here("';' and then the expression");
    tokens.take();
  }
  Expr parsed = parser.parse(type);
  if (tokens.peek().kind == Token::Kind::end_of_statement) tokens.take();
  if (tokens.peek().kind != Token::Kind::end_of_rules)
    tokens.fail_here("the end of the expression");
  const auto is_named = [&](std::size_t slot) {
    return game.is_state(slot) || game.variables[slot].role == Role::input;
  };
  if (parsed->asks || !std::ranges::all_of(parsed->free_slots, is_named))
    source.fail({}, "this can use only the state and what is read");
  return parsed;
}

std::vector<Int128> parse_integers(const std::string& text, const std::string& source_name) {
  const SourceText source{source_name, text};
  TokenStream tokens(source);
  std::vector<Int128> values;
  while (!tokens.peek().ends_statement()) {
    const auto accept = [&](const char* symbol) { return tokens.accept(symbol); };
    if (std::ranges::any_of(std::array{",", "(", ")", "[", "]", "{", "}"}, accept)) continue;
    const bool negative = tokens.accept("-");
    if (tokens.peek().kind != Token::Kind::number) tokens.fail_here("an integer");
    const Int128 value = integer_value(tokens.take(), source);
    values.push_back(negative ? -value : value);
  }
  if (tokens.peek(1).kind != Token::Kind::end_of_rules) tokens.fail_here("an integer");
  return values;
}

}  // namespace referee::rules
