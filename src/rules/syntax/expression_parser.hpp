#pragma once

#include <string>
#include <vector>

#include "rules/game.hpp"
#include "rules/syntax/lexer.hpp"
#include "rules/syntax/scope.hpp"
#include "rules/syntax/tree_builder.hpp"

namespace referee::rules {

/// Parses expressions, and knows the names that they may use.
class ExpressionParser {
 public:
  /// Both must outlive it.
  ExpressionParser(Game& game, TokenStream& tokens)
      : game_(game), tokens_(tokens), builder_(game, tokens.source()) {}

  [[nodiscard]] Scope& scope() { return scope_; }
  [[nodiscard]] TreeBuilder& builder() { return builder_; }

  [[nodiscard]] static bool is_name(const Token& token);
  /// Takes a word that may name something new.
  [[nodiscard]] const Token& take_name();
  void define(Definition definition);
  /// Gives the name of a state variable or input its usual meaning.
  void define(std::size_t slot);
  /// Parses what follows the name in a `let`.
  [[nodiscard]] Definition parse_definition(const std::string& name);

  [[nodiscard]] Operand parse(Precedence loosest = Precedence::choice);
  [[nodiscard]] Expr parse(Type type, Precedence loosest = Precedence::choice);
  /// An index, which counts from the end if it is a negative literal.
  [[nodiscard]] Operand parse_index();

  /// Calls `parse_head` for what stands before the clauses, if any, with their names in sight. The
  /// head ends at a comma unless `has_commas`.
  [[nodiscard]] std::vector<Clause> parse_with_clauses(bool has_commas,
                                                       const std::function<void()>& parse_head);

  /// The slots of `first_score` and `second_score`, where those may stand.
  std::optional<std::array<std::size_t, 2>> score_slots;

 private:
  // expression_parser.cpp
  [[nodiscard]] Operand parse_infix(Precedence loosest);
  [[nodiscard]] Expr parse_comparisons(Operand left);
  [[nodiscard]] Expr parse_operand(Precedence loosest);
  [[nodiscard]] Expr parse_atom();
  [[nodiscard]] Expr parse_subscript(const Operand& list);
  [[nodiscard]] Expr parse_brackets();
  [[nodiscard]] Expr parse_list(std::string_view closer);
  [[nodiscard]] Operand parse_item(bool& has_clauses);
  [[nodiscard]] Expr parse_scan(text::Position where);
  [[nodiscard]] Expr parse_climb(text::Position where);
  [[nodiscard]] std::vector<Clause> parse_clauses();
  void parse_loop(std::vector<Clause>& clauses);
  [[nodiscard]] std::size_t distance_to_clauses(bool has_commas) const;

  // names.cpp
  [[nodiscard]] Expr parse_name();
  [[nodiscard]] Expr built_in_name(const Token& name);
  [[nodiscard]] Expr parse_call();
  [[nodiscard]] std::vector<Operand> parse_arguments();
  [[nodiscard]] Expr call_builtin(const Token& name, const std::vector<Operand>& arguments);
  [[nodiscard]] Expr call_prelude(const PreludeFunction& called,
                                  const std::vector<Operand>& arguments, text::Position where);
  [[nodiscard]] Expr written_out(const Function& function, const std::vector<Operand>& arguments,
                                 text::Position where);
  [[nodiscard]] Expr parse_question(const Builtin& row, text::Position where);
  [[nodiscard]] Expr visible(const Expr& meaning, const Token& name) const;

  Game& game_;
  TokenStream& tokens_;
  TreeBuilder builder_;
  Scope scope_;
  std::size_t nesting_ = 0;
  std::string being_defined_;
};

}  // namespace referee::rules
