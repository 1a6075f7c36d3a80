#include "rules/parser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <map>
#include <utility>

#include "rules/syntax/expression_parser.hpp"
#include "text/decoder.hpp"
#include "text/display.hpp"

namespace referee::rules {
namespace {

using format::Framing;
using Kind = Token::Kind;

constexpr Int128 kLargestUnreadState = 1'000'000'000'000'000'000;

class StatementParser {
 public:
  explicit StatementParser(Game& game)
      : game_(game), tokens_(game.source), expressions_(game, tokens_) {}

  void parse_all() {
    while (tokens_.peek().kind != Kind::end_of_rules) {
      parse_statement();
      if (!tokens_.peek().ends_statement()) tokens_.fail_here("the end of the statement");
      tokens_.take();
    }
    if (game_.state.empty())
      game_.source.fail({}, "the rules need a 'state' line, such as 'state n'");
    if (!game_.start) start_from_inputs();
    if (game_.inputs.empty()) game_.framing = Framing::one;
    if (game_.framing == Framing::until_zero && game_.inputs.front().length) {
      game_.source.fail(seen_.at("cases"), "'until 0' needs a case that starts with a number");
    }
  }

 private:
  struct Statement {
    const char* word;
    void (StatementParser::*parse)(const Token&);
    bool once;
  };

  void parse_statement() {
    using Self = StatementParser;
    static constexpr auto kStatements = std::to_array<Statement>({
        {"state", &Self::parse_state, true},
        {"move", &Self::parse_move, false},
        {"first", &Self::parse_move, false},
        {"second", &Self::parse_move, false},
        {"lose", &Self::parse_ending, false},
        {"win", &Self::parse_ending, false},
        {"draw", &Self::parse_ending, false},
        {"misere", &Self::parse_misere, true},
        {"let", &Self::parse_let, false},
        {"read", &Self::parse_read, false},
        {"cases", &Self::parse_cases, true},
        {"total", &Self::parse_total, false},
        {"start", &Self::parse_start, true},
        {"print", &Self::parse_print, true},
        {"limit", &Self::parse_limit, true},
    });
    const Token& word = tokens_.peek();
    std::vector<std::string> words;
    for (const auto& [spelling, parse, once] : kStatements) {
      words.emplace_back(spelling);
      if (!word.is(spelling)) continue;
      const auto [earlier, is_first] = seen_.emplace(word.text, word.where);
      if (once && !is_first) {
        game_.source.fail(word.where, fmt::format("there is a '{}' statement already, on line {}",
                                                  word.text, earlier->second.line));
      }
      expressions_.set_state_visible(!word.is("read") && !word.is("start"));
      return (this->*parse)(tokens_.take());
    }
    const std::string hint = word.kind == Kind::word ? text::suggestion(word.text, words) : "";
    tokens_.fail_here(hint.empty() ? "a statement such as 'state' or 'move'"
                                   : "a statement" + hint);
  }

  /// A state variable and an input may share a name. Nothing else may.
  const Token& take_new_name(std::optional<Role> role) {
    const Token& name = expressions_.take_name();
    const char kind = !role ? 'l' : role == Role::state ? 's' : 'r';
    std::string& kinds = declared_[name.text];
    if (!kinds.empty() && (kind == 'l' || kinds.find_first_of({kind, 'l'}) != std::string::npos)) {
      game_.source.fail(name.where, text::quote(name.text) + " is defined already");
    }
    kinds += kind;
    return name;
  }

  /// Counts the expression toward the size of the rules.
  Expr kept(Expr expression) {
    terms_ += expression->size;
    if (terms_ > kMaxTerms) {
      game_.source.refuse(
          tokens_.peek().where,
          fmt::format("the limit is {} terms, with each 'let' written out", kMaxTerms));
    }
    return expression;
  }

  void parse_state(const Token& /*word*/) {
    do {
      const Token& name = take_new_name(Role::state);
      if (game_.state.size() == kMaxStateVariables) {
        game_.source.refuse(name.where,
                            fmt::format("the limit is {} state variables", kMaxStateVariables));
      }
      game_.state.push_back(expressions_.add_variable(name, Role::state, game_.state.size()));
      expressions_.define(game_.state.back());
      state_places_.push_back(name.where);
    } while (tokens_.accept(","));
  }

