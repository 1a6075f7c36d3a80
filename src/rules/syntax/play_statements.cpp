// The statements that say how the game is played.

#include <fmt/format.h>

#include <algorithm>

#include "rules/parser.hpp"
#include "rules/syntax/statement_parser.hpp"
#include "text/display.hpp"

namespace referee::rules {
namespace {

constexpr Int128 kLargestUnreadState = 1'000'000'000'000'000'000;

bool is_assignment(const Token& token) {
  return token.is("=") || token.is("+=") || token.is("-=") || token.is("*=") || token.is("/=");
}

/// The list with `change` applied to the item at those indices.
Expr changed_at(TreeBuilder& builder, const Expr& whole, std::span<const Operand> indices,
                const std::function<Expr(const Expr&)>& change) {
  if (indices.empty()) return change(whole);
  const Operand& index = indices.front();
  return builder.with_named(whole, "changed", index.start, [&](const Expr& list) {
    const Expr item = builder.call(Op::element, {{list, index.start}, index}, index.start);
    const Expr after = changed_at(builder, item, indices.subspan(1), change);
    return builder.call(Op::with_item, {{list, index.start}, index, {after, index.start}},
                        index.start);
  });
}

/// How much of the score the value holds. Null if it is no constant multiple of it.
Expr weight_in(const Expr& value, std::size_t score, const Game& game) {
  if (!uses(value, score)) return number(0);
  if (value->op == Op::variable) return number(1);
  const bool is_sum = value->op == Op::add || value->op == Op::subtract || value->op == Op::negate;
  if (!is_sum && value->op != Op::multiply) return nullptr;
  std::vector<Expr> operands = value->operands;
  for (Expr& operand : operands) {
    if (is_sum || uses(operand, score)) {
      operand = weight_in(operand, score, game);
    } else if (!game.is_fixed(operand)) {
      return nullptr;
    }
  }
  const bool is_squared =
      !is_sum && uses(value->operands[0], score) && uses(value->operands[1], score);
  return is_squared || std::ranges::count(operands, nullptr) > 0
             ? nullptr
             : make(value->op, operands, value->where);
}

}  // namespace

void StatementParser::parse_state(const Token& /*word*/) {
  std::vector<Variable> declared;
  do {
    Variable variable{.role = Role::state, .index = declared.size()};
    while ((tokens_.peek().is("sorted") || tokens_.peek().is("signed")) &&
           ExpressionParser::is_name(tokens_.peek(1)))
      (tokens_.take().is("sorted") ? variable.is_sorted : variable.is_signed) = true;
    const Token& name = take_new_name(Role::state);
    if (declared.size() == kMaxStateVariables)
      game_.source.refuse(name.where,
                          fmt::format("the limit is {} state variables", kMaxStateVariables));
    variable.name = name.text;
    variable.type = {declared.size() < state_bases_.size() ? state_bases_[declared.size()]
                                                           : Type::Base::unknown};
    for (; variable.type.depth < kMaxListDepth && tokens_.accept("["); ++variable.type.depth) {
      if (!tokens_.accept("]")) tokens_.fail_here("']': a list in the state has no fixed length");
    }
    if (variable.is_sorted && !variable.type.is_list())
      fail(name.where, fmt::format("only a list can be sorted; write '{}[]'", name.text));
    openings_.push_back(tokens_.accept("=") ? expressions_.parse() : Operand{});
    state_places_.push_back(name.where);
    declared.push_back(std::move(variable));
  } while (tokens_.accept(","));
  // Their slots are neighbours, so they wait for those of the openings' loops.
  for (const Variable& variable : declared) {
    game_.state.push_back(builder_.add_variable(variable, state_places_[variable.index]));
    expressions_.define(game_.state.back());
  }
}

void StatementParser::parse_start(const Token& /*word*/) {
  builder_.is_in_opening = true;
  game_.start = kept(builder_.as_position(expressions_.parse()));
  builder_.is_in_opening = false;
}

void StatementParser::parse_player(const Token& word) {
  const Player player = word.is("first") ? Player::first : Player::second;
  if (tokens_.accept("move")) return parse_move_of(player, word.where);
  if (tokens_.accept("wins")) {
    tokens_.expect("if");
    if (!first_verdict_) first_verdict_ = word.where;
    game_.endings.push_back(
        {.condition = kept(expressions_.parse(Type::condition)), .winner = player});
    return;
  }
  if (!tokens_.peek().is("maximizes") && !tokens_.peek().is("minimizes"))
    tokens_.fail_here(player == Player::first ? "'move', 'wins if', 'maximizes' or 'minimizes'"
                                              : "'move' or 'wins if'");
  if (player == Player::second)
    fail(word.where, "say what the first player wants; the second wants the opposite");
  if (game_.objective) fail(word.where, "the rules say already what the first player wants");
  parse_objective(tokens_.take().is("maximizes"));
}

void StatementParser::parse_move(const Token& word) {
  parse_move_of(std::nullopt, word.where);
}

void StatementParser::parse_move_of(std::optional<Player> player, text::Position where) {
  if (game_.state.empty()) fail(where, "a move needs a 'state' line before it");
  MoveRule move{.only_for = player, .where = where};
  move.clauses = expressions_.parse_with_clauses(/*has_commas=*/true, [&] {
    if (is_change_ahead()) {
      parse_changes(move);
    } else {
      move.position = builder_.as_position(expressions_.parse());
    }
    if (tokens_.accept("scoring")) move.score = kept(expressions_.parse(Type::integer));
    move.again = tokens_.accept("again");
  });
  kept(move.position);
  keep_clauses(move.clauses);
  game_.moves.push_back(std::move(move));
}

bool StatementParser::is_change_ahead() const {
  std::size_t ahead = 1;
  for (std::size_t depth = 0;
       !tokens_.peek(ahead).ends_statement() && (depth > 0 || tokens_.peek(ahead).is("["));
       ++ahead) {
    if (tokens_.peek(ahead).is("[")) ++depth;
    if (tokens_.peek(ahead).is("]")) --depth;
  }
  return ExpressionParser::is_name(tokens_.peek()) && is_assignment(tokens_.peek(ahead));
}

void StatementParser::parse_changes(MoveRule& move) {
  std::vector<Operand> values;
  std::vector<std::string> names;
  for (const std::size_t slot : game_.state) {
    values.push_back({game_.variable_at(slot), move.where});
    names.push_back(game_.name_of(slot));
  }
  do {
    const Token& name = expressions_.take_name();
    const auto index =
        static_cast<std::size_t>(std::ranges::find(names, name.text) - names.begin());
    if (index == names.size())
      fail(name.where, text::quote(name.text) +
                           " is not a state variable, so a move cannot change it" +
                           text::suggestion(name.text, names));
    Operand target{game_.variable_at(game_.state[index]), name.where};
    std::vector<Operand> indices;
    while (tokens_.accept("[")) {
      if (!target->type.is_list())
        fail(name.where,
             fmt::format("{} has no list here to take an index", text::quote(name.text)));
      indices.push_back(expressions_.parse_index());
      target.expression = builder_.call(Op::element, {target, indices.back()}, name.where);
      if (!tokens_.accept("]"))
        tokens_.fail_here("']': a change is to one item, or to the whole list");
    }
    if (!is_assignment(tokens_.peek())) tokens_.fail_here("'=', '+=', '-=', '*=' or '/='");
    const Token& sign = tokens_.take();
    const Operand value = expressions_.parse();
    values[index].expression =
        changed_at(builder_, values[index].expression, indices, [&](const Expr& before) {
          const Operand after{
              sign.is("=")
                  ? value.expression
                  : builder_.infix(sign.text.substr(0, 1), {before, name.where}, value, sign.where),
              value.start};
          builder_.require_storable(index, static_cast<int>(indices.size()), after);
          return after.expression;
        });
    move.changes.push_back({target.expression, sign.text, value.expression});
  } while (tokens_.accept(","));
  move.position = builder_.part(values, move.where);
}

void StatementParser::parse_ending(const Token& word) {
  tokens_.expect("if");
  if (!word.is("end") && !first_verdict_) first_verdict_ = word.where;
  const Outcome outcome = word.is("lose")  ? Outcome::loss
                          : word.is("win") ? Outcome::win
                                           : Outcome::draw;
  game_.endings.push_back({outcome, kept(expressions_.parse(Type::condition))});
}

void StatementParser::parse_objective(bool maximizes) {
  const text::Position start = tokens_.peek().where;
  seen_.emplace("maximizes", start);
  const Expr value = kept(expressions_.parse(Type::integer), Place::objective);
  Objective objective{.maximizes = maximizes, .weights = {number(0), number(0)}, .written = value};
  for (std::size_t side = 0; expressions_.score_slots && side < 2; ++side) {
    const std::size_t score = (*expressions_.score_slots)[side];
    objective.weights[side] = weight_in(value, score, game_);
    if (!objective.weights[side])
      fail(start,
           fmt::format("'{}' can only be added or subtracted here, or multiplied by a constant",
                       game_.name_of(score)));
  }
  objective.at_end = substitute(value, [&](std::size_t slot) {
    return game_.variables[slot].role == Role::score ? number(0) : nullptr;
  });
  game_.objective = std::move(objective);
}

void StatementParser::parse_misere(const Token& word) {
  if (!first_verdict_) first_verdict_ = word.where;
  game_.misere = true;
}

void StatementParser::read_the_state() {
  for (const std::size_t slot : game_.state) {
    const Variable variable = game_.variables[slot];
    const text::Position where = state_places_[variable.index];
    if (openings_[variable.index].expression) continue;
    if (variable.type.is_list())
      fail(where, text::quote(variable.name) +
                      " is a list, so the rules need a 'read' line for it, or an opening");
    const std::size_t input =
        builder_.add_variable({variable.name, Role::input, game_.inputs.size()}, where);
    game_.inputs.push_back({.slot = input,
                            .low = number(variable.is_signed ? -kLargestUnreadState : 0),
                            .high = number(kLargestUnreadState)});
  }
  if (!game_.inputs.empty()) game_.lines.push_back({game_.inputs.size()});
}

void StatementParser::finish_opening() {
  const auto has_opening = [](const Operand& opening) { return opening.expression != nullptr; };
  if (game_.start) {
    if (std::ranges::any_of(openings_, has_opening))
      fail(seen_.at("start"), "the 'state' line gives opening values, so there can be no 'start'");
    return;
  }
  const bool is_needed = asks_about_opening();
  if (game_.inputs.empty() && is_needed) read_the_state();
  std::vector<Operand> values = openings_;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const Variable variable = game_.variables[game_.state[index]];
    if (has_opening(values[index])) continue;
    const Input* input = find_input(variable.name);
    const int depth = input == nullptr ? -1 : game_.variables[input->slot].type.depth;
    if (depth == variable.type.depth || (depth > variable.type.depth && values.size() == 1)) {
      values[index] = {game_.variable_at(input->slot), state_places_[index]};
      continue;
    }
    if (!is_needed) return;
    fail(state_places_[index], fmt::format("no {} is read under the name {}, so the rules need a "
                                           "'start' line or an opening value, as in '{} = ...'{}",
                                           variable.type.depth > 1   ? "list of lists"
                                           : variable.type.is_list() ? "list"
                                                                     : "number",
                                           text::quote(variable.name), variable.name,
                                           input == nullptr ? suggest_input(variable.name) : ""));
  }
  builder_.is_in_opening = true;
  game_.start = kept(values.size() == 1 ? builder_.as_position(values.front())
                                        : builder_.part(values, state_places_.front()));
}

void StatementParser::finish_scoring() {
  if (!game_.objective && game_.has_scores()) {
    const auto score = [&](const char* name) {
      return variable(builder_.add_variable({name, Role::score}, {}));
    };
    game_.objective = {
        .at_end = number(0),
        .weights = {number(1), number(-1)},
        .written = make(Op::subtract, {score("first_score"), score("second_score")})};
  }
  if (!game_.objective) {
    if (seen_.contains("end"))
      fail(seen_.at("end"),
           "'end if' is for scoring games; add 'scoring' or 'first maximizes', or say who wins "
           "with 'lose if' or 'win if'");
    return;
  }
  if (first_verdict_)
    fail(*first_verdict_, "in a scoring game the value says who wins; 'end if' ends play");
  const auto is_state = [&](std::size_t slot) { return game_.is_state(slot); };
  if (game_.has_sums() && uses(game_.objective->at_end, is_state))
    fail(seen_.at("maximizes"),
         "a position may be a sum of parts, so the value cannot use the state");
}

}  // namespace referee::rules
