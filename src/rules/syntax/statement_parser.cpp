#include "rules/syntax/statement_parser.hpp"

#include <fmt/format.h>

#include <array>

#include "rules/parser.hpp"
#include "text/display.hpp"

namespace referee::rules {

void StatementParser::parse_all(Play play) {
  while (tokens_.peek().kind != Token::Kind::end_of_rules) {
    parse_statement();
    if (!tokens_.peek().ends_statement()) tokens_.fail_here("the end of the statement");
    tokens_.take();
  }
  const bool is_only_input = !game_.inputs.empty() && game_.moves.empty() && game_.outputs.empty();
  if (game_.state.empty() && play == Play::optional && is_only_input) {
    finish_input();
    finish_output();
    if (game_.method) game_.method->result = Type::unknown;
    return;
  }
  if (game_.state.empty()) fail({}, "the rules need a 'state' line, such as 'state n'");
  finish_opening();
  finish_input();
  finish_scoring();
  finish_output();
}

std::vector<Type::Base> StatementParser::state_bases() const {
  std::vector<Type::Base> bases(game_.state.size(), Type::Base::unknown);
  for (std::size_t index = 0; index < builder_.evidence.size(); ++index) {
    const auto [at_opening, elsewhere] = builder_.evidence[index];
    bases[index] = at_opening.value_or(elsewhere.value_or(Type::Base::unknown));
  }
  return bases;
}

void StatementParser::parse_statement() {
  using Self = StatementParser;
  enum Trait { kOnce = 1, kSeesState = 2 };
  struct Statement {
    const char* word;
    void (Self::*parse)(const Token&);
    int traits;
  };
  static constexpr auto kStatements = std::to_array<Statement>({
      {"state", &Self::parse_state, kOnce},
      {"move", &Self::parse_move, kSeesState},
      {"first", &Self::parse_player, kSeesState},
      {"second", &Self::parse_player, kSeesState},
      {"lose", &Self::parse_ending, kSeesState},
      {"win", &Self::parse_ending, kSeesState},
      {"draw", &Self::parse_ending, kSeesState},
      {"end", &Self::parse_ending, kSeesState},
      {"misere", &Self::parse_misere, kOnce},
      {"let", &Self::parse_let, kSeesState},
      {"read", &Self::parse_read, 0},
      {"cases", &Self::parse_cases, kOnce},
      {"total", &Self::parse_total, 0},
      {"promise", &Self::parse_promise, 0},
      {"start", &Self::parse_start, kOnce},
      {"print", &Self::parse_print, kOnce},
      {"output", &Self::parse_output, 0},
      {"sample", &Self::parse_sample, 0},
      {"ignore", &Self::parse_ignore, kOnce},
      {"method", &Self::parse_method, kOnce},
      {"limit", &Self::parse_limit, kOnce},
  });
  const Token& word = tokens_.peek();
  std::vector<std::string> words;
  for (const auto& [spelling, parse, traits] : kStatements) {
    words.emplace_back(spelling);
    if (!word.is(spelling)) continue;
    const auto [earlier, is_first] = seen_.emplace(word.text, word.where);
    if ((traits & kOnce) != 0 && !is_first)
      fail(word.where, fmt::format("there is a '{}' statement already, on line {}", word.text,
                                   earlier->second.line));
    expressions_.scope().sees_state = (traits & kSeesState) != 0;
    return (this->*parse)(tokens_.take());
  }
  const std::string hint = word.kind == Token::Kind::word ? text::suggestion(word.text, words) : "";
  tokens_.fail_here(hint.empty() ? "a statement such as 'state' or 'move'" : "a statement" + hint);
}

const Token& StatementParser::take_new_name(std::optional<Role> role) {
  const Token& name = expressions_.take_name();
  const char kind = !role ? 'l' : role == Role::state ? 's' : 'r';
  std::string& kinds = declared_[name.text];
  if (!kinds.empty() && (kind == 'l' || kinds.find_first_of({kind, 'l'}) != std::string::npos))
    fail(name.where, text::quote(name.text) + " is defined already");
  kinds += kind;
  return name;
}

Expr StatementParser::kept(Expr expression, Place place) {
  terms_ += expression->size;
  if (terms_ > kMaxTerms)
    game_.source.refuse(
        tokens_.peek().where,
        fmt::format("the limit is {} terms, with each 'let' written out", kMaxTerms));
  std::ignore = any_node(expression, [&](const Expr& node) {
    if (is_question(node->op) && place != Place::output)
      fail(node->where, fmt::format("'{}' is a question, which can stand only in 'output'",
                                    node->builtin->name));
    const Role role = node->op == Op::variable ? game_.variables[node->slot].role : Role::loop;
    if (role == Role::case_number && place != Place::output)
      fail(node->where, "'case' can stand only in 'output'");
    if (role == Role::score && place != Place::objective)
      fail(node->where, fmt::format("'{}' can stand only in 'first maximizes' or 'first minimizes'",
                                    game_.name_of(node->slot)));
    return false;
  });
  return expression;
}

void StatementParser::keep_clauses(std::span<const Clause> clauses, Place place) {
  for (const Clause& clause : clauses) kept(clause.expression, place);
}

void StatementParser::parse_let(const Token& /*word*/) {
  Definition definition = expressions_.parse_definition(take_new_name(std::nullopt).text);
  if (definition.meaning) game_.lets.push_back({definition.name, definition.meaning});
  expressions_.define(std::move(definition));
}

}  // namespace referee::rules