  void parse_move(const Token& word) {
    MoveRule move{.where = word.where};
    if (!word.is("move")) {
      move.only_for = word.is("first") ? Player::first : Player::second;
      tokens_.expect("move");
    }
    if (game_.state.empty()) game_.source.fail(word.where, "a move needs a 'state' line before it");
    const text::Position start = tokens_.peek().where;
    auto [element, clauses] = expressions_.parse_generator();
    move.position = kept(expressions_.as_position(element, start));
    for (const Clause& clause : clauses) kept(clause.expression);
    move.clauses = std::move(clauses);
    game_.moves.push_back(std::move(move));
  }

  void parse_ending(const Token& word) {
    tokens_.expect("if");
    const Outcome outcome = word.is("lose")  ? Outcome::loss
                            : word.is("win") ? Outcome::win
                                             : Outcome::draw;
    game_.endings.push_back({outcome, kept(expressions_.parse(Type::condition))});
  }

  void parse_misere(const Token& /*word*/) { game_.misere = true; }

  void parse_let(const Token& /*word*/) {
    const Token& name = take_new_name(std::nullopt);
    tokens_.expect("=");
    expressions_.define(name.text, expressions_.parse());
  }

  [[nodiscard]] bool is_lines_of_ahead() const {
    for (std::size_t ahead = 0; !tokens_.peek(ahead).ends_statement(); ++ahead) {
      if (tokens_.peek(ahead).is("lines") && tokens_.peek(ahead + 1).is("of")) return true;
    }
    return false;
  }

  std::pair<Expr, Expr> parse_limits() {
    const text::Position start = tokens_.peek().where;
    const Expr range = kept(expressions_.parse());
    if (range->op != Op::range)
      game_.source.fail(start, "expected the limits as a range, such as 1..1e9");
    return {range->operands[0], range->operands[1]};
  }

  void parse_read(const Token& /*word*/) {
    InputLine line;
    if (is_lines_of_ahead()) {
      line.repeats = kept(expressions_.parse(Type::integer));
      tokens_.expect("lines");
      tokens_.expect("of");
    }
    const std::size_t first = game_.inputs.size();
    do {
      const Token& name = take_new_name(Role::input);
      Input input{.length = line.repeats};
      if (!line.repeats && tokens_.accept("[")) {
        input.length = kept(expressions_.parse(Type::integer));
        tokens_.expect("]");
      }
      tokens_.expect("in");
      std::tie(input.low, input.high) = parse_limits();
      input.slot = expressions_.add_variable(name, input.length ? Role::input_list : Role::input,
                                             game_.inputs.size());
      game_.inputs.push_back(input);
      if (line.repeats) {
        expressions_.define(name.text, variable(input.slot));
      } else {
        expressions_.define(input.slot);
      }
    } while (tokens_.accept(","));
    for (std::size_t index = first; line.repeats && index < game_.inputs.size(); ++index) {
      expressions_.define(game_.inputs[index].slot);
    }
    line.input_count = game_.inputs.size() - first;
    game_.lines.push_back(line);
  }

  void require_constant(const Expr& expression, text::Position where) const {
    if (uses(expression,
             [&](std::size_t slot) { return game_.variables[slot].role != Role::loop; })) {
      game_.source.fail(where, "this cannot depend on the state or on what is read");
    }
  }

  void parse_cases(const Token& /*word*/) {
    if (tokens_.accept("one")) {
      game_.framing = Framing::one;
    } else if (tokens_.accept("counted")) {
      tokens_.expect("in");
      game_.framing = Framing::counted;
      const text::Position start = tokens_.peek().where;
      std::tie(game_.fewest_cases, game_.most_cases) = parse_limits();
      require_constant(game_.fewest_cases, start);
      require_constant(game_.most_cases, start);
    } else if (!tokens_.accept("until")) {
      tokens_.fail_here("'until eof', 'until 0', 'counted in A..B' or 'one'");
    } else if (tokens_.peek().kind == Kind::number && tokens_.peek().text == "0") {
      tokens_.take();
      game_.framing = Framing::until_zero;
    } else if (!tokens_.accept("eof")) {
      tokens_.fail_here("'eof' or 0");
    }
  }

  [[nodiscard]] Input* find_input(const std::string& name) {
    const auto found = std::ranges::find_if(
        game_.inputs, [&](const Input& input) { return game_.name_of(input.slot) == name; });
    return found == game_.inputs.end() ? nullptr : &*found;
  }

  [[nodiscard]] std::string suggest_input(const std::string& misspelt) const {
    std::vector<std::string> names;
    names.reserve(game_.inputs.size());
    for (const Input& input : game_.inputs) names.push_back(game_.name_of(input.slot));
    return text::suggestion(misspelt, names);
  }

