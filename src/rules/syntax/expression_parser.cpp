// The grammar of expressions. names.cpp says what their names and calls mean.

#include "rules/syntax/expression_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "rules/parser.hpp"

namespace referee::rules {
namespace {

constexpr std::array<std::string_view, 7> kReserved{"for", "if", "in", "and", "or", "not", "xor"};

const Builtin* infix_at(const TokenStream& tokens) {
  const Token& token = tokens.peek(tokens.peek().is("not") && tokens.peek(1).is("in") ? 1 : 0);
  const auto found = std::ranges::find_if(all_builtins(), [&](const Builtin* row) {
    return row->syntax.style == Style::infix && token.is(row->name);
  });
  return found == all_builtins().end() ? nullptr : *found;
}

}  // namespace

bool ExpressionParser::is_name(const Token& token) {
  return token.kind == Token::Kind::word &&
         std::ranges::find(kReserved, token.text) == kReserved.end();
}

const Token& ExpressionParser::take_name() {
  if (!is_name(tokens_.peek())) tokens_.fail_here("a name");
  return tokens_.take();
}

Expr ExpressionParser::parse(Type type, Precedence loosest) {
  const Operand parsed = parse(loosest);
  if (tokens_.peek().is("=")) tokens_.fail_here("an operator");
  builder_.require(type, parsed);
  return parsed.expression;
}

Operand ExpressionParser::parse(Precedence loosest) {
  if (++nesting_ > kMaxDepth) {
    game_.source.refuse(builder_.forced_place.value_or(tokens_.peek().where),
                        fmt::format("the limit on nesting is {} levels", kMaxDepth));
  }
  Operand parsed = parse_infix(loosest);
  if (loosest == Precedence::choice && tokens_.peek().is("?")) {
    builder_.require(Type::condition, parsed);
    const text::Position where = tokens_.take().where;
    const Operand if_so = parse();
    tokens_.expect(":");
    parsed.expression = builder_.choice(parsed, if_so, parse(), where);
  }
  --nesting_;
  return parsed;
}

Operand ExpressionParser::parse_infix(Precedence loosest) {
  const text::Position start = tokens_.peek().where;
  Operand left{parse_operand(loosest), start};
  for (const Builtin* infix = nullptr;
       (infix = infix_at(tokens_)) != nullptr && infix->syntax.precedence >= loosest;) {
    const Precedence own = infix->syntax.precedence;
    if (own == Precedence::comparison) {
      left.expression = parse_comparisons(left);
      continue;
    }
    const text::Position where = tokens_.take().where;
    // `**` groups to the right, and its exponent may have a sign.
    const Operand right = parse(own == Precedence::power ? Precedence::minus : tighter_than(own));
    if (own < Precedence::negation && tokens_.peek().is("=")) tokens_.fail_here("an operator");
    left.expression = builder_.infix(infix->name, left, right, where);
  }
  return left;
}

Expr ExpressionParser::parse_comparisons(Operand left) {
  Expr all_hold;
  for (const Builtin* infix = nullptr; (infix = infix_at(tokens_)) != nullptr &&
                                       infix->syntax.precedence == Precedence::comparison;) {
    const bool negated = tokens_.accept("not");
    const text::Position where = tokens_.take().where;
    const Operand right = parse(Precedence::range);
    Expr holds = builder_.infix(infix->name, left, right, where);
    if (negated)
      holds = builder_.node({.op = Op::logical_not, .operands = {holds}, .where = where});
    all_hold =
        all_hold
            ? builder_.node({.op = Op::logical_and, .operands = {all_hold, holds}, .where = where})
            : holds;
    left = right;
  }
  return all_hold;
}

Expr ExpressionParser::parse_operand(Precedence loosest) {
  const text::Position where = tokens_.peek().where;
  if (loosest <= Precedence::negation && tokens_.accept("not"))
    return builder_.node({.op = Op::logical_not,
                          .operands = {parse(Type::condition, Precedence::negation)},
                          .where = where});
  if (tokens_.accept("-")) {
    const Operand operand = parse(Precedence::minus);
    if (operand->op == Op::number && operand->type == Type::integer)
      return builder_.node({.value = -operand->value, .where = where});
    return builder_.call(Op::negate, {operand}, where);
  }
  Operand atom{parse_atom(), where};
  while (tokens_.accept("[")) atom.expression = parse_subscript(atom);
  return atom.expression;
}

Expr ExpressionParser::parse_atom() {
  using Kind = Token::Kind;
  const Token& token = tokens_.peek();
  const auto character = [&](char byte) {
    return builder_.node(
        {.type = Type::character, .value = static_cast<unsigned char>(byte), .where = token.where});
  };
  if (token.kind == Kind::number)
    return builder_.node(
        {.value = integer_value(tokens_.take(), tokens_.source()), .where = token.where});
  if (token.kind == Kind::character) return character(tokens_.take().text.front());
  if (token.kind == Kind::string) {
    std::vector<Expr> characters(token.text.size());
    std::ranges::transform(tokens_.take().text, characters.begin(), character);
    return builder_.node({.op = Op::members,
                          .type = Type::text,
                          .operands = std::move(characters),
                          .where = token.where});
  }
  if (token.is("(")) return parse_brackets();
  if (token.is("[") || token.is("{")) return parse_list(token.is("[") ? "]" : "}");
  if ((is_name(token) || token.is("xor")) && tokens_.peek(1).is("(")) return parse_call();
  if (!is_name(token)) tokens_.fail_here("an expression");
  return parse_name();
}

Operand ExpressionParser::parse_index() {
  const bool is_literal = tokens_.peek().is("-") && tokens_.peek(1).kind == Token::Kind::number &&
                          (tokens_.peek(2).is("]") || tokens_.peek(2).is(":"));
  Operand index = parse();
  if (is_literal && index->value < 0)
    index.expression =
        builder_.node({.op = Op::from_end, .value = index->value, .where = index.start});
  return index;
}

Expr ExpressionParser::parse_subscript(const Operand& list) {
  if (!list->type.is_list() && list->type.is_known())
    tokens_.source().fail(list.start,
                          fmt::format("found {}, expected a list before '['", name_of(list->type)));
  std::vector<Operand> operands{
      list, tokens_.peek().is(":") ? Operand{number(0), list.start} : parse_index()};
  std::string_view pattern = "#1[#2]";
  if (tokens_.accept(":")) {
    pattern = tokens_.peek().is("]") ? "#1[#2:]" : "#1[#2:#3]";
    if (!tokens_.peek().is("]") && !tokens_.peek().is(":")) operands.push_back(parse_index());
    if (tokens_.peek().is(":"))
      tokens_.fail_here("']': a slice has no step, and reversed(a) turns a list round");
  }
  tokens_.expect("]");
  return builder_.call(builtins_named(pattern, Style::pattern), operands, list.start);
}

Expr ExpressionParser::parse_brackets() {
  const text::Position where = tokens_.take().where;
  bool has_clauses = false;
  std::vector<Operand> values{parse_item(has_clauses)};
  if (!tokens_.peek().is(",")) {
    tokens_.expect(")");
    return values.front().expression;
  }
  while (tokens_.accept(",") && !tokens_.peek().is(")")) values.push_back(parse());
  if (!tokens_.accept(")")) tokens_.fail_here("',' or ')'");
  return builder_.part(values, where);
}

Operand ExpressionParser::parse_item(bool& has_clauses) {
  Operand item;
  std::vector<Clause> clauses = parse_with_clauses(false, [&] { item = parse(); });
  has_clauses = !clauses.empty();
  if (has_clauses)
    item.expression = builder_.comprehension(item.expression, std::move(clauses), item.start);
  return item;
}

// An item with clauses stands for all that it gives, so `[a, k for k in 1..3]` has four items.
Expr ExpressionParser::parse_list(std::string_view closer) {
  const text::Position where = tokens_.take().where;
  std::vector<Operand> pieces;
  std::vector<Operand> items;
  const auto end_piece = [&] {
    pieces.push_back({builder_.list(std::exchange(items, {}), closer == "]", where), where});
  };
  while (!tokens_.accept(closer)) {
    bool has_clauses = false;
    const Operand item = parse_item(has_clauses);
    if (has_clauses && !items.empty()) end_piece();
    (has_clauses ? pieces : items).push_back(item);
    if (!tokens_.accept(",") && !tokens_.peek().is(closer))
      tokens_.fail_here(fmt::format("',' or '{}'", closer));
  }
  if (!items.empty() || pieces.empty()) end_piece();
  const auto joins_first = [&](const Operand& piece) {
    return piece->type.is_list() && same_type(piece->type, pieces.front()->type);
  };
  if (pieces.size() > 1 && !std::ranges::all_of(pieces, joins_first))
    return builder_.list(pieces, true, where);
  Operand all = pieces.front();
  for (const Operand& piece : std::span(pieces).subspan(1))
    all.expression = builder_.infix("+", all, piece, where);
  return all.expression;
}

/// How far the first `for` or `if` is; 0 if there is none.
std::size_t ExpressionParser::distance_to_clauses(bool has_commas) const {
  for (std::size_t ahead = 0, depth = 0;; ++ahead) {
    const Token& token = tokens_.peek(ahead);
    const bool closes = token.is(")") || token.is("]") || token.is("}");
    if (token.ends_statement() || (depth == 0 && (closes || (token.is(",") && !has_commas))))
      return 0;
    if (depth == 0 && (token.is("for") || token.is("if"))) return ahead;
    if (closes) --depth;
    if (token.is("(") || token.is("[") || token.is("{")) ++depth;
  }
}

// The head is written first but uses the clauses' names, so it is parsed last.
std::vector<Clause> ExpressionParser::parse_with_clauses(bool has_commas,
                                                         const std::function<void()>& parse_head) {
  const std::size_t distance = distance_to_clauses(has_commas);
  if (distance == 0) return parse_head(), std::vector<Clause>();
  const Scope outer = scope_;
  const std::size_t head = tokens_.place();
  tokens_.move_to(head + distance);
  std::vector<Clause> clauses = parse_clauses();
  const std::size_t end = tokens_.place();
  tokens_.move_to(head);
  parse_head();
  if (tokens_.place() != head + distance) tokens_.fail_here("an operator, 'for' or 'if'");
  tokens_.move_to(end);
  scope_ = outer;
  return clauses;
}

// As in a comprehension, the step is written first but parsed last.
Expr ExpressionParser::parse_scan(text::Position where) {
  const std::size_t distance = distance_to_clauses(false);
  if (distance == 0 || !tokens_.peek(distance).is("for"))
    tokens_.source().fail(where, "scan takes a loop, as in scan(s + x for x in a from s = 0)");
  const Scope outer = scope_;
  const std::size_t head = tokens_.place();
  tokens_.move_to(head + distance);
  std::vector<Clause> clauses = parse_clauses();
  const Scope inner = std::exchange(scope_, outer);
  if (!tokens_.accept("from")) tokens_.fail_here("'from' and a first value, as in 'from s = 0'");
  const Token& name = take_name();
  tokens_.expect("=");
  const Expr start = parse(Type::integer);
  tokens_.expect(")");
  const std::size_t end = tokens_.place();

  const std::size_t slot = builder_.add_variable({.name = name.text}, name.where);
  const Expr first = builder_.node({.op = Op::members, .operands = {start}, .value = 1});
  clauses.insert(clauses.begin(), {slot, builder_.call(Op::carried, {{first, where}}, where)});
  scope_ = inner;
  define({name.text, game_.variable_at(slot)});
  tokens_.move_to(head);
  const Expr step = parse(Type::integer);
  if (tokens_.place() != head + distance) tokens_.fail_here("an operator or 'for'");
  tokens_.move_to(end);
  scope_ = outer;
  return builder_.node({.op = Op::scan, .operands = {step}, .clauses = clauses, .where = where});
}

Expr ExpressionParser::parse_climb(text::Position where) {
  Expr step;
  std::vector<Clause> clauses = parse_with_clauses(false, [&] { step = parse(Type::integer); });
  if (clauses.size() != 1 || !clauses.front().slot)
    tokens_.source().fail(
        where, "climb takes one loop, as in climb(1 + sum(below) for below in children(u, v, 1))");
  tokens_.expect(")");
  const Operand rows{clauses.front().expression, where};
  builder_.require(Type::integers.list(), rows);
  clauses.front().expression = builder_.call(Op::carried, {rows}, where);
  return builder_.node({.op = Op::climb, .operands = {step}, .clauses = clauses, .where = where});
}

std::vector<Clause> ExpressionParser::parse_clauses() {
  std::vector<Clause> clauses;
  while (tokens_.peek().is("for") || tokens_.peek().is("if")) {
    if (clauses.size() >= kMaxDepth)
      tokens_.source().refuse(tokens_.peek().where,
                              fmt::format("the limit is {} clauses", kMaxDepth));
    if (tokens_.take().is("if")) {
      clauses.push_back({std::nullopt, parse(Type::condition)});
    } else {
      parse_loop(clauses);
    }
  }
  return clauses;
}

void ExpressionParser::parse_loop(std::vector<Clause>& clauses) {
  std::vector<Token> names;
  do {
    names.push_back(take_name());
  } while (tokens_.accept(","));
  tokens_.expect("in");
  const Operand list = parse();
  const bool takes_apart = names.size() > 1;
  builder_.require({Type::Base::unknown, takes_apart ? 2 : 1}, list);
  const text::Position where = names.front().where;
  const std::size_t slot = builder_.add_variable(
      {.name = takes_apart ? "item" : names.front().text, .type = list->type.item()}, where);
  clauses.push_back({slot, list.expression});
  const Operand item{game_.variable_at(slot), where};
  if (!takes_apart) return define({names.front().text, item.expression});

  const bool is_zip = list->op == Op::zip && names.size() == 2;
  if (!is_zip)
    clauses.push_back({std::nullopt, builder_.call(Op::has_length,
                                                   {item, {number(names.size()), where}}, where)});
  for (std::size_t index = 0; index < names.size(); ++index) {
    Operand piece{builder_.call(Op::element, {item, {number(index), where}}, names[index].where),
                  where};
    // A pair of a character and a number holds the character's code.
    if (is_zip && list->operands[index]->type == Type::text && piece->type != Type::character)
      piece.expression = builder_.call(builtins_named("chr", Style::call), {piece}, where);
    define({names[index].text, piece.expression});
  }
}

}  // namespace referee::rules
