#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "rules/game.hpp"
#include "rules/syntax/lexer.hpp"
#include "rules/syntax/operators.hpp"

namespace referee::rules {

/// Parses and checks expressions, and knows the names that they may use.
class ExpressionParser {
 public:
  ExpressionParser(Game& game, TokenStream& tokens) : game_(game), tokens_(tokens) {}

  /// In `read` and `start` the state is out of sight, so that it hides nothing that was read.
  void set_state_visible(bool visible) { state_visible_ = visible; }

  /// Takes a word that may name something new.
  [[nodiscard]] const Token& take_name();
  /// Gives a new slot. Nothing can use it until define() is called.
  [[nodiscard]] std::size_t add_variable(const Token& name, Role role, std::size_t index = 0);
  /// A later meaning of a name hides an earlier one.
  void define(const std::string& name, Expr meaning);
  /// Gives the name of a state variable or input its usual meaning.
  void define(std::size_t slot);
  /// The latest meaning of the name, or null.
  [[nodiscard]] Expr find(const std::string& name) const;

  [[nodiscard]] Expr parse(Precedence loosest = Precedence::choice);
  [[nodiscard]] Expr parse(Type type, Precedence loosest = Precedence::choice);

  struct Generator {
    Expr element;
    std::vector<Clause> clauses;
  };
  /// An element and the clauses after it, whose names it may use.
  [[nodiscard]] Generator parse_generator();

  /// An integer, a tuple, a list of positions or a list that was read, as a position.
  [[nodiscard]] Expr as_position(const Expr& expression, text::Position where);

 private:
  struct Name {
    std::string name;
    Expr meaning;
  };

  [[nodiscard]] Expr parse_infix(Precedence loosest);
  [[nodiscard]] Expr parse_comparisons(Expr left, text::Position left_start);
  [[nodiscard]] Expr parse_choice(const Expr& condition, text::Position start);
  [[nodiscard]] Expr parse_operand(Precedence loosest);
  [[nodiscard]] Expr parse_name();
  [[nodiscard]] Expr parse_call();
  [[nodiscard]] Expr parse_fold(const Token& name, Op op);
  [[nodiscard]] Expr parse_brackets();
  [[nodiscard]] Expr parse_sum();
  [[nodiscard]] std::vector<Expr> parse_integers(std::string_view closer);
  [[nodiscard]] std::vector<Clause> parse_clauses();
  [[nodiscard]] std::size_t distance_to_clauses() const;
  [[nodiscard]] Expr checked(Expression expression) const;
  void require(Type type, const Expr& expression, text::Position where) const;

  Game& game_;
  TokenStream& tokens_;
  std::vector<Name> names_;
  bool state_visible_ = true;
  std::size_t nesting_ = 0;
};

}  // namespace referee::rules