  void parse_total(const Token& /*word*/) {
    const Token& name = expressions_.take_name();
    Input* input = find_input(name.text);
    if (input == nullptr) {
      game_.source.fail(name.where,
                        text::quote(name.text) + " has not been read" + suggest_input(name.text));
    }
    tokens_.expect("<=");
    const text::Position start = tokens_.peek().where;
    input->total = kept(expressions_.parse(Type::integer));
    require_constant(input->total, start);
  }

  void parse_start(const Token& /*word*/) {
    const text::Position start = tokens_.peek().where;
    game_.start = kept(expressions_.as_position(expressions_.parse(), start));
  }

  void parse_print(const Token& /*word*/) {
    for (std::size_t index = 0; index < game_.answers.size(); ++index) {
      if (index == 2 && !tokens_.peek().is(",")) return;
      if (index > 0) tokens_.expect(",");
      if (tokens_.peek().kind != Kind::string) tokens_.fail_here("an answer in double quotes");
      game_.answers[index] = tokens_.take().text;
    }
  }

  void parse_limit(const Token& /*word*/) {
    do {
      const Token& amount = tokens_.peek();
      constexpr double kLargest = 1e6;
      const double value =
          amount.kind == Kind::number ? std::strtod(amount.text.c_str(), nullptr) : 0;
      if (value <= 0 || value > kLargest)
        tokens_.fail_here("a time or a size, such as 0.5 s or 64 MB");
      tokens_.take();
      if (const bool whole = tokens_.accept("s"); whole || tokens_.accept("ms")) {
        game_.seconds = whole ? value : value / 1000;
      } else if (const bool small = tokens_.accept("MB"); small || tokens_.accept("GB")) {
        game_.megabytes = static_cast<std::uint64_t>(std::ceil(small ? value : value * 1024));
      } else {
        tokens_.fail_here("a unit: s, ms, MB or GB");
      }
    } while (tokens_.accept(","));
  }

  void read_the_state() {
    for (const std::size_t slot : game_.state) {
      const std::size_t input = expressions_.add_variable({.text = game_.name_of(slot)},
                                                          Role::input, game_.inputs.size());
      game_.inputs.push_back({input, number(0), number(kLargestUnreadState)});
    }
    game_.lines.push_back({game_.state.size()});
  }

  void start_from_inputs() {
    if (game_.inputs.empty()) read_the_state();
    std::vector<Expr> values;
    for (std::size_t index = 0; index < game_.state.size(); ++index) {
      const std::string name = game_.name_of(game_.state[index]);
      const Input* input = find_input(name);
      if (input == nullptr || (input->length && game_.state.size() > 1)) {
        game_.source.fail(
            state_places_[index],
            fmt::format("no number is read under the name {}, so the rules need a 'start' line{}",
                        text::quote(name), input == nullptr ? suggest_input(name) : ""));
      }
      if (input->length) {
        game_.start = expressions_.as_position(make({.op = Op::list, .slot = input->slot}),
                                               state_places_[index]);
        return;
      }
      values.push_back(variable(input->slot));
    }
    game_.start = make(Op::part, values, state_places_.front());
  }

  Game& game_;
  TokenStream tokens_;
  ExpressionParser expressions_;
  std::map<std::string, text::Position> seen_;   // the first statement of each kind
  std::map<std::string, std::string> declared_;  // for each name: (s)tate, (r)ead, (l)et
  std::vector<text::Position> state_places_;
  std::size_t terms_ = 0;
};

}  // namespace

Game parse_game(text::Source source) {
  Game game;
  game.source.name = source.name;
  game.source.text = text::read_text(std::move(source), kMaxRulesBytes);
  StatementParser(game).parse_all();
  return game;
}

Game parse_game(std::string rules, std::string name) {
  return parse_game(text::string_source(std::move(name), std::move(rules)));
}

Expr parse_expression(Game& game, const SourceText& source, Type type, Vocabulary vocabulary) {
  TokenStream tokens(source);
  ExpressionParser parser(game, tokens);
  for (const Input& input : game.inputs) parser.define(input.slot);
  for (const std::size_t slot : game.state) parser.define(slot);
  parser.set_state_visible(vocabulary == Vocabulary::part);
  Expr parsed = parser.parse(type);
  if (tokens.peek().kind == Kind::end_of_statement) tokens.take();
  if (tokens.peek().kind != Kind::end_of_rules) tokens.fail_here("the end of the expression");
  return parsed;
}

}  // namespace referee::rules
