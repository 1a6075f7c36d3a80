#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "rules/parser.hpp"
#include "rules/syntax/expression_parser.hpp"

namespace referee::rules {

/// One reading of a rules file.
class StatementParser {
 public:
  /// `state_bases` is what earlier readings found the state variables to hold. The game must
  /// outlive the parser.
  StatementParser(Game& game, const TokenStream& tokens, std::span<const Type::Base> state_bases)
      : game_(game),
        tokens_(tokens),
        expressions_(game, tokens_),
        builder_(expressions_.builder()),
        state_bases_(state_bases) {}

  void parse_all(Play play);
  /// For each state variable, what this reading found it to hold.
  [[nodiscard]] std::vector<Type::Base> state_bases() const;

 private:
  /// Which of the special names and questions an expression may use.
  enum class Place { play, objective, output };

  // statement_parser.cpp
  void parse_statement();
  void parse_let(const Token& word);
  /// A state variable and an input may share a name. Nothing else may.
  const Token& take_new_name(std::optional<Role> role);
  /// Counts the expression toward the size of the rules, and checks that it may stand there.
  Expr kept(Expr expression, Place place = Place::play);
  void keep_clauses(std::span<const Clause> clauses, Place place = Place::play);
  [[noreturn]] void fail(text::Position where, std::string_view message) const {
    game_.source.fail(where, message);
  }

  // input_statements.cpp
  void parse_read(const Token& word);
  void parse_input(const Expr& repeats);
  void parse_limit_of(Input& input);
  void parse_cases(const Token& word);
  void parse_total(const Token& word);
  void parse_promise(const Token& word);
  void require_constant(const Expr& expression, text::Position where) const;
  [[nodiscard]] Input* find_input(const std::string& name);
  [[nodiscard]] std::string suggest_input(const std::string& misspelt) const;
  void finish_input();

  // play_statements.cpp
  void parse_state(const Token& word);
  void parse_start(const Token& word);
  void parse_player(const Token& word);
  void parse_move(const Token& word);
  void parse_move_of(std::optional<Player> player, text::Position where);
  [[nodiscard]] bool is_change_ahead() const;
  void parse_changes(MoveRule& move);
  void parse_ending(const Token& word);
  void parse_objective(bool maximizes);
  void parse_misere(const Token& word);
  void read_the_state();
  void finish_opening();
  void finish_scoring();

  // output_statements.cpp
  void parse_print(const Token& word);
  void parse_output(const Token& word);
  void parse_sample(const Token& word);
  void parse_ignore(const Token& word);
  void parse_method(const Token& word);
  void parse_limit(const Token& word);
  [[nodiscard]] bool asks_about_opening() const;
  void finish_output();

  Game& game_;
  TokenStream tokens_;
  ExpressionParser expressions_;
  TreeBuilder& builder_;
  std::span<const Type::Base> state_bases_;
  std::map<std::string, text::Position> seen_;   // the first statement of each kind
  std::map<std::string, std::string> declared_;  // for each name: (s)tate, (r)ead, (l)et
  std::vector<text::Position> state_places_;
  std::vector<Operand> openings_;                // of each state variable; null where it has none
  std::optional<text::Position> first_verdict_;  // an ending that says who wins, or `misere`
  std::size_t terms_ = 0;
};

}  // namespace referee::rules
